package org.loadstone.plan;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.loadstone.model.Configuration;
import org.loadstone.model.DesignObject;
import org.loadstone.model.Plan;
import org.loadstone.model.PlanInstance;
import org.loadstone.model.SubjectArea;
import org.loadstone.model.Task;
import org.loadstone.model.TaskGroup;
import org.loadstone.model.design.Design;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Phases;
import org.loadstone.model.design.Scope;
import org.loadstone.model.design.Suggestions;
import org.loadstone.model.design.Tables;
import org.loadstone.plan.internal.Admission;
import org.loadstone.plan.internal.Assembly;
import org.loadstone.plan.internal.TaskOrder;
import org.loadstone.plan.internal.rules.GroupRules;
import org.loadstone.plan.internal.rules.InstanceRules;
import org.loadstone.plan.internal.rules.MemberRules;
import org.loadstone.plan.internal.rules.Report;
import org.loadstone.sql.analysis.AnalysisCache;
import org.loadstone.sql.analysis.ColumnCache;
import org.loadstone.sql.connect.Connections;
import org.loadstone.sql.dialect.Dialects;

/** Derives plans from one design. A pure function of it, so nothing that it gives is ever stale. */
public final class Planner {
    private final Design design;
    private final AnalysisCache analysis;
    private final Dialects dialects;
    private final Map<Set<Scope>, ChangeFlow> changeFlows = new ConcurrentHashMap<>();
    private final PlanInstance instance;

    public Planner(Design design, AnalysisCache analysis, Dialects dialects) {
        this(design, analysis, dialects, null);
    }

    private Planner(Design design, AnalysisCache analysis, Dialects dialects, PlanInstance instance) {
        this.dialects = dialects;
        this.instance = instance;
        this.design = design;
        this.analysis = analysis;
    }

    /** One that gives the tasks the parameters of an execution instance. With null for the name, this one. */
    public Planner forInstance(ObjectRef subject, String name) {
        if (name == null) {
            return this;
        }
        List<PlanInstance> instances = instances(subject);
        List<String> names = instances.stream().map(PlanInstance::getName).toList();
        return new Planner(
                design,
                analysis,
                dialects,
                instances.stream()
                        .filter(found -> Names.same(found.getName(), name))
                        .findFirst()
                        .orElseThrow(() -> new LoadstoneException(subject + " has no instance '" + name + "'. "
                                + Suggestions.didYouMean(
                                        name,
                                        names,
                                        names.isEmpty()
                                                ? "A plan declares one with: instance NAME { parameter ... }"
                                                : "It has " + String.join(", ", names) + "."))));
    }

    /** The active execution instances of a plan; none for anything else. */
    public List<PlanInstance> instances(ObjectRef subject) {
        return design.require(subject).document().object() instanceof Plan plan
                ? Tables.active(plan.getInstances())
                : List.of();
    }

    public Design design() {
        return design;
    }

    public ColumnCache columnCache() {
        return analysis.columns();
    }

    public Flows flows(Scope scope) {
        return new Flows(design, scope, analysis);
    }

    /**
     * Assembles and orders a plan, a subject area, a group or a single task.
     *
     * @param configuration null to leave its overrides out
     */
    public ExecutionPlan plan(ObjectRef subject, Configuration configuration) {
        Scope.Member found = design.require(subject);
        DesignObject object = found.document().object();
        Scope scope = design.scope(found.ref().container()).orElseThrow();
        if (object instanceof Plan || object instanceof SubjectArea) {
            return order(found, Admission.of(allowed -> assemble(found, configuration, allowed)));
        }
        if (object instanceof TaskGroup group) {
            return order(
                    found,
                    PlannedGroup.tasks(group, scope).stream()
                            .map(task -> member(flows(scope), task, null, configuration)
                                    .because("is named by the group"))
                            .toList());
        }
        if (object instanceof Task task) {
            return order(
                    found,
                    List.of(member(flows(scope), task, null, configuration).because("was asked for")));
        }
        throw new LoadstoneException(found.ref() + " has no tasks. Name a plan, a subject area, a group or a task.");
    }

    /** A task with the parameters of the first plan that declares any that it lacks, for looking at it on its own. */
    public PlanMember memberOfAnyPlan(ObjectRef ref, Configuration configuration) {
        PlanMember alone = plan(ref, configuration).tasks().get(0).member();
        Plan plan = alone.parameters().used().stream()
                .filter(name -> alone.parameters().find(name).isEmpty())
                .flatMap(name -> Parameters.inAnyPlan(design, name).stream())
                .map(parameter -> (Plan) parameter.eContainer())
                .findFirst()
                .orElse(null);
        return member(alone.flows(), alone.task(), plan, configuration);
    }

    /** How changes move among all the tasks of some containers, whatever plans they are in. */
    public ChangeFlow changeFlow(Set<Scope> scopes) {
        return changeFlows.computeIfAbsent(
                scopes,
                key -> new ChangeFlow(
                        scopes.stream().noneMatch(ChangeFlow::mayStartIn)
                                ? List.of()
                                : scopes.stream()
                                        .sorted(Comparator.comparing(Scope::name))
                                        .flatMap(scope -> candidates(scope, null, null, task -> true).stream())
                                        .toList()));
    }

    public ChangeFlow changeFlow(ExecutionPlan plan) {
        return changeFlow(
                plan.tasks().stream().map(task -> task.member().flows().scope()).collect(Collectors.toSet()));
    }

    /** Orders the given tasks for the subject, leaving out those that are gone or inactive. */
    public ExecutionPlan plan(ObjectRef subject, List<ObjectRef> tasks, Configuration configuration) {
        Scope.Member found = design.require(subject);
        Plan plan = found.document().object() instanceof Plan whole ? whole : null;
        List<PlanMember> members = new ArrayList<>();
        for (ObjectRef ref : tasks) {
            design.scope(ref.container())
                    .ifPresent(scope -> scope.find(Task.class, ref.name())
                            .filter(task -> !task.isInactive())
                            .ifPresent(task -> members.add(member(flows(scope), task, plan, configuration)
                                    .because("is part of this run"))));
        }
        return order(found, members);
    }

    /** The tasks that {@code only with} keeps out of a plan, each with a phrase that says why. */
    public List<PlanMember> leftOut(ExecutionPlan plan, Configuration configuration) {
        List<PlanMember> members =
                plan.tasks().stream().map(PlannedTask::member).toList();
        Set<ObjectRef> present = members.stream().map(PlanMember::ref).collect(Collectors.toSet());
        return assemble(design.require(plan.subject()), configuration, task -> true).stream()
                .filter(member -> !present.contains(member.ref())
                        && !Admission.missing(member, members).isEmpty())
                .map(member -> member.because("is left out, since no task of the plan uses "
                        + String.join(" or ", Admission.missing(member, members))))
                .toList();
    }

    private Collection<PlanMember> assemble(
            Scope.Member subject, Configuration configuration, Predicate<Task> allowed) {
        if (subject.document().object() instanceof SubjectArea area) {
            Scope scope = design.scope(subject.ref().container()).orElseThrow();
            return Assembly.of(area, flows(scope), candidates(scope, null, configuration, allowed));
        }
        return subject.document().object() instanceof Plan plan ? members(plan, configuration, allowed) : List.of();
    }

    private Collection<PlanMember> members(Plan plan, Configuration configuration, Predicate<Task> allowed) {
        Map<ObjectRef, PlanMember> members = new LinkedHashMap<>();
        Map<Scope, List<PlanMember>> candidates = new HashMap<>();
        for (String name : plan.getSubjectAreas()) {
            List<String> parts = Names.split(name);
            design.scope(parts.get(0))
                    .ifPresent(scope -> scope.find(SubjectArea.class, parts.get(1))
                            .filter(area -> !area.isInactive())
                            .map(area -> Assembly.of(
                                    area,
                                    flows(scope),
                                    candidates.computeIfAbsent(
                                            scope, key -> candidates(key, plan, configuration, allowed))))
                            .ifPresent(assembled ->
                                    assembled.forEach(member -> members.putIfAbsent(member.ref(), member))));
        }
        for (String name : Stream.of(plan.getPrecedingTasks(), plan.getFollowingTasks(), plan.getTasks())
                .flatMap(List::stream)
                .toList()) {
            List<String> parts = Names.split(name);
            String reason = plan.getPrecedingTasks().contains(name)
                    ? "precedes the plan's other tasks"
                    : plan.getFollowingTasks().contains(name)
                            ? "follows the plan's other tasks"
                            : "is named by the plan, as " + name;
            design.scope(parts.get(0)).ifPresent(scope -> {
                List<Task> named = parts.get(1).equals("*")
                        ? scope.all(Task.class)
                        : scope.find(Task.class, parts.get(1)).stream().toList();
                for (Task task : Tables.active(named).stream().filter(allowed).toList()) {
                    members.computeIfAbsent(
                            scope.ref(task),
                            ref -> member(flows(scope), task, plan, configuration)
                                    .because(reason));
                }
            });
        }
        return members.values();
    }

    private List<PlanMember> candidates(Scope scope, Plan plan, Configuration configuration, Predicate<Task> allowed) {
        return Tables.active(scope.all(Task.class)).stream()
                .filter(allowed)
                .map(task -> member(flows(scope), task, plan, configuration))
                .toList();
    }

    private PlanMember member(Flows flows, Task task, Plan plan, Configuration configuration) {
        Parameters parameters = new Parameters(design, flows.scope(), task, plan, configuration).forInstance(instance);
        return new PlanMember(flows.scope().ref(task), flows, task, parameters, flows.of(task, parameters), "");
    }

    private ExecutionPlan order(Scope.Member subject, Collection<PlanMember> members) {
        DesignObject object = subject.document().object();
        TaskOrder order = new TaskOrder(members, Phases.inOrder(design), object instanceof Plan whole ? whole : null);
        Report report = new Report(design, subject);
        order.errors().forEach(message -> report.error(object, null, message));
        List<PlanMember> ordered =
                order.tasks().stream().map(PlannedTask::member).toList();
        MemberRules.check(members, object, report);
        if (object instanceof Plan whole) {
            InstanceRules.check(whole, ordered, report);
        }
        GroupRules.check(ordered, object, report);

        return new ExecutionPlan(
                subject.ref(),
                object instanceof Plan plan ? Schedule.zoneOf(plan) : Connections.UTC,
                order.tasks(),
                report.problems());
    }

    public Dialects dialects() {
        return dialects;
    }
}
