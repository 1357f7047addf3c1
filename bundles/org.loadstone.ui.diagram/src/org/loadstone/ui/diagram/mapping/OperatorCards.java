package org.loadstone.ui.diagram.mapping;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.eclipse.draw2d.geometry.Point;
import org.loadstone.model.Branch;
import org.loadstone.model.Column;
import org.loadstone.model.Formula;
import org.loadstone.model.JoinOperator;
import org.loadstone.model.LookupOperator;
import org.loadstone.model.Operator;
import org.loadstone.model.OperatorGraph;
import org.loadstone.model.SplitOperator;
import org.loadstone.model.TargetOperator;
import org.loadstone.model.design.Loads;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.Operators;
import org.loadstone.model.design.Tables;
import org.loadstone.plan.Flows;
import org.loadstone.sql.mapping.FlowColumn;
import org.loadstone.sql.mapping.MappingFlow;
import org.loadstone.ui.diagram.canvas.Card;
import org.loadstone.ui.diagram.canvas.Diagram;
import org.loadstone.ui.diagram.canvas.End;
import org.loadstone.ui.diagram.canvas.Link;
import org.loadstone.ui.diagram.edit.ColumnEdits;
import org.loadstone.ui.diagram.edit.OperatorKind;

/** Draws a mapping: a card for each operator, a link for each input, and fine links for the columns that are used. */
final class OperatorCards {
    private static final String SLOT = "slot ";
    private static final String COLUMN = "column ";

    private final OperatorGraph graph;
    private final MappingFlow flow;
    private final Flows flows;
    private final List<String> ids;
    private final Map<End, Pin> pins;
    private final List<Link> links = new ArrayList<>();
    private List<Card.Row> rows;

    /**
     * @param ids of the operators' cards, in their order
     * @param pins is filled with what the rows stand for
     */
    OperatorCards(OperatorGraph graph, MappingFlow flow, Flows flows, List<String> ids, Map<End, Pin> pins) {
        this.graph = graph;
        this.flow = flow;
        this.flows = flows;
        this.ids = ids;
        this.pins = pins;
    }

    Diagram draw() {
        List<Card> cards = graph.getOperators().stream().map(this::card).toList();
        graph.getOperators().forEach(this::link);
        return new Diagram(cards, List.copyOf(links));
    }

    private String id(Operator operator) {
        return ids.get(graph.getOperators().indexOf(operator));
    }

    private Card card(Operator operator) {
        rows = new ArrayList<>();
        if (operator instanceof TargetOperator target) {
            targetRows(target);
        } else if (operator instanceof JoinOperator join) {
            joinRows(join);
        } else {
            if (operator instanceof SplitOperator split) {
                branchRows(split);
            }

            if (operator instanceof LookupOperator lookup && lookup.getTable() != null) {
                row(lookup, "table", "match in " + lookup.getTable(), "", Card.Look.HEADING, Pin.NONE);
                flows.declared(lookup.getTable())
                        .map(Tables::columns)
                        .orElse(List.of())
                        .forEach(column -> slotRow(
                                lookup, column, column.getType(), column.isKey() ? Card.Look.STRONG : Card.Look.PLAIN));
                if (!flow.columns(lookup).isEmpty()) {
                    row(lookup, "result", "result", "", Card.Look.HEADING, Pin.NONE);
                }
            }
            flow.columns(operator).forEach(column -> columnRow(operator, column, Pin.of(column)));
        }
        OperatorKind kind = OperatorKind.of(operator);
        return Card.of(
                        id(operator),
                        Looks.icon(kind),
                        Looks.title(operator),
                        Looks.subtitle(operator),
                        Looks.accent(kind))
                .withRows(rows)
                .at(operator.getX() == null ? null : new Point(operator.getX(), operator.getY()))
                .marked(null, Objects.requireNonNullElse(operator.getDescription(), ""));
    }

    private void row(Operator operator, String id, String text, String detail, Card.Look look, Pin pin) {
        rows.add(new Card.Row(id, text, detail, look));
        pins.put(new End(id(operator), id), pin);
    }

    private void columnRow(Operator operator, FlowColumn column, Pin pin) {
        boolean computed = formula(operator, Names.written(column.name())).isPresent();
        row(
                operator,
                COLUMN + column.name(),
                pin.input() == null ? column.name() : column.bare(),
                Looks.type(column),
                computed ? Card.Look.STRONG : Card.Look.PLAIN,
                pin);
    }

    private void slotRow(Operator operator, Column column, String detail, Card.Look look) {
        row(
                operator,
                SLOT + Names.folded(column.getName()),
                Names.bare(column.getName()),
                detail,
                look,
                Pin.slot(column.getName()));
    }

    private static Optional<Formula> formula(Operator operator, String column) {
        return operator.getFormulas().stream()
                .filter(formula -> Names.same(formula.getName(), column))
                .findFirst();
    }

    private void branchRows(SplitOperator split) {
        for (Branch branch : split.getBranches()) {
            String output = split.getName() + "." + branch.getName();
            row(
                    split,
                    Names.key(output),
                    Names.bare(branch.getName()),
                    branch.getCondition() == null ? "otherwise" : Looks.brief(branch.getCondition()),
                    Card.Look.HEADING,
                    new Pin(null, null, null, null, output));
        }
    }

    /** Under each input its columns, also while the join is too incomplete to have columns of its own. */
    private void joinRows(JoinOperator join) {
        Iterator<FlowColumn> own = flow.columns(join).iterator();
        for (String input : join.getInputs()) {
            row(join, "input " + Names.key(input), input, "", Card.Look.HEADING, Pin.NONE);
            for (FlowColumn column : columnsOf(input)) {
                String qualified = ColumnEdits.qualified(input, column);
                if (own.hasNext()) {
                    FlowColumn joined = own.next();
                    columnRow(join, joined, new Pin(joined, null, input, qualified, null));
                } else {
                    row(
                            join,
                            qualified,
                            column.name(),
                            Looks.type(column),
                            Card.Look.PLAIN,
                            new Pin(null, null, input, qualified, null));
                }
            }
        }
    }

    private List<FlowColumn> columnsOf(String input) {
        return Operators.producer(graph, input).map(flow::columns).orElse(List.of());
    }

    private void targetRows(TargetOperator target) {
        Set<String> filled = flow.links(target).stream()
                .map(link -> Names.fold(link.column()))
                .collect(Collectors.toSet());
        for (Column column : flows.declared(target.getTable())
                .map(table -> Loads.intake(target, table))
                .orElse(List.of())) {
            Card.Look look = !filled.contains(Names.folded(column.getName()))
                    ? Card.Look.FAINT
                    : column.isKey() ? Card.Look.STRONG : Card.Look.PLAIN;
            slotRow(target, column, column.getType(), look);
        }
    }

    private void link(Operator operator) {
        for (String input : operator.getInputs()) {
            Operators.producer(graph, input).ifPresent(producer -> {
                End from = new End(id(producer), producer instanceof SplitOperator ? Names.key(input) : null);
                End to = new End(id(operator), operator instanceof JoinOperator ? "input " + Names.key(input) : null);
                links.add(new Link(from, to, Link.Style.SOLID, ""));
                if (operator instanceof TargetOperator target) {
                    flow.links(target).forEach(link -> linkColumn(producer, target, link));
                } else if (operator instanceof LookupOperator lookup
                        && lookup.getCondition() != null
                        && lookup.getTable() != null) {
                    linkMatches(producer, input, lookup);
                }
            });
        }
        if (operator instanceof JoinOperator join) {
            join.getConditions().forEach(condition -> linkEqualities(join, condition));
        }
    }

    private void linkColumn(Operator producer, TargetOperator target, MappingFlow.Link link) {
        String tip = formula(target, Names.written(link.column()))
                .map(formula -> link.column() + " = " + formula.getExpression())
                .orElse("Filled by name");
        for (FlowColumn column : link.from()) {
            links.add(new Link(
                    new End(id(producer), COLUMN + column.name()),
                    new End(id(target), SLOT + Names.fold(link.column())),
                    link.byName() ? Link.Style.FINE_DASHED : Link.Style.FINE,
                    tip));
        }
    }

    private void linkMatches(Operator producer, String input, LookupOperator lookup) {
        String table = ColumnEdits.qualifier(lookup.getTable()) + ".";
        for (List<String> sides : ColumnEdits.equalities(lookup.getCondition())) {
            String theirs = sides.get(0);
            if (theirs.startsWith(table)) {
                End to = new End(
                        id(lookup),
                        SLOT + Names.fold(theirs.substring(table.length()).replace("\"", "")));
                column(input, sides.get(1))
                        .filter(column -> pins.containsKey(to))
                        .ifPresent(column -> links.add(new Link(
                                new End(id(producer), COLUMN + column.name()),
                                to,
                                Link.Style.FINE,
                                String.join(" = ", sides))));
            }
        }
    }

    /** From a column of a later input to the row of the one that it must equal. */
    private void linkEqualities(JoinOperator join, String condition) {
        for (List<String> sides : ColumnEdits.equalities(condition)) {
            Optional<End> to = pins.entrySet().stream()
                    .filter(pin -> pin.getKey().card().equals(id(join))
                            && sides.get(0).equalsIgnoreCase(pin.getValue().inCondition()))
                    .map(Map.Entry::getKey)
                    .findFirst();
            for (String input : to.isPresent() ? join.getInputs() : List.<String>of()) {
                if (join.getInputs().indexOf(input)
                        > join.getInputs().indexOf(pins.get(to.get()).input())) {
                    column(input, sides.get(1))
                            .ifPresent(column -> links.add(new Link(
                                    new End(id(Operators.producer(graph, input).orElseThrow()), COLUMN + column.name()),
                                    to.get(),
                                    Link.Style.FINE,
                                    String.join(" = ", sides))));
                }
            }
        }
    }

    private Optional<FlowColumn> column(String input, String sql) {
        return columnsOf(input).stream()
                .filter(column -> sql.equalsIgnoreCase(ColumnEdits.qualified(input, column))
                        || sql.equalsIgnoreCase(column.sql()))
                .findFirst();
    }
}
