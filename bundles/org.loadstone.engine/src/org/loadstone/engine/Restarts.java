package org.loadstone.engine;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.loadstone.model.Configuration;
import org.loadstone.model.design.Design;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Options;
import org.loadstone.model.design.TableName;
import org.loadstone.plan.ChangeFlow;
import org.loadstone.plan.ExecutionPlan;
import org.loadstone.plan.PlanMember;
import org.loadstone.plan.PlannedGroup;
import org.loadstone.plan.PlannedTask;
import org.loadstone.plan.Reruns;
import org.loadstone.repository.Attempt;
import org.loadstone.repository.Committed;
import org.loadstone.repository.Run;
import org.loadstone.repository.Status;
import org.loadstone.workspace.Workspace;

/** Finds the committed tasks that a resume must run again all the same. */
final class Restarts {
    private final ExecutionPlan plan;
    private final Resumption resumption;
    private final ChangeFlow flow;
    private final boolean instance;
    private final Map<ObjectRef, Outcome> settled;
    private final Map<ObjectRef, String> reasons = new HashMap<>();

    /** @throws LoadstoneException if that would double rows */
    Restarts(Workspace workspace, Design design, Run run, ExecutionPlan plan, Resumption resumption) {
        this.plan = plan;
        this.resumption = resumption;
        flow = workspace.planner(design).changeFlow(plan);
        instance = run.instance().isPresent();
        settled = resumption.settled();
        Refills refills = new Refills(workspace, design, run);
        List<PlannedGroup> groups = plan.groups();
        int before;
        do {
            before = settled.size();
            groups.stream().filter(group -> group.group().isRestartAll()).forEach(this::restart);
            plan.tasks().forEach(task -> restage(task, refills));
            design.topLevel()
                    .find(Configuration.class, run.configuration())
                    .ifPresent(configuration -> plan.tasks().forEach(task -> refill(task.member(), configuration)));
            plan.tasks().forEach(this::repeatHandler);
        } while (settled.size() < before);
        Reruns.doublings(plan.tasks().stream()
                        .map(PlannedTask::member)
                        .filter(task -> !settled.containsKey(task.ref()))
                        .toList())
                .stream()
                .filter(doubling ->
                        resumption.committed().containsKey(doubling.task().ref()))
                .findFirst()
                .ifPresent(doubling -> {
                    throw new LoadstoneException("Run " + run.id() + " cannot be resumed as it is. "
                            + reasons.get(doubling.task().ref()) + " But " + doubling.sentence()
                            + ". Remove those rows and use 'loadstone runs requeue', or abandon the run with --fresh.");
                });
    }

    private void restart(PlannedGroup group) {
        if (group.members().stream().anyMatch(member -> !settled.containsKey(member.ref()))) {
            again(
                    group.members().stream().map(PlanMember::ref).toList(),
                    "Group " + group.name() + " restarts as a whole.");
        }
    }

    /** What an unfinished task finds in a staging table, or in one that instances take in turn, must be what this run put there. */
    private void restage(PlannedTask task, Refills refills) {
        PlanMember member = task.member();
        for (TableName table : member.tables().writes().keySet()) {
            if (settled.get(task.ref()) == Outcome.COMPLETED
                    && member.replaces(table)
                    && (instance || member.isStaging(table) || flow.holdsChanges(table))
                    && plan.tasks().stream()
                            .anyMatch(other -> !settled.containsKey(other.ref())
                                    && other.member().tables().all().contains(table)
                                    && !other.member().replaces(table))) {
                refills.since(resumption.since(task.ref()), member, table)
                        .ifPresent(other -> again(
                                List.of(task.ref()),
                                "Run " + other.id() + " may have replaced " + table
                                        + " since, so it is filled again."));
            }
        }
    }

    /** What stopped the run may have been a crash of the database, which keeps the task's marker but not such rows. */
    private void refill(PlanMember task, Configuration configuration) {
        for (TableName table : task.tables().writes().keySet()) {
            if (settled.get(task.ref()) == Outcome.COMPLETED
                    && task.replaces(table)
                    && Options.isUnlogged(configuration, table)) {
                again(List.of(task.ref()), table + " is unlogged and may have been emptied, so it is filled again.");
            }
        }
    }

    private void repeatHandler(PlannedTask task) {
        if (task.task().isRepeatable()) {
            task.waits().stream()
                    .filter(wait -> wait.outlivesFailure() && !settled.containsKey(wait.task()))
                    .findFirst()
                    .ifPresent(wait -> again(
                            List.of(task.ref()),
                            "It is repeatable, and " + wait.task().name() + " runs again."));
        }
    }

    private void again(List<ObjectRef> tasks, String reason) {
        for (PlanMember task : Reruns.withLaterWriters(plan, tasks)) {
            if (settled.remove(task.ref()) != null) {
                reasons.put(task.ref(), reason);
            }
        }
    }

    /** The tasks that the resume leaves alone. */
    Map<ObjectRef, Outcome> settled() {
        return settled;
    }

    /** The completed ones among them, with what they did. */
    Map<ObjectRef, Committed> committed() {
        Map<ObjectRef, Committed> committed = new HashMap<>(resumption.committed());
        committed.keySet().retainAll(settled.keySet());
        return committed;
    }

    /** The others among them. */
    Set<ObjectRef> passed() {
        return settled.keySet().stream()
                .filter(task -> settled.get(task) != Outcome.COMPLETED)
                .collect(Collectors.toSet());
    }

    void apply() {
        Map<PlanMember, UnaryOperator<Attempt>> entries = new LinkedHashMap<>();
        plan.tasks().stream()
                .filter(task -> reasons.containsKey(task.ref()))
                .forEach(task -> entries.put(
                        task.member(), entry -> entry.ended(Status.WAITING, 0, reasons.get(task.ref()), "")));
        resumption.requeue(entries);
    }
}
