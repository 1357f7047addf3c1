package org.loadstone.engine;

import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.OperationCanceledException;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.plan.ExecutionPlan;
import org.loadstone.plan.PlanMember;
import org.loadstone.plan.PlannedTask;
import org.loadstone.repository.Attempt;
import org.loadstone.repository.Committed;
import org.loadstone.repository.LockLost;
import org.loadstone.repository.Run;
import org.loadstone.repository.Runs;
import org.loadstone.repository.Status;

/** The state of a run's tasks. It reaches the repository in batches; the commit markers make that safe. */
final class Journal {
    private final Runs runs;
    private final Run run;
    private final RunListener listener;
    private final Map<ObjectRef, TaskState> states = new LinkedHashMap<>();
    private final Map<Integer, Attempt> unwritten = new TreeMap<>();
    private final Map<ObjectRef, StatementLog> running = new HashMap<>();
    private final Map<Integer, Attempt> sent = new HashMap<>();
    private final BitSet written = new BitSet();
    private final Set<ObjectRef> tried = new HashSet<>();
    private int attempts;
    private volatile int setbacks;

    /**
     * @param committed the tasks that earlier tries of this run completed, with what they did
     * @param settled those, and the others that are not to run
     */
    Journal(
            Runs runs,
            Run run,
            List<Attempt> earlier,
            ExecutionPlan plan,
            Map<ObjectRef, Committed> committed,
            Set<ObjectRef> settled,
            RunListener listener) {
        this.runs = runs;
        this.run = run;
        this.listener = listener;
        this.setbacks = runs.setbacks();
        Map<ObjectRef, Attempt> latest = new HashMap<>();
        for (Attempt attempt : earlier) {
            latest.put(attempt.task(), attempt);
            attempts = attempt.ordinal() + 1;
            if (TaskState.of(attempt.task(), attempt).wasTried()) {
                tried.add(attempt.task());
            }
            written.set(attempt.ordinal());
        }
        for (PlannedTask task : plan.tasks()) {
            ObjectRef ref = task.ref();
            Attempt known = latest.get(ref);
            if (committed.containsKey(ref) && (known == null || known.status() != Status.COMPLETED)) {
                known = attempt(task.member()).completed(committed.get(ref), "It had already committed.", null);
                unwritten.put(known.ordinal(), known);
            }
            states.put(
                    ref,
                    settled.contains(ref)
                            ? TaskState.of(ref, known)
                            : new TaskState(ref, Status.WAITING, Optional.empty()));
        }
    }

    synchronized RunState state() {
        return new RunState(run, List.copyOf(states.values()));
    }

    synchronized Attempt started(PlanMember task, StatementLog statements) {
        Attempt attempt = attempt(task);
        ended(task.ref(), attempt);
        running.put(task.ref(), statements);
        tried.add(task.ref());
        return attempt;
    }

    synchronized void skipped(PlanMember task, String reason) {
        ended(task.ref(), attempt(task).ended(Status.SKIPPED, 0, reason, ""));
    }

    private Attempt attempt(PlanMember task) {
        return Attempt.started(run.id(), attempts++, task.ref(), task.revision());
    }

    synchronized void ended(ObjectRef task, Attempt attempt) {
        TaskState state = TaskState.of(task, attempt);
        running.remove(task);
        states.put(task, state);
        unwritten.put(attempt.ordinal(), attempt);
        listener.taskChanged(state);
    }

    /** Writes what is new, and tells whether someone has asked the run to stop. */
    boolean syncAndCheckStop() {
        try {
            write();
            return runs.isStopRequested(run);
        } catch (LockLost lost) {
            return true;
        } catch (LoadstoneException busy) {
            // The loads matter more than their history; it is written with the next batch.
            return false;
        }
    }

    /** Writes what is new at once. If the repository would not take it, returns why. */
    Optional<String> flush() {
        try {
            write();
            return Optional.empty();
        } catch (LoadstoneException refusal) {
            return Optional.of(refusal.getMessage());
        }
    }

    /** Before a task starts or commits. Stops the run unless this process still has its lock; the run's end then says why. */
    void confirm(IProgressMonitor monitor) {
        try {
            runs.confirm(run, monitor::isCanceled);
        } catch (LoadstoneException e) {
            monitor.setCanceled(true);
            throw new OperationCanceledException();
        }
    }

    /** Whether the task has an attempt in this run, before a resume or since. */
    synchronized boolean hasTried(ObjectRef task) {
        return tried.contains(task);
    }

    /**
     * Adds to the log of a task that has ended, if the run has it.
     *
     * @param note may be null
     */
    synchronized void amend(ObjectRef task, String sql, String note) {
        Optional.ofNullable(states.get(task)).flatMap(TaskState::attempt).ifPresent(known -> {
            String notes = Stream.concat(known.message().stream(), Stream.ofNullable(note))
                    .collect(Collectors.joining("\n"));
            Attempt attempt = known.amended(
                    notes.isEmpty() ? null : notes, sql.isEmpty() ? known.sql() : known.sql() + ";\n" + sql);
            states.put(task, TaskState.of(task, attempt));
            unwritten.put(attempt.ordinal(), attempt);
        });
    }

    /** The repository's transaction keeps two threads from writing the same batch. */
    void write() {
        if (hasNews()) {
            runs.write(run, this::writeBatch);
        }
    }

    private synchronized boolean hasNews() {
        running.forEach(this::noteStatements);
        return !unwritten.isEmpty() || setbacks != runs.setbacks();
    }

    /** As DataArts words it for its expressions: {@code success}, {@code fail}, or else our own word. */
    synchronized String statusOf(ExecutionPlan plan, String task) {
        Status status = states.get(plan.task(task).ref()).status();
        return status == Status.COMPLETED ? "success" : status == Status.FAILED ? "fail" : status.word();
    }

    /** A transaction has failed, perhaps at its commit, so the repository must say what it has. */
    private void resend() {
        List<Attempt> stored = runs.attempts(run);
        synchronized (this) {
            written.clear();
            stored.forEach(attempt -> written.set(attempt.ordinal()));
            sent.forEach(unwritten::putIfAbsent);
        }
        setbacks = runs.setbacks();
    }

    private void writeBatch() {
        if (setbacks != runs.setbacks()) {
            resend();
        }
        List<Attempt> batch;
        synchronized (this) {
            batch = List.copyOf(unwritten.values());
        }
        if (batch.isEmpty()) {
            return;
        }
        Map<Boolean, List<Attempt>> known =
                batch.stream().collect(Collectors.partitioningBy(attempt -> written.get(attempt.ordinal())));
        runs.record(known.get(false), known.get(true));
        synchronized (this) {
            for (Attempt attempt : batch) {
                written.set(attempt.ordinal());
                sent.put(attempt.ordinal(), attempt);
                unwritten.remove(attempt.ordinal(), attempt);
            }
        }
    }

    private void noteStatements(ObjectRef task, StatementLog statements) {
        Attempt known = states.get(task).attempt().orElseThrow();
        String sql = statements.text();
        if (!sql.equals(known.sql())) {
            Attempt attempt = known.sent(sql);
            states.put(task, TaskState.of(task, attempt));
            unwritten.put(attempt.ordinal(), attempt);
        }
    }

    /** @param completion what is saved together with the end of a complete run; empty if something is left for a resume */
    RunState finish(IProgressMonitor monitor, Optional<Runnable> completion) {
        runs.insist(run, monitor::isCanceled, () -> {
            write();
            runs.write(run, () -> {
                runs.setStatus(run, outcome(monitor.isCanceled(), completion.isPresent()));
                completion.ifPresent(Runnable::run);
            });
        });
        return conclude();
    }

    static Status outcome(boolean cancelled, boolean complete) {
        return complete ? Status.COMPLETED : cancelled ? Status.STOPPED : Status.FAILED;
    }

    /** The state once nothing more will start. */
    synchronized RunState conclude() {
        states.replaceAll((ref, state) ->
                state.status() == Status.WAITING ? new TaskState(ref, Status.SKIPPED, Optional.empty()) : state);
        return state();
    }
}
