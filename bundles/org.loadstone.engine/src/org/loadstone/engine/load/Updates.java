package org.loadstone.engine.load;

import java.util.List;
import java.util.Optional;
import org.loadstone.model.Column;
import org.loadstone.model.Table;
import org.loadstone.model.design.TableName;
import org.loadstone.sql.dialect.LiveSchema;
import org.loadstone.sql.text.ColumnLists;
import org.loadstone.sql.text.Sql;

/**
 * The statements that change a table's rows, as {@code t}, to those of a source, as {@code s}. A column store unpacks
 * a whole block whenever an update comes to another, so there many changes are first put in the table's own order.
 */
final class Updates {
    private static final long WORTH_ORDERING = 100;
    private static final String PLACE = LiveSchema.OWN_PREFIX + "place";

    private final String target;
    private final Optional<String> place;

    /** @param rows about how many the source has */
    Updates(TaskContext context, Table table, long rows) {
        target = Sql.name(TableName.of(table)) + " as t";
        place = context.target()
                .dialect()
                .syntax()
                .placeOfRow()
                .filter(name -> rows > WORTH_ORDERING && !hasColumn(context, table, name))
                .map(name -> "t." + name);
    }

    private static boolean hasColumn(TaskContext context, Table table, String name) {
        return context.schema().table(TableName.of(table)).stream()
                .flatMap(live -> live.columns().stream())
                .anyMatch(column -> column.name().equalsIgnoreCase(name));
    }

    /** A row that would not change is not written. @param matches the condition on both under which a row may change */
    String update(List<Column> columns, String source, String matches) {
        String due = matches + " and " + differs(columns);
        String head = "update " + target + " set " + ColumnLists.assign(columns, "s") + "\nfrom ";
        return place.isEmpty()
                ? head + source + " as s\nwhere " + due
                : head + ordered(source + " as s, " + target + "\nwhere " + due) + " where " + samePlace();
    }

    /** A {@code merge}, up to its {@code when not matched}. A row that would not change is not written. */
    String merge(List<Column> columns, String source, String sameKey) {
        String head = "merge into " + target + " using ";
        if (columns.isEmpty()) {
            return head + source + " as s on " + sameKey;
        }
        String differs = differs(columns);
        String update = " then update set " + ColumnLists.assign(columns, "s");
        return place.isEmpty()
                ? head + source + " as s on " + sameKey + "\nwhen matched and " + differs + update
                : head
                        + ordered(source + " as s left join " + target + " on " + sameKey + "\nwhere " + place.get()
                                + " is null or " + differs)
                        + " on " + samePlace() + "\nwhen matched" + update;
    }

    private static String differs(List<Column> columns) {
        return "(" + ColumnLists.differ(columns, "t", "s") + ")";
    }

    private String ordered(String rows) {
        return "(select " + place.orElseThrow() + " as " + PLACE + ", s.* from " + rows + "\norder by 1) as s";
    }

    private String samePlace() {
        return place.orElseThrow() + " = s." + PLACE;
    }
}
