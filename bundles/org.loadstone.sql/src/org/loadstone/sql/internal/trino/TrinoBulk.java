package org.loadstone.sql.internal.trino;

import java.sql.SQLException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.loadstone.model.Column;
import org.loadstone.model.design.DataType;
import org.loadstone.sql.connect.Session;
import org.loadstone.sql.dialect.Bulk;
import org.loadstone.sql.dialect.Cursor;
import org.loadstone.sql.dialect.Errors;
import org.loadstone.sql.dialect.TextRows;
import org.loadstone.sql.rows.Misfits;
import org.loadstone.sql.text.Sql;

/**
 * Trino takes rows only as the text of a statement, and plans each value of a {@code values} list one by one. So a batch
 * goes as one string of JSON, which the cluster takes apart.
 */
final class TrinoBulk implements Bulk {
    /** By default Trino refuses a statement of a million characters. */
    private static final int BATCH_CHARACTERS = 800_000;

    @Override
    public boolean hasNativeFormat() {
        return false;
    }

    @Override
    public RowStream export(Session session, String query, List<Column> columns, Format format) {
        session.log(query);
        Cursor rows = Cursor.open(session, inUtc(query, columns), 0);
        String[] values = new String[columns.size()];
        return new RowStream() {
            @Override
            public byte[] next() {
                return rows.next(values) ? TextRows.line(Arrays.asList(values)) : null;
            }

            @Override
            public void close() {
                rows.close();
            }
        };
    }

    /** Trino sends an instant as a time in its own zone, where an hour may come twice. */
    private static String inUtc(String query, List<Column> columns) {
        Predicate<Column> isInstant = column -> DataType.of(column).base() == DataType.Base.TIMESTAMPTZ;
        return columns.stream().noneMatch(isInstant)
                ? query
                : columns.stream()
                        .map(column -> isInstant.test(column)
                                ? "at_timezone(" + Sql.name(column) + ", 'UTC') as " + Sql.name(column)
                                : Sql.name(column))
                        .collect(Collectors.joining(
                                ", ",
                                "select ",
                                " from " + Sql.enclosed(query) + " as q (" + Sql.names(columns) + ")"));
    }

    @Override
    public long load(Session session, String table, List<Column> columns, RowStream rows, Format format)
            throws SQLException {
        String inbox = TrinoTransactions.of(session).scratch();
        Wire wire = new Wire(session, true);
        String start = "create table " + inbox + " (batch) as";
        TextRows lines = new TextRows(rows);
        String[] fields = new String[columns.size()];
        StringBuilder batch = new StringBuilder();
        while (lines.next(fields)) {
            String row = json(fields, columns);
            if (!batch.isEmpty() && batch.length() + row.length() > BATCH_CHARACTERS) {
                wire.run(start + " values '[" + batch + "]'");
                start = "insert into " + inbox;
                batch.setLength(0);
            }
            batch.append(batch.isEmpty() ? "" : ",").append(row);
        }
        if (batch.isEmpty()) {
            return 0;
        }
        wire.run(start + " values '[" + batch + "]'");
        String values = IntStream.range(0, columns.size())
                .mapToObj(i -> session.dialect().syntax().parse("fields[" + (i + 1) + "]", DataType.of(columns.get(i))))
                .collect(Collectors.joining(", "));
        return session.execute("insert into " + table + " (" + Sql.names(columns) + ") select " + values + " from "
                + inbox + " cross join unnest(cast(json_parse(batch) as array(array(varchar)))) as r (fields)");
    }

    /** An array of strings, as it stands between SQL's quotes. */
    private static String json(String[] fields, List<Column> columns) throws SQLException {
        StringJoiner row = new StringJoiner(",", "[", "]");
        for (int i = 0; i < fields.length; i++) {
            String field = fields[i];
            // Trino would take the era for a zone's name, and drop it.
            if (field != null
                    && field.contains("BC")
                    && DataType.of(columns.get(i)).base().word().matches("date|time.*")) {
                throw TrinoErrors.of(
                        Errors.Cause.OTHER,
                        "Column " + columns.get(i).getName() + " has the value " + Misfits.shown(field)
                                + ", and Trino takes no date before the year 1. Convert it in the query.");
            }
            row.add(field == null ? "null" : '"' + escaped(field) + '"');
        }
        return row.toString();
    }

    private static String escaped(String text) {
        StringBuilder json = new StringBuilder(text.length());
        for (char next : text.toCharArray()) {
            if (next < ' ' || next == '"' || next == '\\' || next == '\'') {
                json.append("\\u").append(HexFormat.of().toHexDigits(next));
            } else {
                json.append(next);
            }
        }
        return json.toString();
    }
}
