package org.loadstone.engine.load;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.loadstone.model.Column;
import org.loadstone.model.ColumnRole;
import org.loadstone.model.Load;
import org.loadstone.model.Table;
import org.loadstone.model.design.DataType;
import org.loadstone.model.design.Loads;
import org.loadstone.model.design.TableName;
import org.loadstone.model.design.Tables;
import org.loadstone.sql.connect.Session;
import org.loadstone.sql.text.ColumnLists;
import org.loadstone.sql.text.Sql;

/** Loads a dimension: gives new rows their surrogates, overwrites columns in every version, and keeps history. */
final class DimensionLoad {
    private final TaskContext context;
    private final Session session;
    private final Load load;
    private final Table table;
    private final Stage stage;
    private final String target;
    private final List<Column> key;
    private final Optional<Column> surrogate;

    DimensionLoad(TaskContext context, Load load, Table table, Stage stage) {
        this.context = context;
        this.session = context.target();
        this.load = load;
        this.table = table;
        this.stage = stage;
        target = Sql.name(TableName.of(table));
        key = Tables.key(table);
        surrogate = Tables.column(table, ColumnRole.SURROGATE);
    }

    /** Returns how many rows it added. */
    long run() {
        Counter counter = new Counter(context, TableName.of(table), "surrogate");
        // The counter outlives deleted rows, and the table knows of rows that others added.
        long last = Math.max(
                counter.last().orElse(0L),
                surrogate
                        .flatMap(column -> session.value("select max(" + Sql.name(column) + ") from " + target))
                        .map(Long::valueOf)
                        .orElse(0L));
        if (table.isUnknownMember()) {
            addUnknownMember();
        }
        long added = Tables.isVersioned(table)
                ? new Versions(context, load, table, stage).write(last)
                : overwriteAndAdd(last);
        counter.advanceTo(last + added);
        return added;
    }

    private long overwriteAndAdd(long last) {
        new KeyedWrites(context, table, stage, key).update();
        String names = surrogate.map(column -> Sql.name(column) + ", ").orElse("") + Sql.names(stage.columns());
        String number = surrogate
                .map(column -> last + " + row_number() over (order by " + Sql.names(key) + "), ")
                .orElse("");
        return session.execute(session.dialect().syntax().insertInto(target, names) + "\nselect " + number
                + Sql.names(stage.columns()) + " from " + stage.name() + " as s\nwhere not exists (select 1 from "
                + target + " as t where " + ColumnLists.equal(key, "t", "s") + ")");
    }

    private void addUnknownMember() {
        Map<Column, String> values = new LinkedHashMap<>();
        Tables.columns(table).forEach(column -> unknownValue(column).ifPresent(value -> values.put(column, value)));
        session.execute(session.dialect().syntax().insertInto(target, Sql.names(List.copyOf(values.keySet())))
                + " select " + String.join(", ", values.values()) + "\nwhere not exists (select 1 from " + target
                + " where " + Sql.name(surrogate.orElseThrow()) + " = " + Loads.UNKNOWN_MEMBER + ")");
    }

    /** Empty for the column's default, or NULL. */
    private static Optional<String> unknownValue(Column column) {
        DataType type = DataType.of(column);
        if (column.getRole() == ColumnRole.SURROGATE) {
            return Optional.of(Long.toString(Loads.UNKNOWN_MEMBER));
        }
        if (column.getRole() == ColumnRole.VALID_FROM) {
            return Optional.of(Versions.beginning(type));
        }
        boolean label = type.base() == DataType.Base.VARCHAR && !column.isKey() && column.getReferences() == null;
        if (column.getDefaultValue() != null || !(column.isNotNull() || label)) {
            return Optional.empty();
        }
        return Optional.of(Sql.cast(
                Sql.text(
                        switch (type.base()) {
                            case VARCHAR -> type.size() == 0 || type.size() >= "Unknown".length() ? "Unknown" : "?";
                            case DATE, TIMESTAMP, TIMESTAMPTZ -> "1900-01-01";
                            case TIME -> "00:00:00";
                            case UUID -> "0".repeat(32);
                            case BINARY -> "";
                            default -> "0";
                        }),
                type));
    }
}
