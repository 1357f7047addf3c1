package org.loadstone.engine;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.NullProgressMonitor;
import org.loadstone.engine.changes.RunChanges;
import org.loadstone.engine.notice.Notices;
import org.loadstone.engine.work.Works;
import org.loadstone.model.design.Design;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.plan.ExecutionPlan;
import org.loadstone.plan.PlannedTask;
import org.loadstone.repository.Claims;
import org.loadstone.repository.Committed;
import org.loadstone.repository.Run;
import org.loadstone.repository.RunLock;
import org.loadstone.repository.RunParameter;
import org.loadstone.repository.Runs;
import org.loadstone.repository.Status;
import org.loadstone.sql.connect.Connections;
import org.loadstone.workspace.DatabaseFiles;
import org.loadstone.workspace.Workspace;

/** Runs a plan, part of one, or a task. If the plan's last run did not finish, it resumes that one. */
public final class RunPlan {
    private static final Duration WORTH_WEIGHING = Duration.ofMillis(200);

    private final Workspace workspace;
    private final Runs runs;

    /**
     * @param resumes the unfinished run that it would carry on, if any; {@code committed} are its tasks that are done
     * @param passed its other tasks that stay as they are: skipped, or failed with {@code continue on error}
     * @param consents what it would truncate only with the user's consent, each as a sentence
     * @param notes see {@link RunDesign#notes}
     */
    public record Preview(
            ExecutionPlan plan,
            String configuration,
            Optional<Run> resumes,
            Set<ObjectRef> committed,
            Set<ObjectRef> passed,
            Map<ObjectRef, TaskMode> modes,
            List<String> consents,
            List<String> notes) {}

    /** What a scheduler is to run. @param intervalStart where the schedule has changed since the slot before */
    public record Due(RunRequest request, Optional<Instant> intervalStart) {}

    public RunPlan(Workspace workspace) {
        this.workspace = workspace;
        this.runs = workspace.repository().runs();
    }

    /** Makes every check that a run makes before it starts, and changes nothing. */
    public Preview preview(RunRequest request, IProgressMonitor monitor) {
        RunDesign basis = RunDesign.of(workspace, request.configuration());
        RunSetup setup = new RunSetup(workspace, request, basis.designFor(request.subject()));
        try (Connections connections =
                        workspace.connect(setup.configuration(), setup.terms().zone(), monitor);
                Works works = Works.of(setup.plan(), connections)) {
            Targets targets = Targets.check(setup, connections);
            setup.values().on(setup.occasion(connections)).freeze(setup.plan());
            Optional<Restarts> restarts = setup.resumed().map(run -> restarts(run, setup, targets));
            Set<ObjectRef> committed =
                    restarts.map(Restarts::committed).orElse(Map.of()).keySet();
            setup.resumed().ifPresent(run -> Doubts.check(runs, run, setup.plan(), committed, works));
            RunChanges changes = changes(setup, targets, committed);
            Map<ObjectRef, TaskMode> modes = setup.plan().tasks().stream()
                    .collect(Collectors.toMap(PlannedTask::ref, task -> changes.mode(task.member())));
            return new Preview(
                    setup.plan(),
                    setup.configuration().getName(),
                    setup.resumed(),
                    committed,
                    restarts.map(Restarts::passed).orElse(Set.of()),
                    modes,
                    changes.consents(),
                    basis.notes(request.subject()));
        }
    }

    /**
     * Returns when the run has ended, however it went. Cancelling the monitor aborts the running statements and rolls
     * their tasks back.
     *
     * @throws LoadstoneException if it is refused, in which case nothing has started
     */
    public RunState run(RunRequest request, RunListener listener, IProgressMonitor monitor) {
        RunDesign basis = RunDesign.of(workspace, request.configuration());
        Design design = basis.designFor(request.subject());
        basis.notes(request.subject()).forEach(listener::noted);
        ObjectRef subject = design.require(request.subject()).ref();
        String configuration =
                workspace.configuration(design, request.configuration()).getName();
        // Before the lock is taken, and before anyone is told of a refusal.
        workspace.access().requireCompile(subject, configuration, "run");
        RunLock lock = runs.lock(subject, configuration, request.instance())
                .orElseThrow(() -> new RunRefusal(
                        Run.label(subject, request.instance()) + " is already running in configuration '"
                                + configuration + "'.",
                        RunRefusal.Remedy.AWAIT));
        // The notices are waited for last, so that a dead endpoint holds no lock.
        try (Notices notices = new Notices(workspace, listener);
                lock) {
            runs.closeOrphans(subject, configuration, request.instance());
            RunSetup setup = new RunSetup(workspace, request, design);
            if (setup.last().isEmpty() && !request.fresh() && !request.isPartial()) {
                requireFinishedUnderEarlierNames(setup.terms());
            }
            notices.watch(design, setup.configuration(), setup.terms(), setup.resumed());
            return notices.around(() -> lockAndRun(setup, false, notices.listener(), monitor));
        }
    }

    /**
     * For a scheduler: runs a slot, less the tasks that a backfill has run for it, unless someone else is running the plan.
     *
     * @param plan only its subject, configuration and instance count
     * @param due says what to run, if anything, once no one else can
     */
    public Optional<RunState> runSlot(
            RunRequest plan, Supplier<Optional<Due>> due, RunListener listener, IProgressMonitor monitor) {
        Optional<RunLock> taken = runs.lock(plan.subject(), plan.configuration(), plan.instance());
        if (taken.isEmpty()) {
            return Optional.empty();
        }
        RunLock lock = taken.get();
        try (Notices notices = new Notices(workspace, listener);
                lock) {
            return due.get().map(slot -> {
                RunRequest request = slot.request();
                runs.closeOrphans(plan.subject(), plan.configuration(), plan.instance());
                RunDesign basis = RunDesign.of(workspace, request.configuration());
                basis.notes(request.subject()).forEach(listener::noted);
                RunSetup setup = new RunSetup(workspace, request, basis.designFor(request.subject()));
                slot.intervalStart()
                        .ifPresent(start -> setup.values()
                                .startInterval(start.atZone(setup.terms().zone())));
                notices.watch(setup.design(), setup.configuration(), setup.terms(), setup.resumed());
                return notices.around(() -> lockAndRun(setup, true, notices.listener(), monitor));
            });
        }
    }

    private void requireFinishedUnderEarlierNames(Run.Terms terms) {
        workspace.repository().slots().unsettled(terms.subject(), terms.configuration(), terms.instance()).stream()
                .filter(Run::isUnfinished)
                .findFirst()
                .ifPresent(run -> {
                    throw new RunRefusal(
                            "Run " + run.id() + " is unfinished, and can be resumed only under the name "
                                    + run.subject().name() + ". A new run repeats the tasks that it has done.",
                            RunRefusal.Remedy.START_FRESH);
                });
    }

    private RunState lockAndRun(RunSetup setup, boolean scheduled, RunListener listener, IProgressMonitor monitor) {
        new DatabaseFiles(workspace).require(setup.configuration());
        try (Connections connections =
                        workspace.connect(setup.configuration(), setup.terms().zone(), monitor);
                Works works = Works.of(setup.plan(), connections)) {
            TableLocks locks =
                    new TableLocks(workspace.repository().claims(), setup.plan(), setup.terms(), connections, monitor);
            Claims.Claim tables = locks.take(setup.design());
            try (tables;
                    StagingTurn turn =
                            new StagingTurn(locks, setup.plan(), setup.terms().instance() != null)) {
                Targets targets = Targets.check(setup, connections);
                setup.values().on(setup.occasion(connections));
                Set<ObjectRef> filled = scheduled && setup.resumed().isEmpty()
                        ? SlotBooks.filled(workspace.repository(), new CommitMarkers(targets), setup)
                        : Set.of();
                return run(setup, targets, filled, works, turn, listener, monitor);
            }
        }
    }

    private RunChanges changes(RunSetup setup, Targets targets, Set<ObjectRef> done) {
        return new RunChanges(
                workspace, setup.loadTerms(), setup.resumed(), done, targets.connections(), targets::schema);
    }

    private RunState run(
            RunSetup setup,
            Targets targets,
            Set<ObjectRef> filled,
            Works works,
            StagingTurn turn,
            RunListener listener,
            IProgressMonitor monitor) {
        setup.resumed().ifPresent(run -> turn.take());
        Optional<Restarts> restarts = setup.resumed().map(run -> restarts(run, setup, targets));
        Map<ObjectRef, Committed> committed = restarts.map(Restarts::committed)
                .orElseGet(() -> filled.stream().collect(Collectors.toMap(task -> task, task -> Committed.NOTHING)));
        RunChanges changes = changes(setup, targets, committed.keySet());
        if (!changes.consents().isEmpty() && !setup.isConsented()) {
            throw new RunRefusal(String.join(" ", changes.consents()), RunRefusal.Remedy.CONSENT);
        }
        setup.plan().tasks().stream()
                .map(PlannedTask::member)
                .filter(changes::carriesChanges)
                .forEach(targets::recordChangesOf);
        targets.createOwnTables();
        CommitMarkers markers = new CommitMarkers(targets);
        Map<ObjectRef, Outcome> settled = restarts.map(Restarts::settled)
                .orElseGet(() -> filled.stream().collect(Collectors.toMap(task -> task, task -> Outcome.COMPLETED)));
        settled.keySet().forEach(turn::ended);

        setup.resumed().ifPresent(old -> Doubts.check(runs, old, setup.plan(), committed.keySet(), works));
        restarts.ifPresent(Restarts::apply);
        Map<ObjectRef, Duration> durations = new HashMap<>();
        setup.last()
                .ifPresent(last -> runs.slowAttempts(last, WORTH_WEIGHING)
                        .forEach(attempt -> durations.put(attempt.task(), attempt.duration())));
        List<RunParameter> frozen = setup.values().freeze(setup.plan());
        Map<String, Committed> leftBehind = setup.abandoned().map(markers::read).orElse(Map.of());
        changes.capture(committed.keySet(), monitor);
        setup.values().extractFrom(changes::lastExtract);
        Run run = workspace.repository().inTransaction(() -> {
            setup.abandoned().ifPresent(workspace.repository().dates()::thaw);
            setup.abandoned().ifPresent(old -> runs.recordCommitted(old, leftBehind));
            setup.abandoned().ifPresent(old -> runs.setStatus(old, Status.ABANDONED));
            setup.resumed().ifPresent(old -> runs.setStatus(old, Status.RUNNING));
            return changes.started(setup.resumed().orElseGet(() -> runs.start(setup.terms(), frozen)));
        });
        setup.abandoned().ifPresent(markers::remove);
        Journal journal =
                new Journal(runs, run, runs.attempts(run), setup.plan(), committed, settled.keySet(), listener);
        // No marker of this run tells of what a backfill has done.
        journal.write();
        setup.values().watch(task -> journal.statusOf(setup.plan(), task));
        listener.runStarted(journal.state(), setup.resumed().isPresent());
        monitor.beginTask(
                "Running " + run.subject().name(), setup.plan().tasks().size() - settled.size());
        TaskRunner runner =
                new TaskRunner(run, setup.values(), targets, markers, works, changes, () -> journal.confirm(monitor));
        IndexRebuilds rebuilds = new IndexRebuilds(runs, run, targets, journal);
        rebuilds.beforeTasks();
        targets.connections().expectTasks(setup.plan().tasks().size() - settled.size());
        boolean complete = new Execution(
                        new TaskQueue(setup.plan(), settled, durations, targets.connections()),
                        new Branches(setup.plan(), !run.isPartial()),
                        new Tries(run, runner, setup.values(), targets.connections(), markers, journal),
                        turn,
                        journal,
                        monitor)
                .run();
        runs.confirm(run, monitor::isCanceled);
        boolean indexed = rebuilds.afterTasks(
                () -> workspace.connect(setup.configuration(), run.zone(), new NullProgressMonitor()), listener);
        Optional<Runnable> advance =
                complete && indexed ? changes.conclude(journal.state(), listener) : Optional.empty();
        RunState ended = journal.finish(monitor, advance);
        if (run.status() == Status.COMPLETED || run.isPartial()) {
            markers.remove(run);
            markers.sweep(runs);
        }
        return ended;
    }

    private Restarts restarts(Run run, RunSetup setup, Targets targets) {
        return new Restarts(
                workspace,
                setup.design(),
                run,
                setup.plan(),
                new Resumption(workspace.repository(), run, setup.plan(), setup.values(), targets));
    }
}
