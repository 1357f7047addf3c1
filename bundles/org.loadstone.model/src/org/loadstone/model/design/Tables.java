package org.loadstone.model.design;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.loadstone.model.Column;
import org.loadstone.model.Element;
import org.loadstone.model.Index;
import org.loadstone.model.Load;
import org.loadstone.model.Table;

/** What follows from a table's declaration. Inactive columns and indexes count as absent. */
public final class Tables {
    private Tables() {}

    public static List<Column> columns(Table table) {
        return active(table.getColumns());
    }

    public static List<Index> indexes(Table table) {
        return active(table.getIndexes());
    }

    public static <T extends Element> List<T> active(List<T> elements) {
        List<T> active = new ArrayList<>(elements.size());
        for (T element : elements) {
            if (!element.isInactive()) {
                active.add(element);
            }
        }
        return active;
    }

    public static List<Column> key(Table table) {
        return columns(table).stream().filter(Column::isKey).toList();
    }

    public static List<String> columnNames(Table table) {
        return columns(table).stream().map(Column::getName).toList();
    }

    public static Optional<Column> column(Table table, String written) {
        return columns(table).stream()
                .filter(column -> Names.same(column.getName(), written))
                .findFirst();
    }

    public static boolean refusesNull(Column column) {
        return column.isKey() || column.isNotNull();
    }

    /** Whether every load must deliver it. */
    public static boolean isRequired(Column column) {
        return refusesNull(column) && column.getDefaultValue() == null;
    }

    /** The columns that a load matches rows on. */
    public static List<Column> loadKey(Load load, Table target) {
        if (load.getMergeKey().isEmpty()) {
            return key(target);
        }
        return load.getMergeKey().stream()
                .flatMap(name -> column(target, name).stream())
                .toList();
    }

    /** Whether deploying creates it. */
    public static boolean isOurs(Table table) {
        return !table.isExternal() && !table.isInactive() && table.getFile() == null;
    }
}
