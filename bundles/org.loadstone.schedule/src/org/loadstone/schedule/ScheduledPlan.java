package org.loadstone.schedule;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.OperationCanceledException;
import org.loadstone.engine.RunPlan;
import org.loadstone.engine.RunRequest;
import org.loadstone.engine.RunState;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.plan.PlannedTask;
import org.loadstone.plan.Schedule;
import org.loadstone.plan.SlotTime;
import org.loadstone.repository.Attempt;
import org.loadstone.repository.Run;
import org.loadstone.repository.Status;
import org.loadstone.workspace.Workspace;

/** Runs the slots of one plan, or of one of its instances, as they fall due. All that it knows is in the history. */
final class ScheduledPlan {
    private static final Duration AFTER_REFUSAL = Duration.ofMinutes(1);

    private final Workspace workspace;
    private final RunRequest request;
    private final Clock clock;
    private final Scheduler.Listener listener;
    private Instant passed = Instant.MIN;
    private Instant restUntil = Instant.MIN;
    private boolean hasLooked;
    private String told = "";

    ScheduledPlan(Workspace workspace, RunRequest request, Clock clock, Scheduler.Listener listener) {
        this.workspace = workspace;
        this.request = request;
        this.clock = clock;
        this.listener = listener;
    }

    /** Runs until nothing more is due. @param since when the schedule was turned on */
    void catchUp(Instant since, IProgressMonitor monitor) {
        try {
            boolean going = !clock.instant().isBefore(restUntil);
            while (going && !monitor.isCanceled() && isOn(since)) {
                AtomicBoolean free = new AtomicBoolean();
                Optional<RunState> ended = new RunPlan(workspace)
                        .runSlot(
                                request,
                                () -> {
                                    free.set(true);
                                    return due(since);
                                },
                                listener.of(label()),
                                monitor);
                if (!free.get()) {
                    tell("It is already running elsewhere, or was a moment ago. What is due waits for the next look.");
                }
                ended.ifPresent(listener::ended);
                going = ended.filter(state -> state.run().status() == Status.COMPLETED)
                        .isPresent();
            }
        } catch (LoadstoneException refusal) {
            tell("It cannot run, and is tried again every minute. " + refusal.getMessage(), listener::refused);
            restUntil = clock.instant().plus(AFTER_REFUSAL);
        } catch (OperationCanceledException stopped) {
            // What it had begun is resumed at the next look.
        }
    }

    private boolean isOn(Instant since) {
        return new Schedules(workspace)
                .list(request.configuration()).stream()
                        .anyMatch(entry -> entry.plan().equals(request.subject()) && since.equals(entry.since()));
    }

    /** Under the plan's lock, so that no one else takes the slot between this and its run. */
    private Optional<RunPlan.Due> due(Instant since) {
        Timetable timetable = Timetable.of(workspace, request.subject(), request.configuration());
        Instant now = clock.instant();
        Optional<Run> unfinished = workspace
                .repository()
                .runs()
                .last(request.subject(), request.configuration(), request.instance())
                .filter(Run::isUnfinished);
        if (unfinished.isPresent()) {
            return Optional.of(new RunPlan.Due(request, Optional.empty()))
                    .filter(any -> resumes(unfinished.get(), timetable.schedule(), now));
        }
        hasLooked = true;
        Optional<Instant> slot = nextSlot(timetable, since.isAfter(passed) ? since : passed, now);
        Optional<String> wait = slot.flatMap(time -> Optional.ofNullable(timetable
                        .waits(new TreeSet<>(Set.of(time)), (plan, other) -> false)
                        .get(time))
                .or(() -> SlotTime.isUsed(timetable.tasks())
                        ? timetable.waitForPrevious(time, request.instance())
                        : Optional.empty()));
        wait.ifPresent(reason -> tell("Slot " + timetable.label(slot.get()) + " is due. " + reason));
        return slot.filter(any -> wait.isEmpty())
                .map(time -> new RunPlan.Due(
                        request.at(time),
                        timetable
                                .ledger(request.instance(), time, time)
                                .earlier()
                                .seam(time)));
    }

    /** A run that failed, or that someone stopped, is left alone until the scheduler starts anew or the next slot comes. */
    private boolean resumes(Run run, Schedule schedule, Instant now) {
        boolean first = !hasLooked;
        hasLooked = true;
        boolean died = run.status() == Status.RUNNING
                || workspace.repository().runs().attempts(run).stream()
                        .reduce((earlier, later) -> later)
                        .filter(Attempt::isOrphaned)
                        .isPresent();
        boolean resumes = first
                || died
                || run.endedAt()
                        .flatMap(schedule::after)
                        .filter(slot -> !slot.isAfter(now))
                        .isPresent();
        if (!resumes) {
            tell("Run " + run.id()
                    + " is unfinished. It is resumed when the next slot falls due, and that slot waits for it.");
        }
        return resumes;
    }

    private Optional<Instant> nextSlot(Timetable timetable, Instant after, Instant now) {
        Schedule schedule = timetable.schedule();
        Optional<Instant> slot = schedule.after(after).filter(time -> !time.isAfter(now));
        if (slot.isEmpty()) {
            return slot;
        }
        if (!SlotTime.isUsed(timetable.tasks())) {
            slot = newestReady(timetable, slot.get(), now);
        }
        SlotLedger ledger = timetable.ledger(request.instance(), slot.orElseThrow(), now);
        Instant reached = ledger.earlier().reached(now).orElse(Instant.MIN);
        Set<ObjectRef> all =
                timetable.tasks().tasks().stream().map(PlannedTask::ref).collect(Collectors.toSet());
        // An operator who abandons a slot's run leaves that slot to a backfill.
        while (slot.isPresent()
                && (slot.get().isBefore(reached)
                        || ledger.hasSucceeded(slot.get(), all)
                        || ledger.isAbandoned(slot.get()))) {
            passed = slot.get();
            slot = schedule.after(passed).filter(time -> !time.isAfter(now));
        }
        return slot;
    }

    /** The newest slot may wait for another plan for as long as it is the newest, so the one before it is taken instead. */
    private static Optional<Instant> newestReady(Timetable timetable, Instant oldest, Instant now) {
        Instant newest = timetable.schedule().latest(now).orElseThrow();
        SortedSet<Instant> recent = Stream.iterate(newest, slot -> !slot.isBefore(oldest), timetable.schedule()::before)
                .limit(timetable.upstream().isEmpty() ? 1 : Schedule.MOST_SLOTS / 100)
                .collect(Collectors.toCollection(TreeSet::new));
        Map<Instant, String> waits = timetable.waits(recent, (plan, slot) -> false);
        return recent.stream()
                .filter(slot -> !waits.containsKey(slot))
                .max(Comparator.naturalOrder())
                .or(() -> Optional.of(newest));
    }

    private String label() {
        return Run.label(request.subject(), request.instance());
    }

    private void tell(String message) {
        tell(message, listener::noted);
    }

    private void tell(String message, Consumer<String> hearer) {
        if (!message.equals(told)) {
            told = message;
            hearer.accept(label() + ": " + message);
        }
    }
}
