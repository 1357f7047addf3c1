package org.loadstone.engine;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.eclipse.core.runtime.OperationCanceledException;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.Mode;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.plan.PlanMember;
import org.loadstone.plan.TaskTables;
import org.loadstone.repository.Committed;
import org.loadstone.repository.Run;
import org.loadstone.repository.Runs;
import org.loadstone.sql.connect.Session;
import org.loadstone.sql.dialect.Emulation;
import org.loadstone.sql.dialect.OwnTable;
import org.loadstone.sql.text.Sql;

/** A task writes its marker in its own transaction, so after any crash the marker tells whether the task took effect. */
final class CommitMarkers {
    private static final String SELECT = "select run, task, row_count, load_mode, rejected, unknown_members from ";

    private final Targets targets;

    CommitMarkers(Targets targets) {
        this.targets = targets;
    }

    void write(Session session, Run run, ObjectRef task, Committed work) {
        String insert = "insert into " + targets.schema(session.location()).nameOf(OwnTable.COMMITS) + " values (";
        String mode = work.mode().name();
        if (session.emulated().isPresent()) {
            session.executeUnlogged(insert + Sql.text(run.token()) + ", " + Sql.text(task.key()) + ", " + work.rows()
                    + ", " + Sql.text(mode) + ", " + work.rejected() + ", " + work.unknownMembers() + ")");
        } else {
            session.executeAgain(
                    insert + "?, ?, ?, ?, ?, ?)",
                    run.token(),
                    task.key(),
                    work.rows(),
                    mode,
                    work.rejected(),
                    work.unknownMembers());
        }
    }

    private static Committed work(ResultSet row) throws SQLException {
        return new Committed(row.getLong(3), Mode.valueOf(row.getString(4)), row.getLong(5), row.getLong(6));
    }

    /** What each committed task did, by the task's key. */
    Map<String, Committed> read(Run run) {
        Map<String, Committed> committed = new HashMap<>();
        inEachLocation(
                run,
                (session, rows) ->
                        session.forEachRow(SELECT + rows, row -> committed.put(row.getString(2), work(row))));
        return committed;
    }

    /** What one task did, if it has committed. */
    Optional<Committed> read(Run run, PlanMember task) {
        if (!targets.takesMarker(task)) {
            return Optional.empty();
        }
        String location = TaskTables.targetLocation(task.task());
        List<Committed> found = new ArrayList<>();
        try (Session session = targets.connections().session(location)) {
            Emulation.recover(session);
            session.forEachRow(
                    SELECT + rowsOf(run, location) + " and task = "
                            + Sql.text(task.ref().key()),
                    row -> found.add(work(row)));
        }
        return found.stream().findFirst();
    }

    /** For tasks that are to run again. */
    void remove(Run run, List<ObjectRef> tasks) {
        String keys = tasks.stream().map(task -> Sql.text(task.key())).collect(Collectors.joining(", "));
        inEachLocation(run, (session, rows) -> session.execute("delete from " + rows + " and task in (" + keys + ")"));
    }

    private String rowsOf(Run run, String location) {
        return targets.schema(location).nameOf(OwnTable.COMMITS) + " where run = " + Sql.text(run.token());
    }

    /** For a run that will never be resumed. */
    void remove(Run run) {
        removeAll(List.of(run));
    }

    void removeAll(List<Run> runs) {
        try {
            if (!runs.isEmpty()) {
                String tokens = runs.stream().map(run -> Sql.text(run.token())).collect(Collectors.joining(", "));
                inEachLocation(
                        (session, table) -> session.execute("delete from " + table + " where run in (" + tokens + ")"));
            }
        } catch (LoadstoneException | OperationCanceledException ignored) {
            // The runs' results stand, and no other run reads these markers.
        }
    }

    /** Removes those of every run that is over. A process that is killed as its run ends leaves them behind. */
    void sweep(Runs runs) {
        List<String> tokens = new ArrayList<>();
        try {
            inEachLocation((session, table) ->
                    session.forEachRow("select distinct run from " + table, row -> tokens.add(row.getString(1))));
            removeAll(runs.over(tokens));
        } catch (LoadstoneException | OperationCanceledException ignored) {
            // The next run sweeps again.
        }
    }

    private void inEachLocation(Run run, BiConsumer<Session, String> work) {
        inEachLocation((session, table) -> work.accept(session, rowsOf(run, session.location())));
    }

    private void inEachLocation(BiConsumer<Session, String> work) {
        for (String location : targets.locations()) {
            if (targets.schema(location).has(OwnTable.COMMITS)) {
                try (Session session = targets.connections().session(location)) {
                    work.accept(session, targets.schema(location).nameOf(OwnTable.COMMITS));
                }
            }
        }
    }

    /** Of all runs, by their tokens. */
    Map<String, Map<String, Committed>> readAll() {
        Map<String, Map<String, Committed>> committed = new HashMap<>();
        inEachLocation((session, table) -> session.forEachRow(
                SELECT + table,
                row -> committed
                        .computeIfAbsent(row.getString(1), token -> new HashMap<>())
                        .put(row.getString(2), work(row))));
        return committed;
    }
}
