package org.loadstone.deploy;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.loadstone.model.Column;
import org.loadstone.model.design.DataType;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.TableName;
import org.loadstone.model.design.Tables;
import org.loadstone.sql.dialect.LiveKey;
import org.loadstone.sql.dialect.LiveSchema;
import org.loadstone.sql.dialect.LiveTable;
import org.loadstone.sql.dialect.OwnTable;
import org.loadstone.sql.text.Sql;

/** Brings a live table's name and its columns' names in line with the design, and says how the table then looks. */
final class Renames {
    private final List<String> statements = new ArrayList<>();
    private final List<String> made = new ArrayList<>();
    private final LiveTable table;
    private final List<LiveKey> keys;

    Renames(Deployable next, LiveTable live, List<LiveKey> liveKeys, LiveSchema schema) {
        Map<String, String> columns = new LinkedHashMap<>();
        for (Column column : Tables.columns(next.table())) {
            column.getRenamedFrom().stream()
                    .filter(name -> live.column(column).isEmpty()
                            && Tables.column(next.table(), name).isEmpty())
                    .flatMap(name -> live.column(Tables.newColumn(name, DataType.TEXT)).stream())
                    .findFirst()
                    .ifPresent(found -> columns.put(found.name(), Names.physical(column.getName())));
        }
        boolean moved = !live.name().equals(schema.normal(next.name()));
        // DuckDB renames nothing under an index. Ours are dropped, and the comparison then creates them again.
        List<LiveKey> ours = liveKeys.stream()
                .filter(key -> (moved || !columns.isEmpty())
                        && key.name().startsWith(live.name().name() + "__"))
                .toList();
        ours.forEach(key -> statements.add("drop index "
                + Sql.name(new TableName(
                        live.name().location(), live.name().schema().orElse(null), key.name()))));
        if (moved) {
            made.add("renamed from " + live.name());
            statements.add("alter table " + Sql.name(live.name()) + " rename to "
                    + Sql.name(next.name().name()));
            statements.addAll(OwnTable.renaming(schema, live.name(), next.name()));
        }
        columns.forEach((from, to) -> {
            made.add("column " + to + " renamed from " + from);
            statements.add("alter table " + Sql.name(next.name()) + " rename column " + Sql.name(from) + " to "
                    + Sql.name(to));
        });
        table = new LiveTable(
                live.name(),
                live.view(),
                live.sharesRows(),
                live.columns().stream()
                        .map(column -> new LiveTable.LiveColumn(
                                columns.getOrDefault(column.name(), column.name()),
                                column.type(),
                                column.notNull(),
                                column.defaultValue(),
                                column.comment()))
                        .toList());
        keys = liveKeys.stream()
                .filter(key -> !ours.contains(key))
                .map(key -> new LiveKey(
                        key.type(),
                        key.name(),
                        key.columns().stream()
                                .map(name -> columns.getOrDefault(name, name))
                                .toList(),
                        key.target(),
                        key.targetColumns()))
                .toList();
    }

    LiveTable table() {
        return table;
    }

    List<LiveKey> keys() {
        return keys;
    }

    /** The renames, and then the other changes. */
    DeployItem before(DeployItem others) {
        if (made.isEmpty() || others.action() == DeployItem.Action.REFUSED) {
            return others;
        }
        String detail = String.join(", ", made) + (others.detail().isEmpty() ? "" : ", " + others.detail());
        return new DeployItem(
                others.ref(),
                others.table(),
                DeployItem.Action.CHANGE,
                detail,
                Stream.concat(statements.stream(), others.statements().stream()).toList());
    }
}
