package org.loadstone.sql.internal.postgres;

import java.util.List;
import java.util.Optional;
import org.loadstone.model.design.DataType;
import org.loadstone.sql.dialect.ColumnType;
import org.loadstone.sql.dialect.Syntax;
import org.loadstone.sql.text.Sql;

public final class PostgresSyntax implements Syntax {
    @Override
    public String matches(String text, String pattern) {
        return "(" + text + " ~ " + Sql.text("^(" + pattern + ")$") + ")";
    }

    @Override
    public String failure(String value, DataType type) {
        // Plain SQL cannot raise, so a cast that must fail does. concat is not immutable, so planning never runs it.
        return Sql.cast("cast(cast(concat('does not fit: ', " + value + ") as integer) as text)", type);
    }

    @Override
    public String parse(String text, DataType type) {
        return switch (type.base()) {
            case SMALLINT, INT, BIGINT -> Sql.cast("cast(" + text + " as numeric)", type);
            case UUID, BINARY -> Sql.cast("trim(" + text + ")", type);
            default -> Sql.cast(text, type);
        };
    }

    @Override
    public String print(String value, DataType type) {
        return Sql.cast(value, DataType.TEXT);
    }

    @Override
    public Optional<String> isNotJson(String text) {
        return Optional.empty();
    }

    @Override
    public String clear(String table) {
        // Unlike DELETE, it never cascades to the rows of another table.
        return "truncate " + table;
    }

    @Override
    public List<String> afterFilling(String temporaryTable) {
        return List.of("analyze " + temporaryTable);
    }

    @Override
    public int maxNameBytes() {
        return 63;
    }

    @Override
    public String overridingIdentity() {
        return " overriding system value";
    }

    @Override
    public String fence() {
        return " offset 0";
    }

    @Override
    public String vendorType(ColumnType type) {
        return Sql.name(type.vendor());
    }
}
