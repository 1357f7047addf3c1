package org.loadstone.engine;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.loadstone.engine.load.DroppedIndexes;
import org.loadstone.model.Column;
import org.loadstone.model.CustomWork;
import org.loadstone.model.Load;
import org.loadstone.model.LoadType;
import org.loadstone.model.Mapping;
import org.loadstone.model.ProgramCall;
import org.loadstone.model.SequenceOperator;
import org.loadstone.model.Table;
import org.loadstone.model.Task;
import org.loadstone.model.Work;
import org.loadstone.model.design.DataType;
import org.loadstone.model.design.Design;
import org.loadstone.model.design.Loads;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.Operators;
import org.loadstone.model.design.TableName;
import org.loadstone.model.design.Tables;
import org.loadstone.plan.ExecutionPlan;
import org.loadstone.plan.PlanMember;
import org.loadstone.plan.TaskTables;
import org.loadstone.sql.connect.Connections;
import org.loadstone.sql.connect.MissingSchema;
import org.loadstone.sql.connect.Session;
import org.loadstone.sql.connect.SqlFailure;
import org.loadstone.sql.dialect.ColumnType;
import org.loadstone.sql.dialect.Emulation;
import org.loadstone.sql.dialect.Errors;
import org.loadstone.sql.dialect.LiveSchema;
import org.loadstone.sql.dialect.LiveTable;
import org.loadstone.sql.dialect.OwnTable;
import org.loadstone.sql.dialect.Types;
import org.loadstone.sql.text.Fingerprints;
import org.loadstone.sql.text.Sql;

/** The databases that a run writes to, as they were when it started. */
final class Targets {
    private static final int MOST_NAMED = 10;

    private final Connections connections;
    private final Map<String, Map<String, String>> fingerprints = new HashMap<>();
    private final Map<String, LiveSchema> schemas = new TreeMap<>();
    private final Map<String, Set<OwnTable>> ownTables = new TreeMap<>();

    private Targets(Connections connections) {
        this.connections = connections;
    }

    /** Without any check of their tables. */
    static Targets of(ExecutionPlan plan, Connections connections) {
        Targets targets = new Targets(connections);
        plan.tasks().forEach(task -> targets.add(task.member()));
        return targets;
    }

    /** Refuses a plan whose tables are not deployed as the design has them. */
    static Targets check(RunSetup setup, Connections connections) {
        ExecutionPlan plan = setup.plan();
        setup.loadTerms().connect(connections);
        Targets targets;
        try {
            targets = of(plan, connections);
        } catch (MissingSchema e) {
            throw new RunRefusal(e.reason(), RunRefusal.Remedy.DEPLOY);
        }
        Map<TableName, String> faults = new TreeMap<>();

        plan.tasks().forEach(task -> targets.findFaults(task.member(), setup.design(), faults));
        if (!faults.isEmpty()) {
            throw new RunRefusal(
                    plan.subject() + " was not run, because its tables are not as the design has them: "
                            + faults.values().stream().limit(MOST_NAMED).collect(Collectors.joining("; "))
                            + (faults.size() > MOST_NAMED ? "; and " + (faults.size() - MOST_NAMED) + " more" : "")
                            + ".",
                    RunRefusal.Remedy.DEPLOY);
        }
        return targets;
    }

    private void add(PlanMember member) {
        Task task = member.task();
        String location = TaskTables.location(task).orElse(null);
        if (location == null) {
            return;
        }
        if (connections.isFolder(location)) {
            checkSuitsFolder(member, location);
            return;
        }
        if (!member.flows().fileTargets(task).isEmpty()) {
            throw connections.notAFolder(location);
        }
        if (!schemas.containsKey(location)) {
            try (Session session = connections.session(location)) {
                Emulation.recover(session);
                schemas.put(location, LiveSchema.read(session));
            }
        }
        ownTables
                .computeIfAbsent(location, key -> EnumSet.noneOf(OwnTable.class))
                .addAll(neededBy(member));
    }

    private static void checkSuitsFolder(PlanMember member, String location) {
        Work work = member.task().getWork();
        boolean suits = Loads.delivers(work)
                ? Loads.of(member.task()).stream()
                        .allMatch(load -> member.flows()
                                .declared(load.getTable())
                                .map(Table::getFile)
                                .isPresent())
                : work instanceof ProgramCall || work instanceof CustomWork;
        if (!suits) {
            throw new LoadstoneException(
                    member.ref() + " writes to location '" + location + "', which is a folder. Connect it to a database"
                            + (Loads.delivers(work) ? ", or give the table a 'file' line." : "."));
        }
    }

    /** Whether the task runs in a database, where it can leave a marker. */
    boolean takesMarker(PlanMember member) {
        return TaskTables.location(member.task()).filter(schemas::containsKey).isPresent();
    }

    private static Set<OwnTable> neededBy(PlanMember member) {
        Set<OwnTable> needed = EnumSet.of(OwnTable.COMMITS);
        if (member.appendedFiles().isPresent()) {
            needed.add(OwnTable.FILES);
        }
        for (Load load : Loads.of(member.task())) {
            if (!member.flows()
                    .declared(load.getTable())
                    .map(DroppedIndexes::droppable)
                    .orElse(List.of())
                    .isEmpty()) {
                needed.add(OwnTable.INDEXES);
            }
            if (load.getType() == LoadType.DIMENSION) {
                needed.addAll(
                        load.getDatedBy() == null
                                ? Set.of(OwnTable.COUNTERS)
                                : Set.of(OwnTable.COUNTERS, OwnTable.SIGHTINGS));
            }
        }
        if (member.task().getWork() instanceof Mapping mapping
                && Operators.expanded(mapping, member.flows().scope()).stream()
                        .anyMatch(SequenceOperator.class::isInstance)) {
            needed.add(OwnTable.COUNTERS);
        }
        return needed;
    }

    private void findFaults(PlanMember member, Design design, Map<TableName, String> faults) {
        List<Table> loaded = new ArrayList<>();
        Loads.of(member.task())
                .forEach(load ->
                        loaded.add(member.flows().declared(load.getTable()).orElseThrow()));
        for (TableName name : member.tables().all()) {
            Table table = member.flows().declared(name).orElse(null);
            if (table == null
                    || !schemas.containsKey(name.location())
                    || !(loaded.contains(table) || Tables.isOurs(table))) {
                continue;
            }
            Optional<LiveTable> live = schemas.get(name.location()).table(TableName.of(table));
            if (live.isEmpty()) {
                faults.put(name, table.getName() + " does not exist");
            } else if (isUndeployed(table, design)) {
                faults.put(name, table.getName() + " has changes that are not deployed");
            } else if (loaded.contains(table)) {
                columnFault(
                                table,
                                live.get(),
                                connections.dialect(name.location()).types())
                        .ifPresent(fault -> faults.put(name, fault));
            }
        }
    }

    /** A container's table may have been deployed as the clone that another container has of it. */
    private boolean isUndeployed(Table table, Design design) {
        String location = TableName.of(table).location();
        String deployed = fingerprints
                .computeIfAbsent(location, this::readFingerprints)
                .get(Names.fold(schema(location).literal(TableName.of(table))));
        return deployed != null
                && Tables.isOurs(table)
                && !deployed.equals(Fingerprints.ofDeclaration(table))
                && design.containers().stream()
                        .flatMap(scope -> scope.table(TableName.of(table)).stream())
                        .noneMatch(clone -> deployed.equals(Fingerprints.ofDeclaration(clone))
                                && design.derivation(design.documentOf(clone).ref()).stream()
                                        .anyMatch(document -> document.object() == table));
    }

    private Map<String, String> readFingerprints(String location) {
        Map<String, String> found = new HashMap<>();
        if (schema(location).has(OwnTable.DEPLOYED)) {
            try (Session session = connections.session(location)) {
                session.forEachRow(
                        "select name, fingerprint from " + schema(location).nameOf(OwnTable.DEPLOYED),
                        row -> found.put(Names.fold(Sql.text(row.getString(1))), row.getString(2)));
            }
        }
        return found;
    }

    /** Values are checked against the declared types, so a narrower live column would round or cut them unseen. */
    private static Optional<String> columnFault(Table table, LiveTable live, Types types) {
        for (Column column : Tables.columns(table)) {
            Optional<ColumnType> type = live.column(column).map(LiveTable.LiveColumn::type);
            if (type.isEmpty()) {
                return Optional.of(table.getName() + " has no column " + column.getName());
            }
            if (!type.get().holds(types.stored(DataType.of(column)))) {
                return Optional.of("column " + column.getName() + " of " + table.getName() + " is "
                        + type.get().declared() + ", not " + column.getType());
            }
        }
        return Optional.empty();
    }

    /** For a task that takes or passes on changes. */
    void recordChangesOf(PlanMember task) {
        ownTables.get(TaskTables.targetLocation(task.task())).addAll(Set.of(OwnTable.BATCHES, OwnTable.RETRIES));
    }

    void createOwnTables() {
        ownTables.forEach((location, tables) -> tables.forEach(table -> create(location, table)));
    }

    private void create(String location, OwnTable table) {
        if (schema(location).has(table)) {
            return;
        }
        try (Session session = connections.session(location)) {
            String refusal = "";
            try {
                session.execute(table.creation(schema(location), session.dialect()));
            } catch (SqlFailure e) {
                if (e.kind() == Errors.Cause.LOST) {
                    throw e;
                }
                // Another run may have been creating it at the same moment.
                refusal = e.getMessage();
            }
            schemas.put(location, LiveSchema.read(session));
            if (!schema(location).has(table)) {
                throw new LoadstoneException("Cannot create " + table.tableName() + " in location '" + location
                        + "', where Loadstone records what it has loaded: " + refusal);
            }
        }
    }

    Connections connections() {
        return connections;
    }

    Set<String> locations() {
        return schemas.keySet();
    }

    LiveSchema schema(String location) {
        return schemas.get(location);
    }
}
