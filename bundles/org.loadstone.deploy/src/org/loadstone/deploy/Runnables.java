package org.loadstone.deploy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.eclipse.core.runtime.IProgressMonitor;
import org.loadstone.deploy.schema.Transition;
import org.loadstone.engine.CheckTasks;
import org.loadstone.model.Plan;
import org.loadstone.model.Task;
import org.loadstone.model.design.Document;
import org.loadstone.model.design.Kind;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Options;
import org.loadstone.model.design.Problem;
import org.loadstone.model.design.TableName;
import org.loadstone.plan.Flows;
import org.loadstone.plan.Planner;
import org.loadstone.plan.Validator;
import org.loadstone.workspace.Diagnostics;

/** The steps for a deployment's tasks and plans: each is checked, and its revision recorded as the deployed one. */
final class Runnables {
    private final Environment environment;
    private final Planner planner;
    private final Chosen selection;
    private final Map<ObjectRef, List<Problem>> unserved;
    private final Map<ObjectRef, Long> deployed;
    private final SharedDefinitions shared;
    private final RenamedRunnables renamed;
    private final Set<TableName> refusedTables = new HashSet<>();
    private final Set<TableName> changedTables = new HashSet<>();

    /** @param schema the deployment's other steps */
    Runnables(
            Environment environment,
            Planner planner,
            Chosen selection,
            Map<ObjectRef, List<Problem>> unserved,
            List<JobStep> schema) {
        this.environment = environment;
        this.planner = planner;
        this.selection = selection;
        this.unserved = unserved;
        deployed = environment.workspace().repository().deployments().revisions(environment.name());
        shared = new SharedDefinitions(environment, planner, deployed);
        renamed = new RenamedRunnables(environment, planner.design(), deployed);
        for (JobStep step : schema) {
            if (step.item().isRefused()
                    && step.item().part().isStored()
                    && step.item().state() != DeployItem.State.DELETED) {
                refusedTables.add(Flows.identity(TableName.parse(step.item().name())));
            }
            step.transition()
                    .filter(change -> change.rows() != Transition.Rows.UNTOUCHED)
                    .ifPresent(change -> changedTables.add(Flows.identity(change.name())));
        }
    }

    List<JobStep> steps() {
        List<JobStep> steps = new ArrayList<>();
        Set<ObjectRef> present = new HashSet<>();
        for (Document document : planner.design().documents()) {
            if (document.object() instanceof Task || document.object() instanceof Plan) {
                present.add(document.ref());
                if (selection.has(document.ref())) {
                    steps.add(step(document));
                }
            }
        }
        new TreeMap<>(deployed).forEach((ref, revision) -> {
            if (!present.contains(ref)
                    && (ref.kind() == Kind.TASK || ref.kind() == Kind.PLAN)
                    && (selection.has(ref) || renamed.isSucceeded(ref, steps))) {
                boolean stays = selection
                        .action(ref)
                        .filter(DeployItem.Action.NONE::equals)
                        .isPresent();
                DeployItem item =
                        item(ref, DeployItem.State.DELETED, stays ? DeployItem.Action.NONE : DeployItem.Action.DROP);
                steps.add(stays ? JobStep.idle(item) : JobStep.of(item, new JobStep.Pin(ref, revision, null)));
            }
        });
        steps.addAll(0, shared.steps(steps, selection));
        return settle(steps);
    }

    /** Each refusal may bring others. */
    private List<JobStep> settle(List<JobStep> steps) {
        List<JobStep> fewer = renamed.settle(shared.settle(steps));
        return SharedDefinitions.going(fewer).equals(SharedDefinitions.going(steps)) ? fewer : settle(fewer);
    }

    private JobStep step(Document document) {
        ObjectRef ref = document.ref();
        Long before = deployed.get(ref);
        DeployItem.State state = before == null
                ? DeployItem.State.NEW
                : environment.workspace().repository().revisions().areSame(before, document.revision())
                                && shared.changedFor(ref).isEmpty()
                        ? DeployItem.State.UNCHANGED
                        : DeployItem.State.CHANGED;
        DeployItem.Action usual = switch (state) {
            case NEW -> DeployItem.Action.CREATE;
            case CHANGED -> DeployItem.Action.REPLACE;
            default -> DeployItem.Action.NONE;
        };
        DeployItem.Action action = Options.isDeployable(environment.configuration(), ref)
                ? selection.action(ref).orElse(usual)
                : DeployItem.Action.NONE;
        if (action == DeployItem.Action.NONE || (action == DeployItem.Action.DROP && before == null)) {
            return JobStep.idle(item(ref, state, DeployItem.Action.NONE));
        }
        JobStep step = JobStep.of(
                item(ref, state, action),
                new JobStep.Pin(ref, before, action == DeployItem.Action.DROP ? null : document.revision()));
        return action == DeployItem.Action.DROP || document.object().isInactive()
                ? step
                : refusal(ref).map(step::refused).orElse(step);
    }

    private Optional<String> refusal(ObjectRef ref) {
        Validator validator = new Validator(planner);
        List<Problem> errors = Stream.concat(
                        validator.of(planner.design().require(ref)).stream(),
                        unserved.getOrDefault(ref, List.of()).stream())
                .filter(Problem::isError)
                .toList();
        if (!errors.isEmpty()) {
            return Optional.of(Diagnostics.list(Diagnostics.locate(environment.workspace(), planner.design(), errors)));
        }
        return ref.kind() != Kind.TASK || refusedTables.isEmpty()
                ? Optional.empty()
                : planner.memberOfAnyPlan(ref, null).tables().all().stream()
                        .filter(refusedTables::contains)
                        .findFirst()
                        .map(table -> "It uses " + table + ", which cannot be deployed.");
    }

    private static DeployItem item(ObjectRef ref, DeployItem.State state, DeployItem.Action action) {
        return DeployItem.of(
                ref.kind() == Kind.TASK ? DeployItem.Part.TASK : DeployItem.Part.PLAN,
                ref,
                Options.nameOf(ref),
                state,
                action,
                "");
    }

    /** Once the tables are there, has their databases check the tasks that are deployed, and those whose tables have changed. */
    List<JobStep> check(List<JobStep> steps, IProgressMonitor monitor) {
        List<ObjectRef> tasks = steps.stream()
                .filter(this::isDue)
                .map(step -> step.item().ref())
                .toList();
        // The check takes its database files in their order, which it could not while some are held here.
        environment.close();
        Map<ObjectRef, CheckTasks.Verdict> verdicts =
                new CheckTasks(environment.workspace()).run(planner, environment.configuration(), tasks, monitor);
        return settle(steps.stream()
                .map(step -> Optional.ofNullable(verdicts.get(step.item().ref()))
                        .map(verdict -> judged(step, verdict))
                        .orElse(step))
                .toList());
    }

    private boolean isDue(JobStep step) {
        DeployItem item = step.item();
        if (item.part() != DeployItem.Part.TASK
                || item.isRefused()
                || item.state() == DeployItem.State.DELETED
                || planner.design().require(item.ref()).document().object().isInactive()) {
            return false;
        }
        return step.pin()
                .map(pin -> pin.after() != null)
                .orElseGet(() -> item.state() == DeployItem.State.UNCHANGED
                        && !changedTables.isEmpty()
                        && Options.isDeployable(environment.configuration(), item.ref())
                        && selection.action(item.ref()).isEmpty()
                        && !Collections.disjoint(
                                changedTables,
                                planner.memberOfAnyPlan(item.ref(), null)
                                        .tables()
                                        .all())
                        && refusal(item.ref()).isEmpty());
    }

    private static JobStep judged(JobStep step, CheckTasks.Verdict verdict) {
        JobStep judged = verdict.refusal().map(step::refused).orElse(step);
        return judged.with(judged.item()
                .running(verdict.statements())
                .detailed(verdict.doubt().map(why -> DeployItem.UNCHECKED + why).orElse("")));
    }
}
