package org.loadstone.engine;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.loadstone.engine.changes.OwedLoads;
import org.loadstone.engine.load.ParameterValues;
import org.loadstone.model.design.Mode;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.plan.ExecutionPlan;
import org.loadstone.plan.Parameters;
import org.loadstone.plan.PlanMember;
import org.loadstone.plan.PlannedTask;
import org.loadstone.repository.Attempt;
import org.loadstone.repository.Committed;
import org.loadstone.repository.Repository;
import org.loadstone.repository.Run;
import org.loadstone.repository.Runs;
import org.loadstone.repository.Status;
import org.loadstone.sql.text.SqlSpot;

/** How far an unfinished run has come: which of its tasks a resume leaves alone, and which it must run again. */
final class Resumption {
    private final Runs runs;
    private final Run run;
    private final ExecutionPlan plan;
    private final CommitMarkers markers;
    private final OwedLoads owed;
    private final Map<ObjectRef, Attempt> latest = new HashMap<>();
    private final Map<ObjectRef, Run> apart = new HashMap<>();
    private final Map<ObjectRef, Committed> committed = new HashMap<>();

    /**
     * The markers decide, since the history is written later and may lag. It only speaks for a task that has moved to
     * another location since, that has no database to leave one in, that was run apart, or that an operator has marked.
     */
    Resumption(Repository repository, Run run, ExecutionPlan plan, ParameterValues values, Targets targets) {
        this.runs = repository.runs();
        owed = new OwedLoads(repository.dates(), run, plan);
        this.run = run;
        this.plan = plan;
        markers = new CommitMarkers(targets);
        Map<String, Committed> marked = markers.read(run);
        runs.attempts(run).forEach(attempt -> latest.put(attempt.task(), attempt));
        Map<Run, List<Attempt>> later = runs.partialSince(run).stream()
                .filter(partial -> partial.instance().equals(run.instance()))
                .collect(Collectors.toMap(partial -> partial, runs::attempts));
        for (PlannedTask task : plan.tasks()) {
            Attempt attempt = latest.get(task.ref());
            if (marked.containsKey(task.ref().key())) {
                committed.put(task.ref(), marked.get(task.ref().key()));
            } else if (attempt != null
                    && attempt.status() == Status.COMPLETED
                    && (attempt.revision() != task.member().revision()
                            || attempt.sql().isEmpty()
                            || !targets.takesMarker(task.member()))) {
                committed.put(task.ref(), attempt.work());
            } else if (task.waits().stream()
                    .allMatch(wait -> committed.containsKey(wait.task()) || wasPassed(wait.task()))) {
                doneApart(task, values, later).ifPresent(done -> {
                    committed.put(task.ref(), done.getValue().work());
                    apart.put(task.ref(), done.getKey());
                });
            }
        }
    }

    private boolean wasPassed(ObjectRef task) {
        return latest.containsKey(task) && latest.get(task).status() == Status.SKIPPED;
    }

    /** Trying a fix by running the one task must not make the resume load its rows again, if the task's SQL was the same. */
    private Optional<Map.Entry<Run, Attempt>> doneApart(
            PlannedTask task, ParameterValues values, Map<Run, List<Attempt>> later) {
        PlanMember member = task.member();
        Attempt own = latest.get(task.ref());
        Instant requeued = own != null && own.status() == Status.WAITING ? own.startedAt() : Instant.MIN;
        return later.entrySet().stream()
                .flatMap(partial -> partial.getValue().stream()
                        .filter(attempt -> attempt.status() == Status.COMPLETED
                                && attempt.task().equals(task.ref())
                                && attempt.revision() == member.revision()
                                && attempt.startedAt().isAfter(requeued))
                        .filter(attempt -> attempt.mode().equals(Optional.of(Mode.FULL)) || !owed.include(member))
                        .filter(attempt -> SqlSpot.of(
                                        member.task(), member.flows().scope())
                                .stream()
                                .map(spot -> spot.text().replace("${" + Parameters.RUN_ID + "}", "0"))
                                .allMatch(sql -> values.fill(sql, member, run)
                                        .equals(new ParameterValues(runs.parameters(partial.getKey()))
                                                .fill(sql, member, partial.getKey()))))
                        .map(attempt -> Map.entry(partial.getKey(), attempt)))
                .findFirst();
    }

    /** The tasks that have taken effect, with what they did. */
    Map<ObjectRef, Committed> committed() {
        return Collections.unmodifiableMap(committed);
    }

    /**
     * The tasks that a resume leaves alone. A skip or a tolerated failure stands once a later task has committed on the
     * strength of it, and is otherwise decided anew.
     */
    Map<ObjectRef, Outcome> settled() {
        Map<ObjectRef, Outcome> settled = new HashMap<>();
        Set<ObjectRef> builtOn = new HashSet<>();
        for (int i = plan.tasks().size() - 1; i >= 0; i--) {
            PlannedTask task = plan.tasks().get(i);
            Status status =
                    latest.containsKey(task.ref()) ? latest.get(task.ref()).status() : Status.WAITING;
            if (committed.containsKey(task.ref())) {
                settled.put(task.ref(), Outcome.COMPLETED);
            } else if (builtOn.contains(task.ref()) && status == Status.SKIPPED) {
                settled.put(task.ref(), Outcome.PASSED);
            } else if (builtOn.contains(task.ref())
                    && status == Status.FAILED
                    && task.task().isContinueOnError()) {
                settled.put(task.ref(), Outcome.TOLERATED);
            }
            if (settled.containsKey(task.ref())) {
                task.waits().forEach(wait -> builtOn.add(wait.task()));
            }
        }
        return settled;
    }

    /** Makes the next resume run the tasks, and records why. The history is only written if their markers are gone. */
    void requeue(Map<PlanMember, UnaryOperator<Attempt>> tasks) {
        if (!tasks.isEmpty()) {
            markers.remove(run, tasks.keySet().stream().map(PlanMember::ref).toList());
            tasks.keySet().forEach(task -> committed.remove(task.ref()));
            record(tasks);
        }
    }

    /** Adds an entry to the history of each task. */
    void record(Map<PlanMember, UnaryOperator<Attempt>> entries) {
        List<Attempt> added = new ArrayList<>();
        int ordinal = latest.values().stream().mapToInt(Attempt::ordinal).max().orElse(-1);
        for (Map.Entry<PlanMember, UnaryOperator<Attempt>> entry : entries.entrySet()) {
            PlanMember task = entry.getKey();
            added.add(entry.getValue().apply(Attempt.started(run.id(), ++ordinal, task.ref(), task.revision())));
        }
        runs.record(added, List.of());
        added.forEach(attempt -> latest.put(attempt.task(), attempt));
    }

    /** A moment after which another run may have undone what the task wrote. */
    Instant since(ObjectRef task) {
        // A run that is not an instance has its tables to itself until it ends.
        if (apart.containsKey(task) && run.instance().isEmpty()) {
            return apart.get(task).endedAt().orElse(run.startedAt());
        }
        return latest.containsKey(task) ? latest.get(task).startedAt() : run.startedAt();
    }
}
