package org.loadstone.sql.internal.duckdb;

import java.util.List;
import java.util.Optional;
import org.loadstone.model.design.DataType;
import org.loadstone.sql.dialect.ColumnType;
import org.loadstone.sql.dialect.Syntax;
import org.loadstone.sql.text.Sql;

public final class DuckDbSyntax implements Syntax {
    @Override
    public String matches(String text, String pattern) {
        return "regexp_full_match(" + text + ", " + Sql.text(pattern) + ")";
    }

    @Override
    public String failure(String value, DataType type) {
        // Naming the value would cost a tenth of a small load's planning, and the search for its place finds it anyway.
        return "error('a value does not fit')";
    }

    @Override
    public String parse(String text, DataType type) {
        return switch (type.base()) {
            case BINARY -> "unhex(substr(trim(" + text + "), 3))";
            case BOOLEAN, UUID -> Sql.cast("trim(" + text + ")", type);
            // DuckDB takes an offset only after seconds.
            case TIMESTAMP, TIMESTAMPTZ ->
                "coalesce(try_" + Sql.cast(text, type) + ", "
                        + Sql.cast("regexp_replace(" + text + ", '([T ][0-9]+:[0-9]+)([Z+-])', '\\1:00\\2')", type)
                        + ")";
            default -> Sql.cast(text, type);
        };
    }

    @Override
    public String print(String value, DataType type) {
        return switch (type.base()) {
            case BINARY -> "'\\x' || lower(hex(" + value + "))";
            // In the session's zone it would drop the seconds of an old offset, and so move the time.
            case TIMESTAMPTZ ->
                "(" + Sql.cast("timezone('UTC', " + value + ")", DataType.TEXT) + " || if(isfinite(" + value
                        + "), '+00', ''))";
            default -> Sql.cast(value, DataType.TEXT);
        };
    }

    /** Text that DuckDB would itself write for the value has not been rounded or guessed at. */
    @Override
    public Optional<String> plainlyFits(String text, DataType type) {
        String again = Sql.cast("try_" + Sql.cast(text, type), DataType.TEXT);
        return Optional.ofNullable(
                switch (type.base()) {
                    case SMALLINT, INT, BIGINT -> again + " = " + text;
                    case DECIMAL -> "starts_with(" + again + ", " + text + ")";
                    case DATE -> again + " = " + text + " and strlen(" + text + ") = " + "2024-01-31".length();
                    default -> null;
                });
    }

    @Override
    public Optional<String> isNotJson(String text) {
        return Optional.of("not json_valid(" + text + ")");
    }

    @Override
    public String clear(String table) {
        return "delete from " + table;
    }

    @Override
    public Optional<String> placeOfRow() {
        return Optional.of("rowid");
    }

    @Override
    public List<String> afterFilling(String temporaryTable) {
        return List.of();
    }

    @Override
    public int maxNameBytes() {
        return Integer.MAX_VALUE;
    }

    @Override
    public String overridingIdentity() {
        return "";
    }

    @Override
    public String fence() {
        return "";
    }

    @Override
    public String vendorType(ColumnType type) {
        return type.vendor();
    }
}
