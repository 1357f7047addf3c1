package org.loadstone.sql.text;

import java.util.List;
import java.util.StringJoiner;
import org.loadstone.model.Column;
import org.loadstone.model.design.DataType;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.TableName;

/** Standard SQL's quoting and type names, which every supported database takes. */
public final class Sql {
    private Sql() {}

    public static String name(String physical) {
        return '"' + physical.replace("\"", "\"\"") + '"';
    }

    public static String name(Column column) {
        return name(Names.physical(column.getName()));
    }

    public static String name(TableName table) {
        return table.schema().map(schema -> name(schema) + ".").orElse("") + name(table.name());
    }

    /** The columns' names with commas between. */
    public static String names(List<Column> columns) {
        StringJoiner list = new StringJoiner(", ");
        columns.forEach(column -> list.add(name(column)));
        return list.toString();
    }

    /** A string literal, or {@code null}. */
    public static String text(String value) {
        return value == null ? "null" : "'" + value.replace("'", "''") + "'";
    }

    public static String type(DataType type) {
        return switch (type.base()) {
            case INT -> "integer";
            case DOUBLE -> "double precision";
            case BINARY -> "bytea";
            default -> type.toString();
        };
    }

    public static String cast(String expression, DataType type) {
        return "cast(" + expression + " as " + type(type) + ")";
    }

    /** Puts a user's SQL in parentheses, so that a comment at its end cannot swallow what follows. */
    public static String enclosed(String sql) {
        return sql.contains("--") || sql.contains("\n") ? "(\n" + sql + "\n)" : "(" + sql + ")";
    }
}
