package org.loadstone.sql.analysis;

import java.util.List;

/**
 * What a script or query does, as far as its text tells.
 *
 * @param uses in the script's order, without its own temporary tables
 * @param outputs the result columns if it is one query whose columns can be told, or else empty
 * @param unparsed why part of it could not be analysed, or null if all of it was
 * @param transactionControl the first word of a statement that starts or ends a transaction, or null
 */
public record SqlFacts(
        int statements, List<Use> uses, List<Output> outputs, String unparsed, String transactionControl) {
    public enum Access {
        READ,
        /** Adds rows, or might. */
        INSERT,
        /** Changes or removes some rows, or the table's definition. */
        MODIFY,
        /** Removes all rows, or the table. */
        CLEAR,
        /** Creates the table unless it exists. */
        CREATE
    }

    public record Use(Access access, SqlTable table) {}

    /** A column with a name, all the columns of a table, or, with neither, an expression without a name. */
    public record Output(String name, SqlTable allOf) {}
}
