package org.loadstone.deploy;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.loadstone.deploy.schema.Deployed;
import org.loadstone.deploy.schema.Transition;
import org.loadstone.model.Task;
import org.loadstone.model.design.Design;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Options;
import org.loadstone.model.design.Problem;
import org.loadstone.model.design.TableName;
import org.loadstone.plan.Flows;
import org.loadstone.plan.Planner;
import org.loadstone.plan.TaskTables;
import org.loadstone.plan.Validator;
import org.loadstone.repository.DeployJob;
import org.loadstone.workspace.Diagnostics;

/** Finds all that a deployment would do. It changes nothing. */
final class Planning {
    private final Environment environment;
    private final Design design;
    private final Chosen selection;
    private final Map<ObjectRef, List<Problem>> unserved;
    private final Declarations declarations;
    private final List<Wanted> captured;
    private final boolean checksRows;
    private final List<LocationScript> scripts = new ArrayList<>();
    private final List<JobStep> others = new ArrayList<>();
    private final List<String> consents = new ArrayList<>();
    private final List<DeployItem> indexes = new ArrayList<>();
    private final Runnables runnables;

    /** @param checksRows false for a status, which lists indexes too and reads no table's rows */
    Planning(Environment environment, Design design, DeployDesign.Request request, boolean checksRows) {
        this.environment = environment;
        this.design = design;
        this.checksRows = checksRows;
        Planner planner = environment.workspace().planner(design);
        Diagnostics.refuse(
                "Nothing can be deployed, because the configuration has errors:",
                Diagnostics.locate(
                        environment.workspace(),
                        design,
                        new Validator(planner)
                                .blocking(List.of(design.topLevel().ref(environment.configuration())))));
        selection = new Chosen(planner, request);
        unserved = new Validator(planner).unserved(environment.configuration());
        declarations = new Declarations(planner, selection, unserved);
        captured = CapturedTables.all(design, environment.configuration());
        Map<String, List<Wanted>> wanted = declarations.byLocation();
        Set<String> locations = new TreeSet<>(selection.locationsOfDeleted(environment.knownLocations()));
        wanted.values().stream()
                .flatMap(List::stream)
                .filter(declarations::isSelected)
                .forEach(next -> locations.add(next.name().location()));
        captured.stream()
                .filter(this::isSelected)
                .forEach(next -> locations.add(next.name().location()));
        Set<String> homes = homesOfTasks();
        locations.addAll(homes);
        environment.hold(locations);
        locations.forEach(location -> plan(location, wanted.getOrDefault(location, List.of())));
        scripts.stream().filter(script -> homes.contains(script.location())).forEach(LocationScript::enterSchema);
        runnables = new Runnables(
                environment,
                planner,
                selection,
                unserved,
                Stream.concat(scripts.stream().flatMap(script -> script.steps().stream()), others.stream())
                        .toList());
        others.addAll(runnables.steps());
        selection.requireKnown();
    }

    /** The locations in whose schema a task will keep its records, even if no table is declared there. */
    private Set<String> homesOfTasks() {
        return design.documents().stream()
                .filter(document -> document.object() instanceof Task
                        && selection.has(document.ref())
                        && !unserved.containsKey(document.ref()))
                .flatMap(document -> TaskTables.location((Task) document.object()).stream())
                .filter(location -> environment.configuration().getBindings().stream()
                        .anyMatch(
                                binding -> binding.getSchema() != null && Names.same(binding.getLocation(), location)))
                .collect(Collectors.toSet());
    }

    private boolean isSelected(Wanted image) {
        return selection.has(TableName.parse(image.object().getName()));
    }

    private void plan(String location, List<Wanted> wanted) {
        Optional<String> unfit = environment.unfit(location);
        if (unfit.isPresent()) {
            refuseAll(location, wanted, step -> step.refused(unfit.get()));
            return;
        }
        try {
            environment.live(location);
        } catch (LoadstoneException unreachable) {
            refuseAll(location, wanted, step -> step.blocking(unreachable.getMessage()));
            return;
        }
        SchemaSteps schema =
                new SchemaSteps(environment, design, declarations, selection, location, wanted, checksRows);
        List<JobStep> steps = new ArrayList<>(schema.steps());
        indexes.addAll(checksRows ? List.of() : schema.indexes(steps));
        steps.addAll(images(location, steps));
        scripts.add(new LocationScript(environment.live(location), environment.owner(location), steps));
    }

    private void refuseAll(String location, List<Wanted> wanted, UnaryOperator<JobStep> refusal) {
        BiConsumer<Wanted, DeployItem.Part> refuse = (next, part) -> {
            if (Options.isDeployable(environment.configuration(), next.ref())) {
                others.add(refusal.apply(JobStep.idle(DeployItem.of(
                        part, next.ref(), next.name(), DeployItem.State.UNKNOWN, DeployItem.Action.NONE, ""))));
            }
        };
        wanted.stream().filter(declarations::isSelected).forEach(next -> refuse.accept(next, next.part()));
        captured.stream()
                .filter(next -> next.name().location().equals(location) && isSelected(next))
                .forEach(next -> refuse.accept(next, DeployItem.Part.IMAGE));
    }

    private List<JobStep> images(String location, List<JobStep> tables) {
        ImageSteps images = new ImageSteps(environment.live(location), environment.owner(location), consents);
        List<Wanted> here = captured.stream()
                .filter(next -> next.name().location().equals(location))
                .toList();
        Set<ObjectRef> held = new HashSet<>();
        tables.stream()
                .filter(step -> step.item().isRefused())
                .forEach(step -> held.add(step.item().ref()));
        Predicate<ObjectRef> isFree = ref -> !held.contains(ref)
                && Options.isDeployable(environment.configuration(), ref)
                && selection.action(ref).filter(DeployItem.Action.NONE::equals).isEmpty();
        List<JobStep> steps = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (Wanted next : here.stream().filter(this::isSelected).toList()) {
            Optional<String> errors = isFree.test(next.ref())
                    ? declarations.errors(next.ref(), environment.workspace())
                    : Optional.empty();
            if (errors.isPresent()) {
                held.add(next.ref());
                steps.add(JobStep.idle(DeployItem.of(
                                DeployItem.Part.IMAGE,
                                next.ref(),
                                next.name(),
                                DeployItem.State.NEW,
                                DeployItem.Action.NONE,
                                ""))
                        .refused(errors.get()));
            } else if (isFree.test(next.ref()) && seen.add(images.image(next).name())) {
                steps.add(images.step(
                        next,
                        LocationScript.transitions(tables).stream()
                                .filter(change -> change.rows() != Transition.Rows.UNTOUCHED
                                        && Flows.identity(change.name()).equals(Flows.identity(next.name())))
                                .reduce((dropped, arriving) -> arriving)));
            }
        }
        Set<ObjectRef> moved = LocationScript.transitions(tables).stream()
                .map(Transition::recordBefore)
                .filter(Objects::nonNull)
                .map(Deployed::ref)
                .collect(Collectors.toSet());
        steps.addAll(
                0,
                images.retire(
                        here,
                        ref -> isFree.test(ref)
                                && (moved.contains(ref)
                                        || selection.has(ref)
                                        || selection.has(TableName.parse(ref.name())))));
        return steps;
    }

    JobRun job() {
        return new JobRun(environment, DeployJob.Type.DEPLOY, scripts, others, consents);
    }

    List<DeployItem> indexes() {
        return indexes;
    }

    Runnables runnables() {
        return runnables;
    }
}
