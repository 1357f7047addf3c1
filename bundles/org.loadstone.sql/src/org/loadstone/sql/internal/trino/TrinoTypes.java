package org.loadstone.sql.internal.trino;

import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.loadstone.model.design.DataType;
import org.loadstone.model.design.DataType.Base;
import org.loadstone.model.design.Names;
import org.loadstone.sql.connect.Session;
import org.loadstone.sql.dialect.ColumnType;
import org.loadstone.sql.dialect.ColumnType.Match;
import org.loadstone.sql.dialect.ResultColumn;
import org.loadstone.sql.dialect.Types;
import org.loadstone.sql.text.Numbers;
import org.loadstone.sql.text.Sql;

final class TrinoTypes implements Types {
    static final String INSTANT = "timestamp(6) with time zone";

    private static final Pattern SIZED = Pattern.compile("(\\w+)(?:\\((\\d+)(?:, ?\\d+)?\\))?( with time zone)?");
    private static final int USUAL_DIGITS = 3;

    @Override
    public List<ResultColumn> describe(Session session, String query) {
        return session.call(connection -> {
            try (Statement statement = session.statement();
                    ResultSet none = statement.executeQuery(
                            session.reading("select * from " + Sql.enclosed(query) + " as q limit 0"))) {
                List<ResultColumn> columns = session.columns(none.getMetaData());
                // Left unread, the query would count as cancelled.
                return none.next() ? List.of() : columns;
            }
        });
    }

    @Override
    public ColumnType of(ResultSetMetaData result, int column) throws SQLException {
        // The driver puts the size last.
        return parse(result.getColumnTypeName(column).replaceFirst("( with time zone)(\\(\\d+\\))$", "$2$1"));
    }

    static ColumnType parse(String name) {
        Matcher parts = SIZED.matcher(name);
        int size = parts.matches() && parts.group(2) != null ? Integer.parseInt(parts.group(2)) : -1;
        DataType text = new DataType(Base.VARCHAR, size > 0 && size <= DataType.MAX_LENGTH ? size : 0, 0);
        return switch (parts.matches() ? parts.group(1) + (parts.group(3) == null ? "" : "tz") : "") {
            case "boolean", "smallint", "bigint", "double", "date", "uuid", "json" ->
                ColumnType.exact(name, DataType.parse(name).base());
            case "integer" -> ColumnType.exact(name, Base.INT);
            case "varbinary" -> ColumnType.exact(name, Base.BINARY);
            case "decimal" -> new ColumnType(name, DataType.parse(name), Match.EXACT);
            case "varchar" -> new ColumnType(name, text, Match.EXACT);
            case "char" -> new ColumnType(name, text, Match.WITHIN);
            case "tinyint" -> new ColumnType(name, DataType.of(Base.SMALLINT), Match.WITHIN);
            case "real" -> new ColumnType(name, DataType.of(Base.DOUBLE), Match.AS_TEXT);
            case "time" -> timed(name, Base.TIME, size);
            case "timestamp" -> timed(name, Base.TIMESTAMP, size);
            case "timestamptz" -> timed(name, Base.TIMESTAMPTZ, size);
            default -> new ColumnType(name, DataType.TEXT, Match.AS_TEXT);
        };
    }

    /** Digits beyond the microsecond show in the text, where they are refused unless they are zeros. */
    private static ColumnType timed(String name, Base base, int size) {
        int digits = size < 0 ? USUAL_DIGITS : size;
        if (digits > ColumnType.MICROSECONDS) {
            return new ColumnType(name, DataType.of(base), Match.AS_TEXT);
        }
        return new ColumnType(
                name, DataType.of(base), digits == ColumnType.MICROSECONDS ? Match.EXACT : Match.WITHIN, digits);
    }

    /** The type in which Iceberg holds all values of one that Trino or Loadstone names. */
    static String inIceberg(String type) {
        String name = Names.fold(type);
        if (name.matches("(var)?char(\\(\\d+\\))?|json|unknown")) {
            return "varchar";
        }
        return switch (name) {
            case "tinyint", "smallint" -> "integer";
            case "timestamptz" -> INSTANT;
            case "bytea" -> "varbinary";
            default -> name.replaceFirst("^(time(stamp)?)(\\([0-5]\\))?(?![\\w(])", "$1(6)");
        };
    }

    @Override
    public DataType stored(DataType declared) {
        return declared.base() == Base.SMALLINT ? DataType.of(Base.INT) : declared;
    }

    @Override
    public String text(ResultSet row, int column, ColumnType type) throws SQLException {
        String text = row.getString(column);
        if (text == null) {
            return null;
        }
        return switch (type.type().base()) {
            case DOUBLE -> Numbers.text(text);
            case DECIMAL -> new BigDecimal(text).toPlainString();
            case TIME, TIMESTAMP -> withoutZeros(text);
            case TIMESTAMPTZ -> inUtc(text);
            case BINARY -> "\\x" + HexFormat.of().formatHex(row.getBytes(column));
            default -> text;
        };
    }

    private static String withoutZeros(String time) {
        return time.contains(".") ? time.replaceFirst("\\.?0*$", "") : time;
    }

    /** A time that its zone has twice stays as it is, since it does not tell which is meant. */
    private static String inUtc(String text) {
        String[] parts = text.split(" ");
        int seconds = "00:00:00".length();
        LocalDateTime local = LocalDate.parse(parts[0]).atTime(LocalTime.parse(parts[1].substring(0, seconds)));
        List<ZoneOffset> offsets = ZoneId.of(parts[2]).getRules().getValidOffsets(local);
        if (offsets.size() != 1) {
            return text;
        }
        LocalDateTime utc = local.minusSeconds(offsets.get(0).getTotalSeconds());
        return withoutZeros(utc.toLocalDate() + " " + DateTimeFormatter.ISO_LOCAL_TIME.format(utc)
                        + parts[1].substring(seconds))
                + "+00";
    }

    @Override
    public boolean keepsLengths() {
        return false;
    }
}
