package org.loadstone.ui.diagram.star;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.loadstone.model.Column;
import org.loadstone.model.SubjectArea;
import org.loadstone.model.Table;
import org.loadstone.model.TableRole;
import org.loadstone.model.design.Design;
import org.loadstone.model.design.Document;
import org.loadstone.model.design.Kind;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Problem;
import org.loadstone.model.design.Tables;
import org.loadstone.plan.Flows;
import org.loadstone.plan.PlannedTask;
import org.loadstone.plan.Planner;
import org.loadstone.ui.Icon;
import org.loadstone.ui.Palette;
import org.loadstone.ui.SessionState;
import org.loadstone.ui.diagram.canvas.Arrangement;
import org.loadstone.ui.diagram.canvas.Card;
import org.loadstone.ui.diagram.canvas.Diagram;
import org.loadstone.ui.diagram.canvas.End;
import org.loadstone.ui.diagram.canvas.Link;

/**
 * A subject area's facts, the tables that they reference, and the tasks that it assembles.
 *
 * @param tables by the ids of their cards
 */
record Star(Diagram diagram, Map<String, Table> tables, Set<String> facts, List<PlannedTask> tasks) {
    static final Star EMPTY = new Star(Diagram.EMPTY, Map.of(), Set.of(), List.of());

    /**
     * Call it in a job.
     *
     * @param guests the names of further tables to show, so that references can be drawn to them
     */
    static Star of(SessionState state, Document draft, List<String> guests) {
        Design design = state.design().with(List.of(draft), List.of());
        Planner planner = state.workspace().planner(design);
        Flows flows = planner.flows(design.scope(draft.ref().container()).orElseThrow());
        List<String> named = ((SubjectArea) draft.object()).getFacts();
        Set<String> facts = named.stream()
                .map(name -> flows.declared(name).map(Table::getName).orElse(name))
                .collect(Collectors.toSet());
        Map<String, Table> tables = new LinkedHashMap<>();
        List<Card> cards = new ArrayList<>();
        List<Link> links = new ArrayList<>();
        Deque<Table> open = new ArrayDeque<>();
        for (String name : named) {
            flows.declared(name)
                    .ifPresentOrElse(
                            open::add,
                            () -> cards.add(Card.of(name, Icon.of(Kind.TABLE), name, "unknown table", Palette.MUTED)
                                    .marked(Problem.Severity.ERROR, "No table has this name.")));
        }
        guests.forEach(name -> flows.declared(name).ifPresent(open::add));
        while (!open.isEmpty()) {
            Table table = open.remove();
            if (tables.putIfAbsent(table.getName(), table) == null) {
                cards.add(card(
                        table,
                        facts.contains(table.getName()),
                        state,
                        flows.scope().ref(table)));
                for (Column column : Tables.columns(table)) {
                    Optional.ofNullable(column.getReferences())
                            .flatMap(flows::declared)
                            .ifPresent(other -> {
                                open.add(other);
                                links.add(link(table, column, other));
                            });
                }
            }
        }
        return new Star(
                new Diagram(cards, links),
                tables,
                facts,
                planner.plan(draft.ref(), null).tasks());
    }

    private static Card card(Table table, boolean fact, SessionState state, ObjectRef ref) {
        String role =
                table.getRole() == TableRole.PLAIN ? "table" : table.getRole().getLiteral();
        Card card = Card.of(
                        table.getName(),
                        Icon.of(table),
                        table.getName(),
                        Tables.isVersioned(table) ? role + " with history" : role,
                        fact ? Palette.NUMBER : Palette.TYPE)
                .withRows(Tables.columns(table).stream().map(Card.Row::of).toList());
        return state.problems().orElse(List.of()).stream()
                .filter(problem -> problem.subject().equals(ref))
                .min(Comparator.comparing(Problem::severity))
                .map(problem -> card.marked(problem.severity(), problem.message()))
                .orElse(card.marked(null, Objects.requireNonNullElse(table.getDescription(), "")));
    }

    private static Link link(Table table, Column column, Table other) {
        String row = Tables.referenced(column, other)
                .map(key -> Card.Row.of(key).id())
                .orElse(null);
        return new Link(
                new End(table.getName(), Card.Row.of(column).id()),
                new End(other.getName(), row),
                Link.Style.REFERENCE,
                column.getName() + " references " + other.getName());
    }

    Optional<Column> column(End end) {
        return Optional.ofNullable(tables.get(end.card())).stream()
                .flatMap(table -> Tables.columns(table).stream())
                .filter(column -> Card.Row.of(column).id().equals(end.row()))
                .findFirst();
    }

    /** Puts every other dimension, and what it references in turn, to the left of the facts. */
    List<Arrangement.Hop> spread(List<Arrangement.Hop> hops) {
        List<String> dimensions = hops.stream()
                .filter(hop -> facts.contains(hop.from()))
                .map(Arrangement.Hop::to)
                .distinct()
                .toList();
        Set<String> left = IntStream.range(0, dimensions.size())
                .filter(i -> i % 2 == 1)
                .mapToObj(dimensions::get)
                .collect(Collectors.toCollection(HashSet::new));
        List<Arrangement.Hop> spread = new ArrayList<>();
        for (Arrangement.Hop hop : hops) {
            if (left.contains(hop.from())) {
                left.add(hop.to());
            }
            spread.add(left.contains(hop.to()) ? hop.reversed() : hop);
        }
        return spread;
    }
}
