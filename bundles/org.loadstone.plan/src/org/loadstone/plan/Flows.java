package org.loadstone.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.loadstone.model.Assertion;
import org.loadstone.model.AssertionKind;
import org.loadstone.model.Column;
import org.loadstone.model.ColumnRole;
import org.loadstone.model.Copy;
import org.loadstone.model.Load;
import org.loadstone.model.LoadType;
import org.loadstone.model.LodePackage.Literals;
import org.loadstone.model.Mapping;
import org.loadstone.model.NamedAction;
import org.loadstone.model.OperatorGraph;
import org.loadstone.model.SourceOperator;
import org.loadstone.model.SqlWork;
import org.loadstone.model.Table;
import org.loadstone.model.Task;
import org.loadstone.model.design.Actions;
import org.loadstone.model.design.Assertions;
import org.loadstone.model.design.Design;
import org.loadstone.model.design.Loads;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.Operators;
import org.loadstone.model.design.Scope;
import org.loadstone.model.design.TableName;
import org.loadstone.model.design.Tables;
import org.loadstone.plan.TaskTables.Write;
import org.loadstone.sql.analysis.AnalysisCache;
import org.loadstone.sql.analysis.ExpressionFacts;
import org.loadstone.sql.analysis.SqlFacts;
import org.loadstone.sql.analysis.SqlTable;
import org.loadstone.sql.connect.Schemas;
import org.loadstone.sql.dialect.Catalogs;
import org.loadstone.sql.mapping.MappingFlow;
import org.loadstone.sql.mapping.MappingScope;
import org.loadstone.sql.text.SqlSpot;

/** Infers which tables tasks and views read and write, within one container. */
public final class Flows {

    private final Scope scope;
    private final AnalysisCache analysis;
    private final Design design;
    private final Map<String, Set<String>> catalogs = new ConcurrentHashMap<>();

    public Flows(Design design, Scope scope, AnalysisCache analysis) {
        this.design = design;
        this.scope = scope;
        this.analysis = analysis;
    }

    public Scope scope() {
        return scope;
    }

    public SqlFacts facts(String sql) {
        return analysis.facts(sql);
    }

    /** The catalogs that are the location itself. */
    public Set<String> catalogs(String location) {
        return catalogs.computeIfAbsent(location, any -> Catalogs.of(design, location));
    }

    /** The table that SQL in a location means. */
    public TableName meant(SqlTable table, String location) {
        return table.catalog() == null ? table.at(location) : table.at(location, catalogs(location));
    }

    /** The one name under which a table counts, however its default schema is spelt. */
    public static TableName identity(TableName table) {
        return table.schema().filter(Schemas.USUAL::contains).isPresent() ? table.inSchema(null) : table;
    }

    /** The declaration of a table, inactive or not. */
    public Optional<Table> declared(TableName table) {
        Optional<Table> found = scope.table(table).or(() -> scope.table(identity(table)));
        if (found.isPresent() || identity(table).schema().isPresent()) {
            return found;
        }
        return Schemas.USUAL.stream()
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

    /** The tables of a task's work, with those that its assertions and its actions before and on success add. */
    public TaskTables of(Task task, Parameters parameters) {
        TaskTables work = ofWork(task, parameters);
        return TaskTables.runsOwnSql(task) ? work.with(around(task, parameters, work.reads())) : work;
    }

    /** Whether a task's actions write a table, which they may do even when its work changes nothing. */
    public boolean actionsWrite(Task task, Parameters parameters, TableName table) {
        return around(task, parameters, Set.of()).writes().containsKey(table);
    }

    private TaskTables around(Task task, Parameters parameters, Set<TableName> alreadyRead) {
        Collector tables = new Collector();
        String location = TaskTables.location(task).orElse(null);
        if (location == null) {
            return tables.result();
        }
        tables.reads.addAll(alreadyRead);
        List<NamedAction> actions =
                Actions.named(task, List.of(Literals.TASK__BEFORE_ACTIONS, Literals.TASK__SUCCESS_ACTIONS), scope);
        SqlSpot.in(actions).forEach(step -> tables.add(facts(parameters.shape(step.text())), location));
        Tables.active(task.getAssertions()).forEach(assertion -> tables.add(assertion, location, parameters));
        if (task.getCondition() != null) {
            tables.add(facts(SqlSpot.asQuery(parameters.shape(task.getCondition()))), location);
        }
        return tables.result();
    }

    /** The table that an assertion names, or else the only one that its task's work writes. */
    public Optional<TableName> assertedTable(Assertion assertion, Parameters parameters) {
        if (assertion.getTable() != null) {
            return Optional.of(identity(TableName.parse(assertion.getTable())));
        }
        Task task = (Task) assertion.eContainer();
        Set<TableName> written = Loads.of(task).isEmpty()
                ? ofWork(task, parameters).writes().keySet()
                : Loads.of(task).stream()
                        .map(load -> identity(TableName.parse(load.getTable())))
                        .collect(Collectors.toSet());
        return written.size() == 1 ? written.stream().findFirst() : Optional.empty();
    }

    /** The tables of files that a task loads. */
    public List<Table> fileTargets(Task task) {
        return Loads.of(task).stream()
                .flatMap(load -> declared(load.getTable()).stream())
                .filter(table -> table.getFile() != null)
                .distinct()
                .toList();
    }

    SortedMap<TableName, Write> writes(String shape, String location) {
        Collector tables = new Collector();
        tables.add(facts(shape), location);
        return tables.result().writes();
    }

    /** The tables of a task's work alone: its sources and its targets. */
    public TaskTables ofWork(Task task, Parameters parameters) {
        Collector tables = new Collector();
        if (task.getWork() instanceof Copy copy) {
            tables.read(TableName.parse(copy.getTable()));
        } else if (task.getWork() instanceof SqlWork work) {
            Sources.statements(task).forEach(sql -> tables.add(facts(parameters.shape(sql)), work.getLocation()));
        }
        List<Load> loads = Loads.of(task);
        if (task.getWork() instanceof Mapping mapping) {
            Operators.tablesRead(mapping, scope).forEach(table -> tables.read(TableName.parse(table)));
        }
        for (SqlSpot spot : SqlSpot.ofWork(task, scope)) {
            if (!loads.isEmpty() && !(spot.owner() instanceof SqlWork || spot.owner() == task) && spot.hasSubquery()) {
                tables.add(facts(SqlSpot.asQuery(parameters.shape(spot.text()))), TaskTables.targetLocation(task));
            }
        }
        loads.forEach(tables::load);
        task.getReads().forEach(table -> tables.read(TableName.parse(table)));
        task.getWrites().forEach(table -> tables.write(TableName.parse(table), new Write(false, true, false)));
        return tables.result();
    }

    public ExpressionFacts expression(String sql) {
        return analysis.expression(sql);
    }

    public MappingFlow flow(OperatorGraph graph, Parameters parameters) {
        return new MappingFlow(graph, new MappingScope() {
            @Override
            public Scope scope() {
                return scope;
            }

            @Override
            public Optional<Table> table(String written) {
                return declared(written);
            }

            @Override
            public ExpressionFacts facts(String sql) {
                return expression(parameters.shape(sql));
            }
        });
    }

    /** The table whose files a task loads only once each: its one source, if all that it does is append. */
    public Optional<Table> appendedFiles(Task task, Parameters parameters) {
        if (Loads.of(task).isEmpty() || !Loads.of(task).stream().allMatch(Loads::alwaysAppends)) {
            return Optional.empty();
        }
        List<TableName> sources;
        if (task.getWork() instanceof Mapping mapping) {
            sources = Operators.expanded(mapping, scope).stream()
                    .filter(SourceOperator.class::isInstance)
                    .map(source -> ((SourceOperator) source).getTable())
                    .filter(Objects::nonNull)
                    .map(TableName::parse)
                    .toList();
        } else if (task.getWork() instanceof SqlWork query) {
            sources = facts(parameters.shape(query.getSql())).uses().stream()
                    .map(use -> meant(use.table(), query.getLocation()))
                    .distinct()
                    .toList();
        } else {
            sources = List.of(TableName.parse(((Copy) task.getWork()).getTable()));
        }
        return sources.size() == 1
                ? declared(sources.get(0)).filter(table -> table.getFile() != null)
                : Optional.empty();
    }

    /** The column that a reference points at, where a load can check that. */
    public Optional<Column> checkedReference(Column column) {
        return Optional.ofNullable(column.getReferences())
                .flatMap(this::declared)
                .filter(other -> other.getFile() == null
                        && TableName.of(other)
                                .location()
                                .equals(TableName.of((Table) column.eContainer())
                                        .location()))
                .flatMap(other -> Tables.referenced(column, other));
    }

    /** Whether a missing value in the column stands for the unknown member of the dimension that it references. */
    public boolean takesUnknownMember(Column column) {
        return Optional.ofNullable(column.getReferences())
                .flatMap(this::declared)
                .filter(other -> other.isUnknownMember() && other != column.eContainer())
                .flatMap(other -> Tables.referenced(column, other))
                .filter(referenced -> referenced.getRole() == ColumnRole.SURROGATE)
                .isPresent();
    }

    /** A query's column names, with null for one that has none; or empty if only the database can tell. */
    public Optional<List<String>> columns(SqlFacts query, String location) {
        return columns(query, location, new HashSet<>());
    }

    private Optional<List<String>> columns(SqlFacts query, String location, Set<Table> views) {
        List<String> names = new ArrayList<>();
        for (SqlFacts.Output output : query.outputs()) {
            // A table that is not ours may have more columns than the design declares.
            Optional<List<String>> more = output.allOf() == null
                    ? Optional.of(Collections.singletonList(output.name()))
                    : declared(meant(output.allOf(), location))
                            .filter(table -> !table.isExternal())
                            .flatMap(table -> table.getView() == null
                                    ? Optional.of(Tables.columnNames(table).stream()
                                            .map(Names::physical)
                                            .toList())
                                    : views.add(table)
                                            ? columns(facts(table.getView()), location, views)
                                            : Optional.empty());
            if (more.isEmpty()) {
                return more;
            }
            names.addAll(more.get());
        }
        return names.isEmpty() ? Optional.empty() : Optional.of(names);
    }

    /** The tables and views that a view's own query names. */
    public List<TableName> inputs(Table view) {
        String location = TableName.of(view).location();
        return facts(view.getView()).uses().stream()
                .filter(use -> !isSystem(use.table()))
                .map(use -> identity(meant(use.table(), location)))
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
                TableName table = meant(use.table(), location);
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

        void add(Assertion assertion, String location, Parameters parameters) {
            if (assertion.getSql() != null) {
                String sql = parameters.shape(assertion.getSql());
                add(facts(assertion.getKind() == AssertionKind.TOTAL ? SqlSpot.asQuery(sql) : sql), location);
            }
            if (assertion.getSourceSql() != null) {
                add(
                        facts(parameters.shape(assertion.getSourceSql())),
                        TaskTables.sourceLocation(assertion).orElse(location));
            }
            Optional<TableName> asserted = assertedTable(assertion, parameters);
            asserted.ifPresent(this::read);
            if (assertion.getKind() == AssertionKind.REFERENCES) {
                asserted.flatMap(Flows.this::declared).stream()
                        .flatMap(table -> Assertions.columns(assertion, table).stream())
                        .flatMap(column -> Stream.ofNullable(column.getReferences()))
                        .forEach(other -> read(TableName.parse(other)));
            }
        }

        void read(TableName table) {
            if (reads.add(identity(table))) {
                declared(table).map(Table::getView).ifPresent(query -> add(facts(query), table.location()));
            }
        }

        void load(Load load) {
            TableName target = TableName.parse(load.getTable());
            boolean inPlace = load.getType() == LoadType.UPDATE || load.getType() == LoadType.DELETE;
            write(
                    target,
                    new Write(load.getType() == LoadType.REPLACE && load.getCondition() == null, !inPlace, inPlace));
            if (load.getRejects() != null) {
                write(TableName.parse(load.getRejects()), new Write(false, true, false));
            }
        }

        /** A task that reads a table before it clears it works on the rows that others bring, and so does not go first. */
        void write(TableName table, Write write) {
            boolean consumes = write.replaces() && reads.contains(identity(table));
            writes.merge(identity(table), consumes ? new Write(false, write.fills(), true) : write, Write::and);
        }

        TaskTables result() {
            writes.replaceAll(
                    (table, write) -> reads.contains(table) ? write.and(new Write(false, false, true)) : write);
            return new TaskTables(reads, writes, unknown);
        }
    }
}
