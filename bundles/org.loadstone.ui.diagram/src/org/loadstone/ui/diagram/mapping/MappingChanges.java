package org.loadstone.ui.diagram.mapping;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.ui.services.IServiceLocator;
import org.loadstone.model.DesignObject;
import org.loadstone.model.LodeFactory;
import org.loadstone.model.Node;
import org.loadstone.model.Operator;
import org.loadstone.model.OperatorGraph;
import org.loadstone.model.Task;
import org.loadstone.model.design.Operators;
import org.loadstone.model.design.Problem;
import org.loadstone.patch.compare.Conflict;
import org.loadstone.patch.compare.Difference;
import org.loadstone.patch.compare.ObjectDifference;
import org.loadstone.patch.compare.Parts;
import org.loadstone.ui.Palette;
import org.loadstone.ui.diagram.canvas.Card;
import org.loadstone.ui.diagram.canvas.Diagram;
import org.loadstone.ui.diagram.canvas.DiagramCanvas;
import org.loadstone.ui.diagram.canvas.Gestures;
import org.loadstone.ui.diagram.canvas.Link;
import org.loadstone.ui.diagram.edit.OperatorKind;

/** The diagram of a mapping that differs between two versions, with the operators that differ marked. */
public final class MappingChanges {
    private final DiagramCanvas canvas;

    public MappingChanges(Composite parent, IServiceLocator site) {
        canvas = new DiagramCanvas(parent, site, () -> "changes", new Gestures() {});
    }

    public static boolean canShow(ObjectDifference object) {
        return !graph(object.left()).getOperators().isEmpty()
                || !graph(object.right()).getOperators().isEmpty();
    }

    private static OperatorGraph graph(DesignObject object) {
        Node holder = object instanceof Task task ? task.getWork() : object;
        return holder instanceof OperatorGraph graph ? graph : LodeFactory.eINSTANCE.createMapping();
    }

    public void show(ObjectDifference object) {
        OperatorGraph older = graph(object.left());
        OperatorGraph newer = graph(object.right());
        Map<String, Operator> before = byKey(older);
        Map<String, Operator> after = byKey(newer);
        List<Card> cards = Stream.concat(after.keySet().stream(), before.keySet().stream())
                .distinct()
                .map(key -> card(key, before.get(key), after.get(key), object.conflicts()))
                .toList();
        List<Link> links = new ArrayList<>(links(newer));
        links(older).stream()
                .filter(link -> !links.contains(link))
                .toList()
                .forEach(link -> links.add(new Link(link.from(), link.to(), Link.Style.DASHED, "Deleted")));
        canvas.show(new Diagram(cards, links));
    }

    private static Map<String, Operator> byKey(OperatorGraph graph) {
        Map<String, Operator> operators = new LinkedHashMap<>();
        graph.getOperators().forEach(operator -> operators.put(Parts.keyOf(operator), operator));
        return operators;
    }

    private static List<Link> links(OperatorGraph graph) {
        return graph.getOperators().stream()
                .flatMap(operator -> operator.getInputs().stream()
                        .flatMap(input -> Operators.producer(graph, input).stream())
                        .map(producer -> Link.between(Parts.keyOf(producer), Parts.keyOf(operator))))
                .distinct()
                .toList();
    }

    private static Card card(String key, Operator before, Operator after, List<Conflict> conflicts) {
        Operator shown = after == null ? before : after;
        BiFunction<String, Palette, Card> card = (subtitle, accent) ->
                Card.of(key, Looks.icon(OperatorKind.of(shown)), Looks.title(shown), subtitle, accent);
        List<Difference> parts = before != null && after != null && before.eClass() == after.eClass()
                ? Difference.between(before, after)
                : List.of();
        List<Card.Row> rows = parts.stream()
                .map(part ->
                        new Card.Row(part.key(), part.label(), part.change().word(), Card.Look.STRONG))
                .toList();
        String tip = parts.stream().flatMap(part -> part.sentences().stream()).collect(Collectors.joining("\n"));
        if (conflicts.stream()
                .anyMatch(conflict -> List.of(conflict.path().split(": ")).contains(Parts.label(shown)))) {
            return card.apply("both sides changed it", Palette.ERROR)
                    .withRows(rows)
                    .marked(Problem.Severity.WARNING, tip);
        }
        if (before == null || after == null) {
            return before == null ? card.apply("added", Palette.STRING) : card.apply("deleted", Palette.ERROR);
        }
        return Parts.text(before).equals(Parts.text(after))
                ? card.apply(Looks.subtitle(shown), Palette.MUTED)
                : card.apply("changed", Palette.NUMBER).withRows(rows).marked(null, tip);
    }
}
