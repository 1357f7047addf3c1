package org.loadstone.ui.diagram.mapping;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.eclipse.draw2d.geometry.Rectangle;
import org.loadstone.model.JoinOperator;
import org.loadstone.model.LookupOperator;
import org.loadstone.model.Operator;
import org.loadstone.model.OperatorGraph;
import org.loadstone.model.SourceOperator;
import org.loadstone.model.SplitOperator;
import org.loadstone.model.TargetOperator;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.Operators;
import org.loadstone.sql.mapping.FlowColumn;
import org.loadstone.ui.diagram.canvas.End;
import org.loadstone.ui.diagram.canvas.Link;
import org.loadstone.ui.diagram.edit.ColumnEdits;
import org.loadstone.ui.diagram.edit.OperatorKind;

/** Works out which change a link that the user draws or deletes stands for. */
final class Wiring {
    private static final int GAP = 64;

    private final Draft draft;
    private final Supplier<Map<String, Rectangle>> bounds;

    Wiring(Draft draft, Supplier<Map<String, Rectangle>> bounds) {
        this.draft = draft;
        this.bounds = bounds;
    }

    boolean canStart(End from) {
        Pin pin = draft.analysis().pin(from);
        return from.row() == null
                ? draft.operator(from.card())
                        .filter(operator -> !(operator instanceof SplitOperator)
                                && output(from).isPresent())
                        .isPresent()
                : pin.output() != null
                        || pin.inCondition() != null
                        || (pin.column() != null && output(from).isPresent());
    }

    /** The output whose rows leave from here. A split's column stands for its first branch. */
    Optional<String> output(End from) {
        return Optional.ofNullable(draft.analysis().pin(from).output())
                .or(() -> draft.operator(from.card())
                        .flatMap(
                                operator -> Operators.outputs(operator).stream().findFirst()));
    }

    /** The change, or nothing if the link is not legal. */
    Optional<Runnable> connection(End from, End to) {
        Operator source = draft.operator(from.card()).orElse(null);
        Operator consumer = draft.operator(to.card()).orElse(null);
        String output = output(from).orElse(null);
        if (source == null || consumer == null || output == null) {
            return Optional.empty();
        }
        Pin start = draft.analysis().pin(from);
        Pin end = draft.analysis().pin(to);
        if (source == consumer) {
            return source instanceof JoinOperator join
                    ? equality(join, start.input(), start.inCondition(), end)
                    : Optional.empty();
        }
        boolean free = draft.edits().canConnect(output, consumer);
        // Only a link from a port replaces an input, so that a slip with a column loses nothing.
        boolean feeds = start.column() == null ? draft.edits().canFeed(output, consumer) : free;
        Optional<Runnable> plain =
                feeds && to.row() == null ? Optional.of(() -> draft.feed(output, consumer)) : Optional.empty();
        if (start.column() == null) {
            return plain;
        }
        Optional<Runnable> use = arrival(source, start.column(), consumer)
                .or(() -> free ? Optional.of(new Arrival(output, start.column())) : Optional.empty())
                .flatMap(arrival -> use(arrival, consumer, to).map(change -> () -> {
                    draft.edits().connect(arrival.input(), consumer);
                    change.run();
                }));
        return use.or(() -> plain).or(() -> newJoin(output, start, consumer, to));
    }

    /** A column, as it reaches an operator through one of its inputs. */
    private record Arrival(String input, FlowColumn column) {}

    private Optional<Arrival> arrival(Operator source, FlowColumn column, Operator consumer) {
        OperatorGraph graph = draft.edits().graph();
        for (String input : consumer.getInputs()) {
            Operator producer = draft.producer(input).orElse(null);
            if (producer == source) {
                return Optional.of(new Arrival(input, column));
            }
            if (producer != null && Operators.upstream(graph, producer).contains(source)) {
                return draft.columns(input).stream()
                        .filter(other -> other.bare().equals(column.bare())
                                && other.qualifiers().containsAll(column.qualifiers()))
                        .min(Comparator.comparing(
                                other -> !other.qualifiers().contains(Names.folded(source.getName()))))
                        .map(other -> new Arrival(input, other));
            }
        }
        return Optional.empty();
    }

    private Optional<Runnable> use(Arrival arrival, Operator consumer, End to) {
        Pin end = draft.analysis().pin(to);
        String qualified = ColumnEdits.qualified(arrival.input(), arrival.column());
        if (consumer instanceof TargetOperator target && end.slot() != null) {
            return Optional.of(() -> ColumnEdits.fill(target, end.slot(), arrival.column()));
        } else if (consumer instanceof LookupOperator lookup) {
            // On the header, a column means its namesake in the table.
            return Optional.ofNullable(end.slot())
                    .or(() -> draft.choices().columns(lookup.getTable()).stream()
                            .filter(column -> to.row() == null
                                    && Names.folded(column)
                                            .equals(Names.fold(arrival.column().bare())))
                            .findFirst())
                    .map(column -> () -> ColumnEdits.matchOn(lookup, qualified, column));
        } else if (consumer instanceof JoinOperator join) {
            return equality(join, arrival.input(), qualified, end);
        }
        return to.row() == null && ColumnEdits.canUse(consumer)
                ? Optional.of(() -> ColumnEdits.use(consumer, arrival.column()))
                : Optional.empty();
    }

    private static Optional<Runnable> equality(JoinOperator join, String input, String column, Pin other) {
        if (input == null
                || other.input() == null
                || input.equals(other.input())
                || !join.getInputs().contains(other.input())) {
            return Optional.empty();
        }
        return Optional.of(() -> ColumnEdits.joinOn(
                join,
                Math.max(join.getInputs().indexOf(input), join.getInputs().indexOf(other.input())),
                other.inCondition(),
                column));
    }

    /** A link between columns of two sources joins them, or adds to the condition of the join that they have. */
    private Optional<Runnable> newJoin(String output, Pin start, Operator other, End to) {
        FlowColumn column = draft.analysis().pin(to).column();
        if (!(other instanceof SourceOperator) || column == null) {
            return Optional.empty();
        }
        String left = ColumnEdits.qualified(output, start.column());
        String right = ColumnEdits.qualified(other.getName(), column);
        for (Operator consumer : draft.edits().consumers(output)) {
            List<String> inputs = consumer.getInputs();
            if (consumer instanceof JoinOperator join && inputs.containsAll(List.of(output, other.getName()))) {
                int later = Math.max(inputs.indexOf(output), inputs.indexOf(other.getName()));
                return Optional.of(() -> ColumnEdits.joinOn(join, later, left, right));
            }
        }
        return Optional.of(() -> {
            Rectangle both = bounds.get()
                    .get(to.card())
                    .getUnion(bounds.get().get(draft.id(draft.producer(output).orElseThrow())));
            JoinOperator join = (JoinOperator) draft.edits().add(OperatorKind.JOIN, null, both.right() + GAP, both.y);
            List<String> inputs = List.of(output, other.getName());
            List<String> used = inputs.stream()
                    .filter(input -> !draft.edits().consumers(input).isEmpty())
                    .toList();
            join.getInputs().addAll(inputs);
            draft.edits().makeRoom(join, both.right());
            if (used.size() == 1) {
                keepFillings(used.get(0), inputs.get(1 - inputs.indexOf(used.get(0))));
                draft.edits().interpose(join, used.get(0));
            }
            ColumnEdits.joinOn(join, 1, left, right);
        });
    }

    /** A target's column that an input fills by name stays with that input when another brings the same name. */
    private void keepFillings(String input, String joined) {
        List<FlowColumn> shared = draft.columns(input).stream()
                .filter(column -> draft.columns(joined).stream()
                        .anyMatch(other -> other.answersTo(null, Names.fold(column.bare()))))
                .toList();
        for (Operator consumer : draft.edits().consumers(input)) {
            if (consumer instanceof TargetOperator target) {
                ColumnEdits.fillFrom(target, draft.slots(target), input, shared);
            }
        }
    }

    void remove(Link link) {
        Operator consumer = draft.operator(link.to().card()).orElse(null);
        if (link.style() == Link.Style.SOLID && consumer != null) {
            output(link.from()).ifPresent(output -> draft.edits().disconnect(output, consumer));
        } else if (consumer instanceof TargetOperator target) {
            String column = draft.analysis().pin(link.to()).slot();
            if (!ColumnEdits.unfill(target, column)) {
                // Only a formula keeps a column from being filled by name.
                ColumnEdits.setFormula(target, column, "null");
            }
        } else if (consumer != null) {
            // The tip of a condition's link is its equality.
            ColumnEdits.removeEquality(consumer, link.tip());
        }
    }
}
