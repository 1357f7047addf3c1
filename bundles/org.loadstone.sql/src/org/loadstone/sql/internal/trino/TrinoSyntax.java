package org.loadstone.sql.internal.trino;

import java.util.List;
import java.util.Optional;
import org.loadstone.model.design.DataType;
import org.loadstone.sql.dialect.ColumnType;
import org.loadstone.sql.dialect.Syntax;
import org.loadstone.sql.text.Sql;

final class TrinoSyntax implements Syntax {
    private static final DataType WHOLE = new DataType(DataType.Base.DECIMAL, DataType.MAX_PRECISION, 0);

    @Override
    public String spell(String sql) {
        return Spelling.of(sql);
    }

    @Override
    public String matches(String text, String pattern) {
        return "regexp_like(" + text + ", " + Sql.text("\\A(" + pattern + ")\\z") + ")";
    }

    @Override
    public String failure(String value, DataType type) {
        return "fail('a value does not fit')";
    }

    @Override
    public String parse(String text, DataType type) {
        String bare = "trim(" + text + ")";
        String dashed = "translate(" + bare + ", '/T', '- ')";
        return switch (type.base()) {
            case VARCHAR, JSON -> text;
            case BOOLEAN -> "(lower(" + bare + ") in ('t', 'true', 'y', 'yes', '1'))";
            case SMALLINT, INT, BIGINT -> Sql.cast(Sql.cast(bare, WHOLE), type);
            case DOUBLE ->
                Sql.cast("replace(" + replacing(bare, "[iI]nf(inity)?", "Infinity") + ", 'nan', 'NaN')", type);
            case DATE -> Sql.cast(replacing(dashed, " 0?0:00(:00(\\.0+)?)?$", ""), type);
            case TIMESTAMP -> Sql.cast(replacing(dashed, "(Z|\\+00(:?00)?)$", ""), type);
            case TIMESTAMPTZ -> Sql.cast(dashed, type);
            case UUID ->
                Sql.cast(replacing("replace(" + bare + ", '-')", "^(.{8})(.{4})(.{4})(.{4})", "$1-$2-$3-$4-"), type);
            case BINARY -> "from_hex(substr(" + bare + ", 3))";
            case DECIMAL, TIME -> Sql.cast(bare, type);
        };
    }

    private static String replacing(String text, String pattern, String replacement) {
        return "regexp_replace(" + text + ", " + Sql.text(pattern) + ", " + Sql.text(replacement) + ")";
    }

    @Override
    public String print(String value, DataType type) {
        return switch (type.base()) {
            case BINARY -> "('\\x' || lower(to_hex(" + value + ")))";
            // A cast would write 0.1 as 1.0E-1, and take a JSON string out of its quotes.
            case DOUBLE, JSON -> "if(" + value + " is not null, format('%s', " + value + "))";
            case TIME, TIMESTAMP -> replacing(Sql.cast(Sql.cast(value, type), DataType.TEXT), "\\.?0+$", "");
            case TIMESTAMPTZ -> "(" + print(toUtc(value), DataType.of(DataType.Base.TIMESTAMP)) + " || '+00')";
            default -> Sql.cast(value, DataType.TEXT);
        };
    }

    @Override
    public String toUtc(String instant) {
        return "cast(at_timezone(" + instant + ", 'UTC') as timestamp(6))";
    }

    @Override
    public String inSessionZone(String instant) {
        return "at_timezone(" + instant + ", current_timezone())";
    }

    @Override
    public String fromUtc(String time) {
        return "with_timezone(" + time + ", 'UTC')";
    }

    @Override
    public Optional<String> isNotJson(String text) {
        return Optional.of("(" + text + " is not null and try(json_parse(" + text + ")) is null)");
    }

    @Override
    public String clear(String table) {
        return "delete from " + table;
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

    @Override
    public List<String> afterFilling(String temporaryTable) {
        return List.of();
    }

    /** The Hive metastore's limit. */
    @Override
    public int maxNameBytes() {
        return 128;
    }
}
