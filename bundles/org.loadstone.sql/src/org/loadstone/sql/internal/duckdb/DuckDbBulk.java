package org.loadstone.sql.internal.duckdb;

import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.loadstone.model.Column;
import org.loadstone.model.design.DataType;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.sql.connect.Session;
import org.loadstone.sql.dialect.Bulk;
import org.loadstone.sql.dialect.Syntax;
import org.loadstone.sql.text.Sql;

/** Rows leave DuckDB as lines that it formats itself, and enter as lines that it reads itself. */
public final class DuckDbBulk implements Bulk {

    @Override
    public boolean hasNativeFormat() {
        return false;
    }

    @Override
    public boolean prefersWritingCsv() {
        return true;
    }

    @Override
    public RowStream export(Session session, String query, List<Column> columns, Format format) throws SQLException {
        String fields = columns.stream()
                .map(column -> field(
                        Sql.name(column), DataType.of(column), session.dialect().syntax(), format))
                .collect(Collectors.joining(", "));
        session.log(query);
        return new Spool(session, "select " + fields + " from " + Sql.enclosed(query), format);
    }

    private static String field(String value, DataType type, Syntax syntax, Format format) {
        String text = syntax.print(value, type);
        return switch (type.base()) {
            case VARCHAR, JSON, BINARY ->
                format == Format.CSV
                        ? text
                        : "replace(replace(replace(replace(" + text
                                + ", '\\', '\\\\'), chr(9), '\\t'), chr(10), '\\n'), chr(13), '\\r')";
            case TIMESTAMPTZ -> text;
            default -> value;
        };
    }

    @Override
    public long load(Session session, String table, List<Column> columns, RowStream rows, Format format)
            throws SQLException {
        List<String> fields = IntStream.range(0, columns.size())
                .mapToObj(index -> "c" + index)
                .toList();
        String insert = "insert into " + table + " (" + Sql.names(columns) + ")\nselect ";
        long count = 0;
        try (Portion portion = new Portion(session.scratch().newPath(".rows"), rows)) {
            while (portion.fill()) {
                long added = session.execute(insert
                        + IntStream.range(0, columns.size())
                                .mapToObj(index -> value(
                                        portion,
                                        fields.get(index),
                                        DataType.of(columns.get(index)),
                                        session.dialect().syntax()))
                                .collect(Collectors.joining(", "))
                        + "\nfrom " + portion.from(fields));
                if (added != portion.rows()) {
                    throw new LoadstoneException("DuckDB read " + added + " of the " + portion.rows()
                            + " rows in a temporary file. Try again.");
                }
                count += added;
            }
        }
        return count;
    }

    private static String value(Portion portion, String text, DataType type, Syntax syntax) {
        return syntax.parse(
                switch (type.base()) {
                    // PostgreSQL puts the era last; DuckDB wants it after the date, in parentheses.
                    case DATE, TIMESTAMP, TIMESTAMPTZ ->
                        "if(suffix(" + text + ", ' BC'), " + text + "[:10] || ' (BC)' || " + text + "[11:-4], " + text
                                + ")";
                    case VARCHAR, JSON, BINARY -> portion.unescaped(text);
                    default -> text;
                },
                type);
    }
}
