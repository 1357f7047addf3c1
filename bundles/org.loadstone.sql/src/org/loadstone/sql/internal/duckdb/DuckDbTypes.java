package org.loadstone.sql.internal.duckdb;

import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import org.loadstone.model.design.DataType;
import org.loadstone.model.design.DataType.Base;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.sql.connect.Session;
import org.loadstone.sql.dialect.ColumnType;
import org.loadstone.sql.dialect.ColumnType.Match;
import org.loadstone.sql.dialect.ResultColumn;
import org.loadstone.sql.dialect.Types;
import org.loadstone.sql.text.Numbers;

public final class DuckDbTypes implements Types {
    private static final DateTimeFormatter SECONDS = new DateTimeFormatterBuilder()
            .appendPattern("HH:mm:ss")
            .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
            .toFormatter(Locale.ROOT);

    @Override
    public List<ResultColumn> describe(Session session, String query) {
        List<ResultColumn> columns = session.call(connection -> {
            try (PreparedStatement prepared = connection.prepareStatement(session.physical(query))) {
                return session.columns(prepared.getMetaData());
            }
        });
        // Nor would the driver say how many rows such a query had inserted.
        if (columns.size() == 1 && columns.get(0).type().vendor().equals("UNKNOWN")) {
            throw new LoadstoneException("DuckDB cannot tell the query's columns before it runs. If it has a pivot,"
                    + " list the values that become columns, as in: on quarter in (1, 2, 3, 4).");
        }
        return columns;
    }

    /** The limit spares it most of the planning. */
    @Override
    public List<ResultColumn> describePlain(Session session, String query) {
        return describe(session, "(" + query + "\n) limit 0");
    }

    @Override
    public ColumnType of(ResultSetMetaData result, int column) throws SQLException {
        return parse(result.getColumnTypeName(column));
    }

    static ColumnType parse(String name) {
        if (name.startsWith("DECIMAL(") && name.endsWith(")")) {
            return new ColumnType("DECIMAL", DataType.parse(name), Match.EXACT);
        }
        return switch (name) {
            case "BOOLEAN", "SMALLINT", "BIGINT", "DOUBLE", "VARCHAR", "DATE", "TIME", "TIMESTAMP", "UUID", "JSON" ->
                ColumnType.exact(name, Base.valueOf(name));
            case "INTEGER" -> ColumnType.exact(name, Base.INT);
            case "TIMESTAMP WITH TIME ZONE" -> ColumnType.exact(name, Base.TIMESTAMPTZ);
            case "BLOB" -> ColumnType.exact(name, Base.BINARY);
            case "TINYINT", "UTINYINT" -> new ColumnType(name, DataType.of(Base.SMALLINT), Match.WITHIN);
            case "USMALLINT" -> new ColumnType(name, DataType.of(Base.INT), Match.WITHIN);
            case "UINTEGER" -> new ColumnType(name, DataType.of(Base.BIGINT), Match.WITHIN);
            case "UBIGINT" -> new ColumnType(name, new DataType(Base.DECIMAL, 20, 0), Match.WITHIN);
            case "HUGEINT", "UHUGEINT" ->
                new ColumnType(name, new DataType(Base.DECIMAL, DataType.MAX_PRECISION, 0), Match.WITHIN);
            case "TIMESTAMP_S", "TIMESTAMP_MS" ->
                new ColumnType(name, DataType.of(Base.TIMESTAMP), Match.WITHIN, name.endsWith("MS") ? 3 : 0);
            case "TIMESTAMP_NS" -> new ColumnType(name, DataType.of(Base.TIMESTAMP), Match.AS_TEXT);
            case "FLOAT" -> new ColumnType(name, DataType.of(Base.DOUBLE), Match.AS_TEXT);
            default -> new ColumnType(name, DataType.TEXT, Match.AS_TEXT);
        };
    }

    @Override
    public String text(ResultSet row, int column, ColumnType type) throws SQLException {
        Object value;
        try {
            value = row.getObject(column);
        } catch (DateTimeException endOfDay) {
            // The one time of day that Java has no value for.
            return "24:00:00";
        }
        if (value == null) {
            return null;
        }
        return switch (type.type().base()) {
            case DECIMAL -> value instanceof BigDecimal decimal ? decimal.toPlainString() : value.toString();
            case DOUBLE -> Numbers.text(value.toString());
            case DATE ->
                Math.abs(((LocalDate) value).toEpochDay()) < Integer.MAX_VALUE
                        ? value.toString()
                        : ((LocalDate) value).getYear() < 0 ? "-infinity" : "infinity";
            case TIME -> SECONDS.format((LocalTime) value);
            case TIMESTAMP ->
                type.match() == Match.EXACT
                        ? timestamp(row.getLong(column), "")
                        : timestamp(row.getObject(column, LocalDateTime.class));
            case TIMESTAMPTZ -> timestamp(row.getLong(column), "+00");
            case BINARY -> "\\x" + HexFormat.of().formatHex(row.getBytes(column));
            default -> value.toString();
        };
    }

    /** The driver's own objects pass through the JVM's zone, and come out wrong around its daylight-saving changes. */
    private static String timestamp(long micros, String offset) {
        if (Math.abs(micros) == Long.MAX_VALUE) {
            return micros < 0 ? "-infinity" : "infinity";
        }
        return timestamp(LocalDateTime.ofInstant(Instant.EPOCH.plus(micros, ChronoUnit.MICROS), ZoneOffset.UTC))
                + offset;
    }

    private static String timestamp(LocalDateTime time) {
        return time.toLocalDate() + " " + SECONDS.format(time);
    }

    @Override
    public boolean keepsLengths() {
        return false;
    }
}
