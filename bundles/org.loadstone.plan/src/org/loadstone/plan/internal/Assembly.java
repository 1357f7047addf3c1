package org.loadstone.plan.internal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.loadstone.model.SubjectArea;
import org.loadstone.model.Task;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.TableName;
import org.loadstone.plan.Flows;
import org.loadstone.plan.PlanMember;

/** Finds the tasks that a subject area needs. */
public final class Assembly {
    private final SubjectArea area;
    private final Flows flows;
    private final Map<TableName, List<PlanMember>> writers = new HashMap<>();
    private final Map<TableName, String> tables = new HashMap<>();
    private final Deque<TableName> open = new ArrayDeque<>();
    private final Map<ObjectRef, PlanMember> taken = new LinkedHashMap<>();

    private Assembly(SubjectArea area, Flows flows) {
        this.area = area;
        this.flows = flows;
    }

    /** @param candidates the container's active tasks, in name order */
    public static List<PlanMember> of(SubjectArea area, Flows flows, List<PlanMember> candidates) {
        return new Assembly(area, flows).assemble(candidates);
    }

    private List<PlanMember> assemble(List<PlanMember> candidates) {
        String areaName = "subject area " + area.getName();
        area.getFacts().forEach(fact -> need(Flows.identity(TableName.parse(fact)), "a fact of " + areaName));
        for (PlanMember candidate : candidates) {
            Task task = candidate.task();
            Optional<String> tag = task.getTags().stream()
                    .filter(name -> contains(area.getTags(), name))
                    .findFirst();
            if (contains(area.getExcludedTasks(), task.getName())) {
                continue;
            }
            if (contains(area.getTasks(), task.getName())) {
                take(candidate, "is named by " + areaName);
            } else if (area.isTaggedOnly()) {
                tag.ifPresent(name -> take(candidate, "has the tag " + name + ", which " + areaName + " takes"));
            } else if (task.getTags().isEmpty() || tag.isPresent()) {
                candidate
                        .tables()
                        .writes()
                        .keySet()
                        .forEach(table -> writers.computeIfAbsent(table, key -> new ArrayList<>())
                                .add(candidate));
            }
        }
        while (!open.isEmpty()) {
            TableName table = open.remove();
            flows.referenced(table).forEach(other -> need(other, "which " + table + " references"));
            flows.declared(table)
                    .filter(view -> view.getView() != null)
                    .map(flows::inputs)
                    .orElse(List.of())
                    .forEach(input -> need(input, "which the view " + table + " reads"));
            writers.getOrDefault(table, List.of())
                    .forEach(writer -> take(writer, "writes " + table + ", " + tables.get(table)));
        }
        return List.copyOf(taken.values());
    }

    private void need(TableName table, String why) {
        if (tables.putIfAbsent(table, why) == null) {
            open.add(table);
        }
    }

    private void take(PlanMember member, String why) {
        if (taken.putIfAbsent(member.ref(), member.because(why)) == null) {
            member.tables().reads().forEach(table -> need(table, "which " + member.name() + " reads"));
        }
    }

    private static boolean contains(List<String> names, String name) {
        return names.stream().anyMatch(other -> Names.same(other, name));
    }
}
