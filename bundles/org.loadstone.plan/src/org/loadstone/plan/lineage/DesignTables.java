package org.loadstone.plan.lineage;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.loadstone.model.Table;
import org.loadstone.model.design.Design;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.Scope;
import org.loadstone.model.design.TableName;
import org.loadstone.model.design.Tables;
import org.loadstone.plan.Flows;
import org.loadstone.plan.Planner;
import org.loadstone.sql.analysis.ColumnFacts;
import org.loadstone.sql.analysis.TableShape;

/** The columns of the tables that one container sees, and the analysis of SQL against them. */
final class DesignTables {
    private final Planner planner;
    private final Flows flows;
    private final Map<TableName, TableShape> shapes = new HashMap<>();

    DesignTables(Planner planner, Scope scope) {
        this.planner = planner;
        this.flows = planner.flows(scope);
    }

    Design design() {
        return planner.design();
    }

    Flows flows() {
        return flows;
    }

    ColumnFacts facts(String sql, String location) {
        return facts(sql, location, Map.of());
    }

    /** @param own tables that hide the design's, by their names in lower case */
    ColumnFacts facts(String sql, String location, Map<String, TableShape> own) {
        return planner.columnCache().facts(sql, Names.key(location), flows.catalogs(location), table -> {
            TableShape hiding = table.schema().isEmpty() ? own.get(Names.fold(table.name())) : null;
            return hiding == null ? shape(table) : hiding;
        });
    }

    TableShape shape(TableName name) {
        TableShape shape = shapes.get(name);
        if (shape == null) {
            // A view that reads itself finds this.
            shapes.put(name, TableShape.UNDECLARED);
            shape = flows.declared(name).map(this::shapeOf).orElse(TableShape.UNDECLARED);
            shapes.put(name, shape);
        }
        return shape;
    }

    private TableShape shapeOf(Table table) {
        if (table.getView() != null) {
            ColumnFacts.Rows rows = view(table);
            if (!rows.fields().isEmpty()) {
                return new TableShape(
                        rows.fields().stream().map(ColumnFacts.Field::name).toList(),
                        rows.rest().isEmpty());
            }
        }
        List<String> columns = Tables.columns(table).stream()
                .map(column -> Names.folded(column.getName()))
                .toList();
        return new TableShape(columns, !columns.isEmpty() && !table.isExternal() && table.getView() == null);
    }

    ColumnFacts.Rows view(Table view) {
        return facts(view.getView(), TableName.of(view).location()).result();
    }
}
