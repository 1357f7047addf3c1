package org.loadstone.engine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import org.eclipse.core.runtime.OperationCanceledException;
import org.loadstone.engine.changes.RunChanges;
import org.loadstone.engine.changes.TaskChanges;
import org.loadstone.engine.load.ActionRun;
import org.loadstone.engine.load.DroppedIndexes;
import org.loadstone.engine.load.ParameterValues;
import org.loadstone.engine.load.TaskContext;
import org.loadstone.engine.load.Upkeep;
import org.loadstone.engine.work.AssertionRun;
import org.loadstone.engine.work.Errand;
import org.loadstone.engine.work.FileTargets;
import org.loadstone.engine.work.Works;
import org.loadstone.model.LodePackage.Literals;
import org.loadstone.model.Table;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.TableName;
import org.loadstone.model.design.Tables;
import org.loadstone.plan.PlanMember;
import org.loadstone.plan.TaskTables;
import org.loadstone.repository.Attempt;
import org.loadstone.repository.Run;
import org.loadstone.repository.Status;
import org.loadstone.sql.connect.Session;
import org.loadstone.sql.connect.SqlFailure;
import org.loadstone.sql.dialect.Errors;
import org.loadstone.sql.dialect.LiveSchema;

/** Runs one task as one transaction on its target, with its commit marker. */
final class TaskRunner {
    private static final int TRIES = 5;
    /** Slots that run side by side may keep getting in each other's way, and one of them always wins. */
    private static final int SLOT_TRIES = 200;

    private final Run run;
    private final ParameterValues values;
    private final Targets targets;
    private final CommitMarkers markers;
    private final Works works;
    private final RunChanges changes;
    private final DroppedIndexes dropped;
    private final Runnable confirmLock;

    private record Loaded(long rows, TaskChanges changes) {}

    TaskRunner(
            Run run,
            ParameterValues values,
            Targets targets,
            CommitMarkers markers,
            Works works,
            RunChanges changes,
            Runnable confirmLock) {
        this.confirmLock = confirmLock;
        this.changes = changes;
        this.works = works;
        this.dropped = new DroppedIndexes(run.token());
        this.run = run;
        this.values = values;
        this.targets = targets;
        this.markers = markers;
    }

    /**
     * Never throws: the outcome is in what it returns.
     *
     * @param restarted whether the run has tried the task before
     */
    Attempt run(PlanMember task, Attempt begun, boolean restarted, StatementLog statements) {
        Attempt started = begun.loading(changes.mode(task).mode());
        List<String> notes = new ArrayList<>();
        try {
            Loaded loaded = targets.connections()
                    .within(task.task().getTimeout(), () -> withRetries(task, restarted, statements, notes));
            loaded.changes().committed(loaded.rows());
            return started.completed(
                    loaded.changes().work(loaded.rows()),
                    notes.isEmpty() ? null : String.join(" ", notes),
                    statements.text());
        } catch (OperationCanceledException e) {
            return started.ended(Status.STOPPED, 0, null, statements.text());
        } catch (LoadstoneException e) {
            return started.ended(Status.FAILED, 0, afterFailure(task, e.getMessage(), statements), statements.text());
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
            return started.ended(
                    Status.FAILED,
                    0,
                    "Loadstone itself failed: " + e + " at "
                            + Arrays.stream(e.getStackTrace()).findFirst().orElse(null),
                    statements.text());
        }
    }

    /** A transaction that lost to another was rolled back whole, so it is safe to try again. */
    private Loaded withRetries(PlanMember task, boolean restarted, StatementLog statements, List<String> notes) {
        for (int tried = 1; ; tried++) {
            statements.clear();
            notes.clear();
            try {
                TaskChanges loading = changes.forTask(task);
                return new Loaded(once(task, loading, restarted, statements, notes), loading);
            } catch (SqlFailure e) {
                if (e.kind() != Errors.Cause.CONFLICT
                        || tried == (run.backfill().isPresent() ? SLOT_TRIES : TRIES)
                        || !works.isTransactional(task.task())) {
                    throw e;
                }
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(
                        ThreadLocalRandom.current().nextLong(50L << Math.min(tried, TRIES - 1))));
            }
        }
    }

    private long once(
            PlanMember task, TaskChanges loading, boolean restarted, StatementLog statements, List<String> notes) {
        if (TaskTables.location(task.task()).isEmpty()) {
            return works.run(new Errand(
                    task.task(),
                    changes.mode(task).mode(),
                    targets.connections(),
                    Optional.empty(),
                    sql -> values.fill(sql, task, run),
                    statements::output));
        }
        try (Session target = targets.connections().session(TaskTables.targetLocation(task.task()))) {
            TaskContext context = begin(task, target, statements, notes);
            loading.receive(context);
            if (restarted) {
                ActionRun.ofTask(context, Literals.TASK__RESTART_ACTIONS);
            }
            ActionRun.ofTask(context, Literals.TASK__BEFORE_ACTIONS);
            long rows = loading.run(
                    context,
                    pass -> works.isTransactional(task.task())
                            ? works.run(pass, statements::output)
                            : betweenTransactions(pass, statements));
            if (loading.wasSkipped() && !targets.takesMarker(task)) {
                // Its scratch tables are empty, and must not take the place of its files.
                return rows;
            }
            AssertionRun.check(context);
            ActionRun.ofTask(context, Literals.TASK__SUCCESS_ACTIONS);
            if (works.isTransactional(task.task())) {
                // Any other work has taken effect by now, and is better recorded than not.
                confirmLock.run();
            }
            if (targets.takesMarker(task)) {
                markers.write(target, run, task.ref(), loading.work(rows));
                target.commit();
                context.upkeep().afterCommit(context);
            } else {
                FileTargets.publish(context);
            }
            return rows;
        }
    }

    private TaskContext begin(PlanMember task, Session target, StatementLog statements, List<String> notes) {
        LiveSchema schema =
                targets.takesMarker(task) ? targets.schema(target.location()) : FileTargets.prepare(task, target);
        target.logTo(statements::add);
        begin(task, target);
        return new TaskContext(
                task,
                run.id(),
                changes.surrounding(task),
                target,
                schema,
                targets.connections(),
                sql -> values.fill(sql, task, run),
                notes::add,
                new Upkeep(dropped));
    }

    private static void begin(PlanMember task, Session target) {
        target.begin();
        if (target.emulated().isPresent()) {
            Predicate<TableName> here = table -> table.location().equals(target.location());
            target.call(unused -> {
                target.emulated()
                        .get()
                        .guard(
                                task.tables().writes().keySet().stream()
                                        .filter(here)
                                        .toList(),
                                Tables.active(task.flows().scope().all(Table.class)).stream()
                                        .filter(table -> here.test(TableName.of(table)))
                                        .toList());
                return null;
            });
        }
    }

    private long betweenTransactions(TaskContext context, StatementLog statements) {
        context.target().commit();
        long rows = works.run(context, statements::output);
        begin(context.member(), context.target());
        return rows;
    }

    /** Runs the failure actions in a transaction of their own, and returns the task's message. */
    private String afterFailure(PlanMember task, String failure, StatementLog statements) {
        if (task.task().getFailureActions().isEmpty()) {
            return failure;
        }
        try (Session target = targets.connections().session(TaskTables.targetLocation(task.task()))) {
            statements.output("The task failed. Its failure actions:");
            ActionRun.ofTask(begin(task, target, statements, new ArrayList<>()), Literals.TASK__FAILURE_ACTIONS);
            target.commit();
            return failure;
        } catch (LoadstoneException e) {
            return failure + "\nIts failure actions were rolled back too. " + e.getMessage();
        } catch (OperationCanceledException stopped) {
            return failure + "\nIts failure actions were stopped.";
        }
    }

    /** Whether a resume depends on the task's history, which must then be written before it starts and as it ends. */
    boolean needsHistory(PlanMember task) {
        return !targets.takesMarker(task)
                || !works.isTransactional(task.task())
                || !task.task().getRestartActions().isEmpty();
    }
}
