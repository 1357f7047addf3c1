package org.loadstone.model.design;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.loadstone.model.ConstantOperator;
import org.loadstone.model.Copy;
import org.loadstone.model.InputOperator;
import org.loadstone.model.JoinOperator;
import org.loadstone.model.LodeFactory;
import org.loadstone.model.LookupOperator;
import org.loadstone.model.Mapping;
import org.loadstone.model.Operator;
import org.loadstone.model.OperatorGraph;
import org.loadstone.model.OutputOperator;
import org.loadstone.model.SetOperator;
import org.loadstone.model.SourceOperator;
import org.loadstone.model.SplitOperator;
import org.loadstone.model.SubMapping;
import org.loadstone.model.SubMappingOperator;
import org.loadstone.model.TargetOperator;
import org.loadstone.model.Task;

/** The shape of a mapping's graph: what may be connected, and what is. Validation and the diagram both go by it. */
public final class Operators {
    private Operators() {}

    public static <T extends Operator> List<T> all(OperatorGraph graph, Class<T> type) {
        return graph.getOperators().stream()
                .filter(type::isInstance)
                .map(type::cast)
                .toList();
    }

    /** The names by which other operators take its rows: none for a target, one a branch for a split. */
    public static List<String> outputs(Operator operator) {
        if (operator instanceof SplitOperator split) {
            return split.getBranches().stream()
                    .map(branch -> split.getName() + "." + branch.getName())
                    .toList();
        }
        return operator instanceof TargetOperator || operator instanceof OutputOperator
                ? List.of()
                : List.of(operator.getName());
    }

    /** The operator that an input names. */
    public static Optional<Operator> producer(OperatorGraph graph, String input) {
        String name = Names.split(input).get(0);
        return graph.getOperators().stream()
                .filter(operator -> operator.getName() != null && Names.same(operator.getName(), name))
                .findFirst();
    }

    public static int leastInputs(Operator operator, Scope scope) {
        if (operator instanceof SubMappingOperator use) {
            return used(use, scope)
                    .map(mapping -> all(mapping, InputOperator.class).size())
                    .orElse(0);
        }
        if (operator instanceof SourceOperator
                || operator instanceof InputOperator
                || operator instanceof ConstantOperator) {
            return 0;
        }
        return operator instanceof JoinOperator || operator instanceof SetOperator ? 2 : 1;
    }

    public static int mostInputs(Operator operator, Scope scope) {
        boolean open = operator instanceof JoinOperator
                || operator instanceof SetOperator
                || operator instanceof SubMappingOperator use
                        && used(use, scope).isEmpty();
        return open ? Integer.MAX_VALUE : operator instanceof ConstantOperator ? 1 : leastInputs(operator, scope);
    }

    /** Whether one more connection, from an {@link #outputs output} to an operator, is legal. */
    public static boolean canConnect(OperatorGraph graph, String output, Operator to, Scope scope) {
        return to.getInputs().size() < mostInputs(to, scope)
                && to.getInputs().stream().noneMatch(input -> Names.same(input, output))
                && producer(graph, output)
                        .filter(from -> !upstream(graph, from).contains(to))
                        .isPresent();
    }

    /** The operator, and all whose rows reach it. */
    public static Set<Operator> upstream(OperatorGraph graph, Operator operator) {
        Set<Operator> found = new LinkedHashSet<>();
        Deque<Operator> open = new ArrayDeque<>(List.of(operator));
        while (!open.isEmpty()) {
            Operator next = open.pop();
            if (found.add(next)) {
                next.getInputs().forEach(input -> producer(graph, input).ifPresent(open::push));
            }
        }
        return found;
    }

    public static Optional<SubMapping> used(SubMappingOperator use, Scope scope) {
        return Optional.ofNullable(use.getMapping()).flatMap(name -> scope.find(SubMapping.class, name));
    }

    /** The graph's operators, and those of the sub-mappings that it uses, however deep. */
    public static List<Operator> expanded(OperatorGraph graph, Scope scope) {
        Set<OperatorGraph> seen = new HashSet<>(Set.of(graph));
        List<Operator> all = new ArrayList<>(graph.getOperators());
        for (int i = 0; i < all.size(); i++) {
            if (all.get(i) instanceof SubMappingOperator use) {
                used(use, scope).filter(seen::add).ifPresent(mapping -> all.addAll(mapping.getOperators()));
            }
        }
        return all;
    }

    /** The tables that its sources and lookups read, as written. */
    public static List<String> tablesRead(OperatorGraph graph, Scope scope) {
        return expanded(graph, scope).stream()
                .map(operator -> operator instanceof SourceOperator source
                        ? source.getTable()
                        : operator instanceof LookupOperator lookup ? lookup.getTable() : null)
                .filter(Objects::nonNull)
                .toList();
    }

    /** Gives a task that copies a table the mapping that does the same, and returns its target. */
    public static TargetOperator replaceCopy(Task task) {
        SourceOperator source = LodeFactory.eINSTANCE.createSourceOperator();
        source.setTable(((Copy) task.getWork()).getTable());
        source.setName(Names.written(TableName.parse(source.getTable()).name()));
        source.getComments().addAll(List.copyOf(task.getWork().getComments()));
        TargetOperator target = LodeFactory.eINSTANCE.createTargetOperator();
        task.getLoad()
                .eClass()
                .getEAllStructuralFeatures()
                .forEach(feature -> target.eSet(feature, task.getLoad().eGet(feature)));
        target.getInputs().add(source.getName());
        Mapping mapping = LodeFactory.eINSTANCE.createMapping();
        mapping.getOperators().addAll(List.of(source, target));
        task.setWork(mapping);
        task.setLoad(null);
        return target;
    }
}
