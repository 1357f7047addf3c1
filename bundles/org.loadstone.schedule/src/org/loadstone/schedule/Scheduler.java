package org.loadstone.schedule;

import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.ProgressMonitorWrapper;
import org.loadstone.catalog.entry.Sync;
import org.loadstone.engine.RunListener;
import org.loadstone.engine.RunRequest;
import org.loadstone.engine.RunState;
import org.loadstone.model.design.Kind;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.repository.Run;
import org.loadstone.workspace.Workspace;

/** Runs a configuration's plans on their schedules, each on a thread of its own, so that none holds up another. */
public final class Scheduler {
    private static final long LOOK_MILLIS = 2000;
    private static final long WAKE_MILLIS = 100;

    private final Workspace workspace;
    private final Schedules schedules;
    private final String configuration;
    private final Clock clock;
    private final Listener listener;
    private final Map<String, ScheduledPlan> plans = new HashMap<>();
    private final Map<String, CompletableFuture<Void>> running = new HashMap<>();
    private String trouble = "";

    /** Hears how it goes, on its own threads. */
    public interface Listener {
        void noted(String message);

        /** Something that may be due could not be run. */
        default void refused(String message) {
            noted(message);
        }

        void ended(RunState run);

        default void published(Sync sync) {
            noted(sync.sentence());
        }

        /** For one run of a plan. */
        RunListener of(String plan);
    }

    /** @param configuration null for the active one */
    public Scheduler(Workspace workspace, String configuration, Clock clock, Listener listener) {
        this.workspace = workspace;
        this.configuration =
                workspace.configuration(workspace.design(), configuration).getName();
        workspace.access().requireCompile(this.configuration);
        this.schedules = new Schedules(workspace);
        this.clock = clock;
        this.listener = listener;
    }

    /** Until the monitor is cancelled, which stops the runs too. */
    public void run(IProgressMonitor monitor) {
        for (long waited = 0; !monitor.isCanceled(); waited += WAKE_MILLIS) {
            if (waited % LOOK_MILLIS == 0) {
                look(monitor);
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(WAKE_MILLIS));
        }
        await();
    }

    /** Runs what is due now, and what that makes due, and returns. */
    public void runOnce(IProgressMonitor monitor) {
        long before;
        do {
            before = lastRun();
            look(monitor);
            await();
        } while (lastRun() != before && !monitor.isCanceled());
    }

    private long lastRun() {
        return workspace.repository().runs().recent(1).stream()
                .mapToLong(Run::id)
                .sum();
    }

    private void await() {
        running.values().forEach(CompletableFuture::join);
    }

    private void look(IProgressMonitor monitor) {
        List<String> faults = new ArrayList<>();
        try {
            for (Schedules.Entry entry : schedules.withPublications(configuration)) {
                if (entry.plan().kind() == Kind.PUBLICATION) {
                    publish(entry, monitor);
                    continue;
                }
                try {
                    for (String instance : entry.since() == null
                            ? List.<String>of()
                            : Timetable.of(workspace, entry.plan(), configuration)
                                    .instances()) {
                        start(entry, instance, monitor);
                    }
                } catch (LoadstoneException e) {
                    faults.add(entry.plan() + ": " + e.getMessage());
                }
            }
        } catch (LoadstoneException e) {
            faults.add(e.getMessage());
        }
        if (!faults.isEmpty() && !trouble.equals(String.join("\n", faults))) {
            listener.refused(String.join("\n", faults));
        }
        trouble = String.join("\n", faults);
    }

    private void start(Schedules.Entry entry, String instance, IProgressMonitor monitor) {
        String label = Run.label(entry.plan(), instance);

        ScheduledPlan plan = plans.computeIfAbsent(
                label,
                key -> new ScheduledPlan(
                        workspace,
                        new RunRequest(
                                entry.plan(),
                                configuration,
                                null,
                                Map.of(),
                                RunRequest.Part.WHOLE,
                                false,
                                false,
                                false,
                                instance),
                        clock,
                        listener));
        startUnlessRunning(label, () -> plan.catchUp(entry.since(), new OwnMonitor(monitor)));
    }

    private void publish(Schedules.Entry entry, IProgressMonitor monitor) {
        if (entry.since() != null && entry.next() != null) {
            startUnlessRunning(
                    entry.plan().toString(),
                    () -> new ScheduledPublication(workspace, entry.plan(), configuration, clock, listener)
                            .catchUp(entry.since(), monitor));
        }
    }

    private void startUnlessRunning(String label, Runnable catchingUp) {
        if (running.containsKey(label) && !running.get(label).isDone()) {
            return;
        }
        running.put(
                label,
                CompletableFuture.runAsync(catchingUp, work -> new Thread(work, "Loadstone " + label).start())
                        .exceptionally(failure -> {
                            listener.refused(label + ": Loadstone itself failed: " + failure.getCause());
                            return null;
                        }));
    }

    /** Stopping one run must not stop the scheduler. */
    private static final class OwnMonitor extends ProgressMonitorWrapper {
        private volatile boolean cancelled;

        OwnMonitor(IProgressMonitor scheduler) {
            super(scheduler);
        }

        @Override
        public boolean isCanceled() {
            return cancelled || super.isCanceled();
        }

        @Override
        public void setCanceled(boolean value) {
            cancelled = value;
        }
    }
}
