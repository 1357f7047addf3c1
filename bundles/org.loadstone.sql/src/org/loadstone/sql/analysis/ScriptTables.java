package org.loadstone.sql.analysis;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.TableName;
import org.loadstone.sql.analysis.ColumnFacts.Field;

/** The tables as a script has left them so far. Its temporary ones are seen through, and writes to others are kept. */
final class ScriptTables {
    private final Function<SqlTable, TableName> naming;
    private final Function<TableName, TableShape> design;
    private final Map<String, Relation> temporary = new HashMap<>();
    private final Map<TableName, TableShape> created = new HashMap<>();
    private final List<ColumnFacts.Write> writes = new ArrayList<>();

    ScriptTables(Function<SqlTable, TableName> naming, Function<TableName, TableShape> design) {
        this.naming = naming;
        this.design = design;
    }

    List<ColumnFacts.Write> writes() {
        return List.copyOf(writes);
    }

    boolean isTemporary(SqlTable table) {
        return (table.schema() == null
                        || List.of("temp", "pg_temp").contains(table.schema())
                        || "temp".equals(table.catalog()))
                && temporary.containsKey(Names.fold(table.name()));
    }

    Relation read(SqlTable table) {
        if (isTemporary(table)) {
            return temporary.get(Names.fold(table.name()));
        }
        TableName name = naming.apply(table);
        return Relation.of(name, created.containsKey(name) ? created.get(name) : design.apply(name));
    }

    void create(SqlTable table, boolean temporarily, Relation rows) {
        if (temporarily) {
            temporary.put(Names.fold(table.name()), rows);
            return;
        }
        if (!rows.fields().isEmpty()) {
            created.put(
                    naming.apply(table),
                    new TableShape(
                            rows.fields().stream().map(Field::name).toList(),
                            rows.open().isEmpty()));
        }
        writes.add(new ColumnFacts.Write(naming.apply(table), rows.rows()));
    }

    /** @param rows with the names of the columns that they fill */
    void write(SqlTable table, Relation rows) {
        if (isTemporary(table)) {
            temporary.put(Names.fold(table.name()), read(table).aboveByName(rows));
        } else {
            writes.add(new ColumnFacts.Write(naming.apply(table), rows.rows()));
        }
    }

    void clear(SqlTable table) {
        if (isTemporary(table)) {
            temporary.put(Names.fold(table.name()), read(table).map(feeds -> Feeds.NONE, Feeds.NONE));
        } else {
            write(table, Relation.EMPTY);
        }
    }

    void drop(SqlTable table) {
        if (isTemporary(table)) {
            temporary.remove(Names.fold(table.name()));
        }
    }
}
