package org.loadstone.sql.dialect;

import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;
import org.loadstone.model.design.DataType;
import org.loadstone.sql.connect.Session;

/** How a database's types and values are read. */
public interface Types {
    /** A query's columns, without running it. */
    List<ResultColumn> describe(Session session, String query);

    ColumnType of(ResultSetMetaData result, int column) throws SQLException;

    /** A value's text, the same on every database: plain decimals at their scale, and ISO dates. Null for NULL. */
    String text(ResultSet row, int column, ColumnType type) throws SQLException;

    /** Whether the database keeps and enforces the length of a varchar. */
    boolean keepsLengths();

    /** The type of the column that deploying gives a declared type, lengths apart. */
    default DataType stored(DataType declared) {
        return declared;
    }

    /** As {@link #describe}, for a query that is known to be well-formed, and to read nothing but tables. */
    default List<ResultColumn> describePlain(Session session, String query) {
        return describe(session, query);
    }
}
