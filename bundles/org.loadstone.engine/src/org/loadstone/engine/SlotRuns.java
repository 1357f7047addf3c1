package org.loadstone.engine;

import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.NullProgressMonitor;
import org.eclipse.core.runtime.OperationCanceledException;
import org.eclipse.core.runtime.ProgressMonitorWrapper;
import org.loadstone.engine.changes.RunChanges;
import org.loadstone.engine.load.ParameterValues;
import org.loadstone.engine.openlineage.RunEvents;
import org.loadstone.engine.work.Works;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.plan.ExecutionPlan;
import org.loadstone.repository.Attempt;
import org.loadstone.repository.Backfill;
import org.loadstone.repository.Claims;
import org.loadstone.repository.Repository;
import org.loadstone.repository.Run;
import org.loadstone.repository.RunLock;
import org.loadstone.repository.Runs;
import org.loadstone.sql.connect.Connections;
import org.loadstone.workspace.DatabaseFiles;
import org.loadstone.workspace.Workspace;

/**
 * Runs one plan for many slots, each as a run of its own. They share the plan's lock, its tables, its connections and
 * its checks, and their history is written in batches, so that a slot costs little more than its SQL.
 */
public final class SlotRuns {
    private static final int RESERVED = 100;
    private static final long BOOKKEEPING_MILLIS = 500;

    private final Workspace workspace;
    private final SlotPlan plan;
    private final RunSetup setup;
    private final IProgressMonitor monitor;
    private final Connections connections;
    private final Targets targets;
    private final Works works;
    private final RunChanges changes;
    private final CommitMarkers markers;
    private final SlotBooks books;
    private final SlotTurns turns;
    private final SlotValues slotValues;
    private final Deque<Run> reserved = new ArrayDeque<>();
    private final Deque<Slot> due = new ArrayDeque<>();
    private volatile Journal last;
    /** Null unless the configuration has an OpenLineage endpoint. */
    private RunEvents events;

    /** @param tasks those that are due in it */
    public record Slot(Instant time, Set<ObjectRef> tasks) {}

    private SlotRuns(
            Workspace workspace, SlotPlan plan, Connections connections, Works works, IProgressMonitor monitor) {
        this.workspace = workspace;
        this.plan = plan;
        this.setup = plan.setup();
        this.connections = connections;
        this.works = works;
        this.monitor = monitor;
        targets = Targets.check(setup, connections);
        changes =
                new RunChanges(workspace, setup.loadTerms(), Optional.empty(), Set.of(), connections, targets::schema);
        markers = new CommitMarkers(targets);
        books = new SlotBooks(workspace.repository(), markers);
        turns = new SlotTurns(monitor);
        slotValues = new SlotValues(plan, connections);
    }

    /** Makes the checks that a run makes. Changes nothing. */
    public static void check(Workspace workspace, SlotPlan plan, IProgressMonitor monitor) {
        try (Connections connections = workspace.connect(
                        plan.setup().configuration(), plan.plan().zone(), monitor);
                Works works = Works.of(plan.plan(), connections)) {
            new SlotRuns(workspace, plan, connections, works, monitor);
        }
    }

    /** Waits until no one else runs the plan or writes its tables, brings its history up to date, and keeps it so for the length of some work. */
    public static void holding(
            Workspace workspace,
            SlotPlan plan,
            Backfill backfill,
            RunListener warned,
            IProgressMonitor monitor,
            Consumer<SlotRuns> work) {
        RunSetup setup = plan.setup();
        Runs runs = workspace.repository().runs();
        new DatabaseFiles(workspace).require(setup.configuration());
        RunLock lock = await(workspace.repository(), backfill, setup.terms(), monitor);
        RunEvents events = setup.configuration().getLineageEndpoint() == null
                ? null
                : new RunEvents(workspace, setup.design(), setup.configuration(), warned);
        try (lock;
                Connections connections =
                        workspace.connect(setup.configuration(), plan.plan().zone(), monitor);
                Works works = Works.of(plan.plan(), connections)) {
            runs.closeOrphans(plan.plan().subject(), plan.configuration(), plan.instance());
            // An instance's backfill takes the tables whole: its slots cannot take turns with other processes.
            Claims.Claim tables = new TableLocks(
                            workspace.repository().claims(), setup.plan(), setup.terms(), connections, monitor)
                    .takeAlone(setup.design());
            try (tables) {
                SlotRuns slots = new SlotRuns(workspace, plan, connections, works, monitor);
                SlotBooks.settle(workspace.repository(), slots.markers, setup);
                slots.markers.sweep(runs);
                slots.events = events;
                work.accept(slots);
            }
        } finally {
            if (events != null) {
                events.finish();
            }
        }
    }

    private static RunLock await(Repository repository, Backfill backfill, Run.Terms terms, IProgressMonitor monitor) {
        for (boolean told = false;
                !monitor.isCanceled() && !repository.backfills().isStopRequested(backfill);
                told = true) {
            Optional<RunLock> lock = repository.runs().lock(terms.subject(), terms.configuration(), terms.instance());
            if (lock.isPresent()) {
                return lock.get();
            }
            if (!told) {
                monitor.subTask("Waiting for " + Run.label(terms.subject(), terms.instance()) + ", which is running in "
                        + terms.configuration());
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(BOOKKEEPING_MILLIS));
        }
        throw new OperationCanceledException();
    }

    /** Whether a task's work may have taken effect although its run died before it could say so. */
    public boolean isInDoubt(Attempt attempt) {
        return attempt.isOrphaned()
                && plan.plan().tasks().stream()
                        .anyMatch(task -> task.ref().equals(attempt.task())
                                && !task.task().isRepeatable()
                                && !works.isTransactional(task.task()));
    }

    /**
     * Starts them in their order, and returns when all that it started have ended.
     *
     * @param goesOn hears of each that ends, one at a time, and says whether more are to start
     */
    public void run(Backfill backfill, List<Slot> slots, int parallel, Predicate<RunState> goesOn) {
        if (slots.isEmpty()) {
            return;
        }
        targets.createOwnTables();
        due.addAll(slots);
        connections.expectTasks(
                slots.stream().mapToLong(slot -> slot.tasks().size()).sum());
        int limit = plan.plan().tasks().stream()
                .flatMap(task -> task.member().locations().stream())
                .map(location -> connections.binding(location).getParallel())
                .filter(Objects::nonNull)
                .reduce(Math.min(parallel, slots.size()), Math::min);
        ExecutorService workers = Executors.newFixedThreadPool(limit, work -> new Thread(work, "Loadstone slot"));
        try {
            CompletableFuture<Void> all = CompletableFuture.allOf(IntStream.range(0, limit)
                    .mapToObj(any -> CompletableFuture.runAsync(() -> work(backfill, limit > 1, goesOn), workers))
                    .toArray(CompletableFuture<?>[]::new));
            keepBooks(all, backfill);
        } finally {
            workers.shutdown();
            finish();
        }
    }

    private void keepBooks(CompletableFuture<Void> all, Backfill backfill) {
        while (true) {
            try {
                all.get(BOOKKEEPING_MILLIS, TimeUnit.MILLISECONDS);
                return;
            } catch (TimeoutException stillAtWork) {
                sync(backfill);
            } catch (InterruptedException e) {
                monitor.setCanceled(true);
            } catch (ExecutionException e) {
                throw e.getCause() instanceof RuntimeException failure
                        ? failure
                        : new IllegalStateException(e.getCause());
            }
        }
    }

    private void sync(Backfill backfill) {
        try {
            books.write();
            if (workspace.repository().backfills().isStopRequested(backfill)) {
                monitor.setCanceled(true);
            }
        } catch (LoadstoneException busy) {
            // The loads matter more than their history; it is written with the next batch.
        }
    }

    private void finish() {
        if (last != null) {
            Run run = last.state().run();
            workspace.repository().runs().insist(run, monitor::isCanceled, books::write);
            new IndexRebuilds(workspace.repository().runs(), run, targets, last)
                    .afterTasks(
                            () -> workspace.connect(
                                    setup.configuration(), plan.plan().zone(), new NullProgressMonitor()),
                            new RunListener() {
                                @Override
                                public void warned(String message) {
                                    monitor.subTask(message);
                                }
                            });
            last.write();
        }
        books.write();
        workspace.repository().slots().release(reserved);
        reserved.clear();
        due.clear();
    }

    private record Started(Run run, ExecutionPlan tasks, ParameterValues values, Journal journal, Turn turn) {}

    private void work(Backfill backfill, boolean shared, Predicate<RunState> goesOn) {
        try {
            for (Optional<Started> next = start(backfill, shared); next.isPresent(); next = start(backfill, shared)) {
                RunState ended = execute(next.get());
                synchronized (this) {
                    if (!goesOn.test(ended)) {
                        due.clear();
                    }
                }
            }
        } catch (RuntimeException e) {
            synchronized (this) {
                due.clear();
            }
            throw e;
        }
    }

    private synchronized Optional<Started> start(Backfill backfill, boolean shared) {
        if (due.isEmpty() || monitor.isCanceled()) {
            return Optional.empty();
        }
        if (reserved.isEmpty()) {
            slotValues.prepare(due.stream().limit(RESERVED).toList());
            reserved.addAll(workspace
                    .repository()
                    .slots()
                    .reserve(
                            backfill,
                            due.stream()
                                    .limit(RESERVED)
                                    .map(slot -> setup.termsAt(slot.time(), plan.only(slot.tasks())))
                                    .toList()));
            changes.started(reserved.getFirst());
        }
        Slot slot = due.remove();
        ExecutionPlan tasks = plan.only(slot.tasks());
        SlotValues.Frozen frozen = slotValues.of(slot);
        ParameterValues values = frozen.values();
        Run run = reserved.remove();
        Journal journal = new Journal(
                workspace.repository().runs(),
                run,
                List.of(),
                tasks,
                Map.of(),
                Set.of(),
                events == null ? RunListener.NONE : events.listener(slot.time()));
        books.started(run, journal, frozen.stored());
        last = journal;
        return Optional.of(
                new Started(run, tasks, values, journal, turns.next(shared ? tasks : plan.only(Set.of()), values)));
    }

    private RunState execute(Started slot) {
        Run run = slot.run();
        slot.values().watch(task -> slot.journal().statusOf(slot.tasks(), task));
        boolean complete = false;
        try (Turn turn = slot.turn()) {
            TaskRunner runner = new TaskRunner(
                    run,
                    slot.values(),
                    targets,
                    markers,
                    works,
                    changes,
                    () -> slot.journal().confirm(monitor));
            if (slot.tasks().tasks().stream().anyMatch(task -> runner.needsHistory(task.member()))) {
                books.write();
            }
            complete = new Execution(
                            new TaskQueue(slot.tasks(), Map.of(), Map.of(), connections),
                            new Branches(slot.tasks(), true),
                            new Tries(run, runner, slot.values(), connections, markers, slot.journal()),
                            turn,
                            slot.journal(),
                            new QuietProgress(monitor))
                    .run();
        } finally {
            books.ended(run, Journal.outcome(monitor.isCanceled(), complete));
        }
        return slot.journal().conclude();
    }

    /** A backfill counts slots, not tasks. */
    private static final class QuietProgress extends ProgressMonitorWrapper {
        QuietProgress(IProgressMonitor monitor) {
            super(monitor);
        }

        @Override
        public void worked(int work) {}
    }
}
