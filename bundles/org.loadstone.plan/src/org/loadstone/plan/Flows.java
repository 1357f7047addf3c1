package org.loadstone.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.loadstone.model.Column;
import org.loadstone.model.Copy;
import org.loadstone.model.Load;
import org.loadstone.model.LoadType;
import org.loadstone.model.SqlWork;
import org.loadstone.model.Table;
import org.loadstone.model.Task;
import org.loadstone.model.design.Scope;
import org.loadstone.model.design.TableName;
import org.loadstone.model.design.Tables;
import org.loadstone.plan.TaskTables.Write;
import org.loadstone.sql.analysis.AnalysisCache;
import org.loadstone.sql.analysis.SqlFacts;
import org.loadstone.sql.analysis.SqlTable;
import org.loadstone.sql.text.Sql;

/** Infers which tables tasks and views read and write, within one container. */
public final class Flows {
    /** What SQL usually means by no schema, on the databases that Loadstone knows. */
    private static final List<String> DEFAULT_SCHEMAS = List.of("public", "main");

    private final Scope scope;
    private final AnalysisCache analysis;

    public Flows(Scope scope, AnalysisCache analysis) {
        this.scope = scope;
        this.analysis = analysis;
    }

    public Scope scope() {
        return scope;
    }

    public SqlFacts facts(String sql) {
        return analysis.facts(sql);
    }

    /** The one name under which a table counts, however its default schema is spelt. */
    public static TableName identity(TableName table) {
        return table.schema().filter(DEFAULT_SCHEMAS::contains).isPresent() ? table.inSchema(null) : table;
    }

    /** The declaration of a table, inactive or not. */
    public Optional<Table> declared(TableName table) {
        Optional<Table> found = scope.table(table).or(() -> scope.table(identity(table)));
        if (found.isPresent() || identity(table).schema().isPresent()) {
            return found;
        }
        return DEFAULT_SCHEMAS.stream()
                .flatMap(schema -> scope.table(table.inSchema(schema)).stream())
                .findFirst();
    }

    public Optional<Table> declared(String written) {
        return declared(TableName.parse(written));
    }

    public static boolean isSystem(SqlTable table) {
        String schema = Objects.requireNonNullElse(table.schema(), "");
        return schema.equals("information_schema")
                || schema.startsWith("pg_")
                || table.name().startsWith("pg_")
                || table.name().startsWith("duckdb_");
    }

    public TaskTables of(Task task, Parameters parameters) {
        Collector tables = new Collector();
        if (task.getWork() instanceof Copy copy) {
            tables.read(TableName.parse(copy.getTable()));
        } else if (task.getWork() instanceof SqlWork work) {
            tables.add(facts(parameters.shape(work.getSql())), work.getLocation());
        }
        Load load = task.getLoad();
        if (load != null) {
            TableName target = TableName.parse(load.getTable());
            if (load.getCondition() != null) {
                tables.add(
                        facts("select 1 where " + Sql.enclosed(parameters.shape(load.getCondition()))),
                        target.location());
            }
            tables.write(
                    target, new Write(load.getType() == LoadType.REPLACE && load.getCondition() == null, true, false));
        }
        task.getReads().forEach(table -> tables.read(TableName.parse(table)));
        task.getWrites().forEach(table -> tables.write(TableName.parse(table), new Write(false, true, false)));
        return tables.result();
    }

    /** The tables and views that a view's own query names. */
    public List<TableName> inputs(Table view) {
        String location = TableName.of(view).location();
        return facts(view.getView()).uses().stream()
                .filter(use -> !isSystem(use.table()))
                .map(use -> identity(use.table().at(location)))
                .distinct()
                .toList();
    }

    /** The tables that a table's columns reference. */
    public List<TableName> referenced(TableName table) {
        List<TableName> referenced = new ArrayList<>();
        for (Column column : declared(table).map(Tables::columns).orElse(List.of())) {
            if (column.getReferences() != null) {
                referenced.add(identity(TableName.parse(column.getReferences())));
            }
        }
        return referenced;
    }

    private final class Collector {
        private final SortedSet<TableName> reads = new TreeSet<>();
        private final SortedMap<TableName, Write> writes = new TreeMap<>();
        private boolean unknown;

        void add(SqlFacts facts, String location) {
            unknown |= facts.unparsed() != null;
            for (SqlFacts.Use use : facts.uses()) {
                TableName table = use.table().at(location);
                switch (use.access()) {
                    case READ -> {
                        if (!isSystem(use.table())) {
                            read(table);
                        }
                    }
                    case INSERT -> write(table, new Write(false, true, false));
                    case MODIFY -> write(table, new Write(false, false, true));
                    case CLEAR -> write(table, new Write(true, false, false));
                    default -> write(table, new Write(false, false, false));
                }
            }
        }

        void read(TableName table) {
            if (reads.add(identity(table))) {
                declared(table).map(Table::getView).ifPresent(query -> add(facts(query), table.location()));
            }
        }

        void write(TableName table, Write write) {
            writes.merge(identity(table), write, Write::and);
        }

        TaskTables result() {
            writes.replaceAll(
                    (table, write) -> reads.contains(table) ? write.and(new Write(false, false, true)) : write);
            return new TaskTables(reads, writes, unknown);
        }
    }
}
