package org.loadstone.plan.lineage;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ForkJoinTask;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.loadstone.model.Column;
import org.loadstone.model.Table;
import org.loadstone.model.design.Design;
import org.loadstone.model.design.Document;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.Scope;
import org.loadstone.model.design.TableName;
import org.loadstone.model.design.Tables;
import org.loadstone.model.design.Wording;
import org.loadstone.sql.analysis.Role;

/** What a change reaches downstream, as lines for people: one a table. */
public final class Impact {
    private static final int MOST_LINES = 50;

    private final Lineage lineage;
    private final Map<LineageNode, Role> touched = new HashMap<>();

    private Impact(Lineage lineage) {
        this.lineage = lineage;
    }

    /** What rests on a column, a table, or the work of a task. @param column null for the whole object */
    public static List<String> of(Lineage lineage, Scope.Member member, String column) {
        Impact impact = new Impact(lineage);
        if (member.document().object() instanceof Table table) {
            LineageNode whole = LineageNode.of(TableName.of(table));
            if (column == null) {
                lineage.edges(whole, Direction.DOWNSTREAM).forEach(impact::add);
            } else {
                lineage.edges(whole.withPart(Names.folded(column)), Direction.DOWNSTREAM)
                        .forEach(impact::add);
            }
        } else {
            lineage.transformation(member.ref()).ifPresent(work -> work.edges().forEach(impact::add));
        }
        return impact.lines();
    }

    /** What is fed differently after a change of the design, or rests on a column that goes or changes its type. */
    public static List<String> between(Design before, Design after, Function<Design, Lineage> lineages) {
        ForkJoinTask<Set<Edge>> later =
                ForkJoinTask.adapt(() -> effects(lineages.apply(after))).fork();
        Lineage old = lineages.apply(before);
        Impact impact = new Impact(old);
        Set<Edge> oldEdges = effects(old);
        Set<Edge> newEdges = later.join();
        oldEdges.stream().filter(edge -> !newEdges.contains(edge)).forEach(impact::add);
        newEdges.stream()
                .filter(edge -> !oldEdges.contains(edge)
                        && old.wholes().contains(edge.target().whole()))
                .forEach(impact::add);
        Set<Map.Entry<LineageNode, String>> kept = types(after);
        types(before).stream()
                .filter(column -> !kept.contains(column))
                .forEach(column ->
                        old.edges(column.getKey(), Direction.DOWNSTREAM).forEach(impact::add));
        return impact.lines();
    }

    private static Set<Edge> effects(Lineage lineage) {
        Set<Edge> effects = new HashSet<>();
        for (Transformation work : lineage.transformations()) {
            effects.addAll(Lineage.effect(work));
            work.generated()
                    .forEach((column, expression) -> effects.add(new Edge(null, column, Role.VALUE, expression, null)));
        }
        return effects;
    }

    private static Set<Map.Entry<LineageNode, String>> types(Design design) {
        Set<Map.Entry<LineageNode, String>> types = new HashSet<>();
        for (Document document : design.documents()) {
            if (document.object() instanceof Table table && !table.isInactive()) {
                LineageNode whole = LineageNode.of(TableName.of(table));
                for (Column column : Tables.columns(table)) {
                    types.add(Map.entry(whole.withPart(Names.folded(column.getName())), column.getType()));
                }
            }
        }
        return types;
    }

    private void add(Edge edge) {
        touched.merge(edge.target(), edge.role(), BinaryOperator.minBy(Comparator.naturalOrder()));
    }

    private List<String> lines() {
        if (touched.isEmpty()) {
            return List.of();
        }
        Map<LineageNode, Role> reached =
                new TreeMap<>(Comparator.comparing(LineageNode::isWhole).thenComparing(node -> node));
        reached.putAll(new Trace(lineage, touched, Direction.DOWNSTREAM).roles());
        // An outline as a whole says nothing beside its cubes and dimensions, whose paths start with its name.
        reached.keySet()
                .removeIf(node -> node.type() == LineageNode.Type.OTHER
                        && node.isWhole()
                        && !node.owner().contains("/"));
        Map<String, List<String>> byTable = new TreeMap<>();
        reached.forEach((node, role) -> byTable.computeIfAbsent(node.owner(), owner -> new ArrayList<>())
                .add(
                        node.isWhole()
                                ? role == Role.FILTER ? "its set of rows" : "any column"
                                : node.part() + (role == Role.UNKNOWN ? " (perhaps)" : "")));
        List<String> lines = new ArrayList<>(byTable.entrySet().stream()
                .limit(MOST_LINES)
                .map(table -> table.getKey() + ": " + String.join(", ", table.getValue()))
                .toList());
        if (byTable.size() > MOST_LINES) {
            lines.add("and " + Wording.count(byTable.size() - (long) MOST_LINES, "more table"));
        }
        return lines;
    }
}
