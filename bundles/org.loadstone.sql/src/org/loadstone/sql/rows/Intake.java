package org.loadstone.sql.rows;

import java.util.ArrayList;
import java.util.List;
import org.loadstone.model.Column;
import org.loadstone.model.Load;
import org.loadstone.model.LoadType;
import org.loadstone.model.Table;
import org.loadstone.model.design.Loads;
import org.loadstone.model.design.Tables;

/**
 * The columns that are taken from a source for a table.
 *
 * @param required those that the source must deliver
 * @param identifying those that say where a row goes, and so can never be NULL
 */
public record Intake(Table table, List<Column> columns, List<Column> required, List<Column> identifying) {
    public static Intake of(Load load, Table table) {
        List<Column> columns = Loads.intake(load, table);
        List<Column> key = Loads.key(load, table);
        List<Column> required = new ArrayList<>();
        List<Column> identifying = new ArrayList<>();
        for (Column column : columns) {
            if (key.contains(column) || Loads.isDating(load, column)) {
                identifying.add(column);
                required.add(column);
            } else if (load.getType() != LoadType.UPDATE
                    && Tables.refusesNull(column)
                    && column.getDefaultValue() == null) {
                required.add(column);
            }
        }
        return new Intake(table, columns, required, identifying);
    }

    /** Some columns of a table, as they are declared. */
    public static Intake copyOf(Table table, List<Column> columns) {
        return new Intake(table, columns, columns, List.of());
    }
}
