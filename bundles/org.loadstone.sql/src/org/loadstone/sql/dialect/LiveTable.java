package org.loadstone.sql.dialect;

import java.util.List;
import java.util.Optional;
import org.loadstone.model.Column;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.TableName;

/**
 * A table or view as a database has it. Names are physical.
 *
 * @param sharesRows whether its rows may also be another table's, as a partition's are
 */
public record LiveTable(TableName name, boolean view, boolean sharesRows, List<LiveColumn> columns) {
    /** @param defaultValue as SQL, or null */
    public record LiveColumn(String name, ColumnType type, boolean notNull, String defaultValue, String comment) {}

    public Optional<LiveColumn> column(Column declared) {
        String wanted = Names.physical(declared.getName());
        LiveColumn found = null;
        for (LiveColumn column : columns) {
            if (column.name().equals(wanted) || (found == null && column.name().equalsIgnoreCase(wanted))) {
                found = column;
            }
        }
        return Optional.ofNullable(found);
    }
}
