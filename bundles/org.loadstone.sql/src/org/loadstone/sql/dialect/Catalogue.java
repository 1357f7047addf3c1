package org.loadstone.sql.dialect;

import java.util.Optional;

/** Reads what a database holds. Each method returns SQL, so that {@link LiveSchema} reads all databases one way. */
public interface Catalogue {
    /** Schema, table, whether it is a view, column, type, whether it refuses NULL, default, comment, whether the table shares rows; in column order. */
    String columns();

    /**
     * Schema, table, kind ({@code key}, {@code unique}, {@code index} or {@code reference}), name, column, and for a
     * reference the other schema, table and column; in column order. Indexes on expressions or on some rows are left out.
     */
    String keys();

    /** Schema, name and definition; temporary views are in the schema {@code temp}. */
    String views();

    /** Reads a type as {@link #columns} prints it. */
    ColumnType type(String printed);

    /** The query in a definition that {@link #views} gave. */
    String viewQuery(String definition);

    /** A value that is equal for two connections to one database, where one could wait for the other's locks. */
    Optional<String> identity();
}
