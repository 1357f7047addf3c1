package org.loadstone.plan;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.loadstone.model.Configuration;
import org.loadstone.model.Container;
import org.loadstone.model.DesignObject;
import org.loadstone.model.Heuristic;
import org.loadstone.model.NamedAction;
import org.loadstone.model.Parameter;
import org.loadstone.model.Phase;
import org.loadstone.model.Plan;
import org.loadstone.model.Publication;
import org.loadstone.model.Sequence;
import org.loadstone.model.SubMapping;
import org.loadstone.model.SubjectArea;
import org.loadstone.model.Table;
import org.loadstone.model.Task;
import org.loadstone.model.TaskGroup;
import org.loadstone.model.design.Actions;
import org.loadstone.model.design.Design;
import org.loadstone.model.design.Kind;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Ownership;
import org.loadstone.model.design.Place;
import org.loadstone.model.design.Problem;
import org.loadstone.model.design.Scope;
import org.loadstone.plan.internal.rules.ActionRules;
import org.loadstone.plan.internal.rules.CaptureRules;
import org.loadstone.plan.internal.rules.ChangeRules;
import org.loadstone.plan.internal.rules.EnvironmentRules;
import org.loadstone.plan.internal.rules.GroupRules;
import org.loadstone.plan.internal.rules.HeuristicRules;
import org.loadstone.plan.internal.rules.MappingRules;
import org.loadstone.plan.internal.rules.OptionRules;
import org.loadstone.plan.internal.rules.ParameterRules;
import org.loadstone.plan.internal.rules.PlanChangeRules;
import org.loadstone.plan.internal.rules.PlanRules;
import org.loadstone.plan.internal.rules.PublicationRules;
import org.loadstone.plan.internal.rules.Report;
import org.loadstone.plan.internal.rules.ScheduleRules;
import org.loadstone.plan.internal.rules.SchemaRules;
import org.loadstone.plan.internal.rules.TableRules;
import org.loadstone.plan.internal.rules.TaskRules;

/** Finds what is wrong with a design, and what that keeps from being deployed or run. */
public final class Validator {
    private final Planner planner;
    private final Design design;

    public Validator(Planner planner) {
        this.planner = planner;
        this.design = planner.design();
    }

    /** Each problem once, though containers that extend another share its problems. */
    public List<Problem> all() {
        Map<String, Problem> distinct = new LinkedHashMap<>();
        List<Scope.Member> members = new ArrayList<>(design.members());
        // A plan repeats the problems of its subject areas, and a reference those of its original.
        members.sort(Comparator.comparing(member -> member.ownership() == Ownership.REFERENCE));
        for (Scope.Member member : members) {
            for (Problem problem : of(member)) {
                boolean ofOrder = problem.place().feature() == null
                        && List.of(Kind.PLAN, Kind.SUBJECT_AREA, Kind.GROUP)
                                .contains(member.ref().kind())
                        && problem.isError();
                distinct.putIfAbsent((ofOrder ? "" : problem.place().toString()) + problem.message(), problem);
            }
        }
        return List.copyOf(distinct.values());
    }

    /** As {@link #all}, without the warnings. */
    public List<Problem> errors() {
        return all().stream().filter(Problem::isError).toList();
    }

    /** One object's problems. */
    public List<Problem> of(Scope.Member member) {
        List<Problem> problems = new ArrayList<>(own(member));
        DesignObject object = member.document().object();
        if (!object.isInactive() && (object instanceof Plan || object instanceof SubjectArea)) {
            ExecutionPlan plan = planner.plan(member.ref(), null);
            problems.addAll(plan.problems());
            if (plan.tasks().isEmpty() && problems.isEmpty()) {
                problems.add(new Problem(
                        Problem.Severity.WARNING,
                        member.ref(),
                        Place.of(member.document(), object, null, 0),
                        "It has no tasks. "
                                + (object instanceof Plan
                                        ? "Add 'subject areas' or 'tasks'."
                                        : "Name facts that some task writes.")));
            }
        }
        if (!object.isInactive() && object instanceof TaskGroup) {
            problems.addAll(planner.plan(member.ref(), null).problems());
        }
        return problems;
    }

    /** The errors that keep a plan from running in a configuration. */
    public List<Problem> blocking(ExecutionPlan plan, Configuration configuration) {
        Set<ObjectRef> involved = new LinkedHashSet<>(List.of(plan.subject()));
        if (configuration != null) {
            involved.add(design.topLevel().ref(configuration));
        }
        if (design.require(plan.subject()).document().object() instanceof Plan whole) {
            for (String area : whole.getSubjectAreas()) {
                List<String> parts = Names.split(area);
                involved.add(new ObjectRef(Kind.SUBJECT_AREA, parts.get(0), parts.get(1)));
            }
        }
        plan.groups().forEach(group -> involved.add(group.ref()));
        for (PlannedTask task : plan.tasks()) {
            PlanMember member = task.member();
            involved.add(member.ref());
            involved.add(ObjectRef.topLevel(Kind.CONTAINER, member.ref().container()));
            member.tables()
                    .all()
                    .forEach(table -> member.flows()
                            .declared(table)
                            .ifPresent(
                                    found -> involved.add(member.flows().scope().ref(found))));
            Scope scope = member.flows().scope();
            Stream.of(
                            Actions.named(member.task(), Actions.OF_TASK, scope),
                            Actions.ofTargets(member.task(), scope),
                            member.heuristic().stream().toList())
                    .flatMap(List::stream)
                    .forEach(named -> involved.add(design.documentOf(named).ref()));
            for (String name : member.parameters().used()) {
                member.parameters()
                        .find(name)
                        .map(design::documentOf)
                        .filter(document -> document.object() instanceof Parameter)
                        .ifPresent(document -> involved.add(document.ref()));
            }
        }
        List<Problem> errors = new ArrayList<>(blocking(involved));
        plan.problems().stream().filter(Problem::isError).forEach(errors::add);
        return errors;
    }

    /** The errors of the objects themselves, whatever plans they are in. */
    public List<Problem> blocking(Collection<ObjectRef> objects) {
        List<Problem> errors = new ArrayList<>();
        for (ObjectRef ref : objects) {
            design.member(ref)
                    .ifPresent(member ->
                            own(member).stream().filter(Problem::isError).forEach(errors::add));
        }
        errors.removeIf(error ->
                error.unserved().filter(other -> !isAmong(other, objects)).isPresent());
        return errors;
    }

    private boolean isAmong(ObjectRef document, Collection<ObjectRef> objects) {
        return objects.stream()
                .flatMap(ref -> design.member(ref).stream())
                .anyMatch(member -> member.document().ref().equals(document));
    }

    /** The errors of a configuration that each hold up one document, by that document. */
    public Map<ObjectRef, List<Problem>> unserved(Configuration configuration) {
        return own(design.require(design.topLevel().ref(configuration))).stream()
                .filter(problem -> problem.unserved().isPresent())
                .collect(Collectors.groupingBy(problem -> problem.unserved().orElseThrow()));
    }

    private List<Problem> own(Scope.Member member) {
        Report report = new Report(design, member);
        DesignObject object = member.document().object();
        Flows flows = planner.flows(design.scope(member.ref().container()).orElseThrow());
        if (object.isInactive()) {
            return List.of();
        } else if (object instanceof Table table) {
            new TableRules(flows, report).check(table);
            CaptureRules.check(table, report);
        } else if (object instanceof Task task) {
            new TaskRules(flows, report).check(task);
            if (report.problems().stream().noneMatch(Problem::isError)) {
                ChangeRules.check(task, flows, planner.changeFlow(Set.of(flows.scope())), report);
            }
        } else if (object instanceof NamedAction action) {
            ActionRules.check(action, planner.dialects(), report);
        } else if (object instanceof Heuristic heuristic) {
            HeuristicRules.check(heuristic, report);
        } else if (object instanceof SubMapping mapping) {
            MappingRules.check(mapping, flows, report);
        } else if (object instanceof TaskGroup group) {
            GroupRules.check(group, flows.scope(), report);
        } else if (object instanceof SubjectArea area) {
            PlanRules.check(area, flows, report);
        } else if (object instanceof Plan plan) {
            PlanRules.check(plan, report);
            ScheduleRules.check(plan, report);
            PlanChangeRules.check(plan, planner, report);
        } else {
            checkSetting(object, report);
        }
        return report.problems();
    }

    private void checkSetting(DesignObject object, Report report) {
        if (object instanceof Publication publication) {
            PublicationRules.check(publication, report);
        } else if (object instanceof Parameter parameter) {
            ParameterRules.check(List.of(parameter), report);
        } else if (object instanceof Configuration configuration) {
            EnvironmentRules.check(configuration, planner.dialects(), report);
            OptionRules.check(configuration, planner, report);
        } else if (object instanceof Sequence sequence) {
            SchemaRules.check(sequence, report);
        } else if (object instanceof Container container) {
            EnvironmentRules.check(container, report);
        } else if (object instanceof Phase phase) {
            EnvironmentRules.check(phase, report);
        }
    }
}
