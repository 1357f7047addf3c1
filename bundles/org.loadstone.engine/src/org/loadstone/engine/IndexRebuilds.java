package org.loadstone.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.eclipse.core.runtime.OperationCanceledException;
import org.loadstone.engine.load.DroppedIndexes;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.repository.Run;
import org.loadstone.repository.Runs;
import org.loadstone.repository.Status;
import org.loadstone.sql.connect.Connections;
import org.loadstone.sql.connect.Session;
import org.loadstone.sql.dialect.LiveSchema;
import org.loadstone.sql.dialect.OwedIndexes;
import org.loadstone.sql.dialect.OwnTable;

/** Builds, before and after a run's tasks, the indexes that are owed in its databases. */
final class IndexRebuilds {
    private static final int RECENT_RUNS = 200;

    private final Runs runs;
    private final Run run;
    private final Targets targets;
    private final Journal journal;

    IndexRebuilds(Runs runs, Run run, Targets targets, Journal journal) {
        this.runs = runs;
        this.run = run;
        this.targets = targets;
        this.journal = journal;
    }

    /** The ETL indexes that a crash left unbuilt, since the tasks count on them. */
    void beforeTasks() {
        try {
            build(targets.connections(), OwedIndexes.Entry::etl, (entry, failure) -> {});
        } catch (LoadstoneException | OperationCanceledException ignored) {
            // They stay owed, and the end of the run reports what is wrong.
        }
    }

    /**
     * Returns whether every index that this run dropped is back.
     *
     * @param unstoppable connections that work even if the run was stopped
     */
    boolean afterTasks(Supplier<Connections> unstoppable, RunListener listener) {
        if (locations().isEmpty()) {
            return true;
        }
        List<OwedIndexes.Entry> failed = new ArrayList<>();
        try (Connections connections = unstoppable.get()) {
            build(connections, entry -> true, (entry, failure) -> {
                String message = failure + " The next run tries again. To give that up, delete its row from "
                        + OwnTable.INDEXES.tableName() + ".";
                failed.add(entry);
                journal.amend(ObjectRef.parse(entry.task()), "", message);
                listener.warned(message);
            });
        } catch (LoadstoneException e) {
            listener.warned("Any indexes that were dropped could not be built again, which the next run tries: "
                    + e.getMessage());
            return false;
        }
        return failed.stream().noneMatch(entry -> entry.run().equals(run.token()));
    }

    private List<String> locations() {
        return targets.locations().stream()
                .filter(location -> targets.schema(location).has(OwnTable.INDEXES))
                .toList();
    }

    private void build(
            Connections connections,
            Predicate<OwedIndexes.Entry> wanted,
            BiConsumer<OwedIndexes.Entry, String> failures) {
        for (String location : locations()) {
            LiveSchema schema = targets.schema(location);
            try (Session session = connections.session(location)) {
                for (OwedIndexes.Entry entry : new OwedIndexes(schema).read(session)) {
                    if (wanted.test(entry) && !isLeftToItsRun(entry)) {
                        session.logTo(sql -> journal.amend(ObjectRef.parse(entry.task()), sql, null));
                        DroppedIndexes.build(session, schema, entry)
                                .ifPresent(failure -> failures.accept(entry, failure));
                    }
                }
            }
        }
    }

    /** Another run that is still alive may have more to load. */
    private boolean isLeftToItsRun(OwedIndexes.Entry entry) {
        return !entry.run().equals(run.token())
                && runs.recent(RECENT_RUNS).stream()
                        .anyMatch(other -> other.status() == Status.RUNNING
                                && other.token().equals(entry.run()));
    }
}
