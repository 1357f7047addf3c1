package org.loadstone.ui.diagram.edit;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.loadstone.lang.Lode;
import org.loadstone.model.Column;
import org.loadstone.model.ColumnRole;
import org.loadstone.model.Copy;
import org.loadstone.model.DesignObject;
import org.loadstone.model.JoinOperator;
import org.loadstone.model.Load;
import org.loadstone.model.LoadType;
import org.loadstone.model.LodeFactory;
import org.loadstone.model.LodePackage.Literals;
import org.loadstone.model.LookupOperator;
import org.loadstone.model.Mapping;
import org.loadstone.model.Operator;
import org.loadstone.model.OperatorGraph;
import org.loadstone.model.SubMapping;
import org.loadstone.model.Table;
import org.loadstone.model.TableRole;
import org.loadstone.model.TargetOperator;
import org.loadstone.model.Task;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.Operators;
import org.loadstone.model.design.Scope;
import org.loadstone.model.design.Tables;

/** The changes that a diagram makes to the mapping of a task, or to a sub-mapping. The caller records each as a command. */
public final class MappingEdits {
    private static final int PASTE_OFFSET = 32;
    /** The width of a usual card and the gap after it. */
    private static final int STRIDE = 288;

    private final DesignObject object;
    private final Scope scope;

    public MappingEdits(DesignObject object, Scope scope) {
        this.object = object;
        this.scope = scope;
    }

    /** Empty for a task that has no mapping. */
    public static Optional<OperatorGraph> graphOf(DesignObject object) {
        EObject holder = object instanceof Task task ? task.getWork() : object;
        return holder instanceof OperatorGraph graph ? Optional.of(graph) : Optional.empty();
    }

    public static List<Operator> operatorsOf(DesignObject object) {
        return graphOf(object).<List<Operator>>map(OperatorGraph::getOperators).orElse(List.of());
    }

    /** Whether the object has a mapping, or no work that one would replace. */
    public static boolean takesOperators(DesignObject object) {
        return graphOf(object).isPresent() || ((Task) object).getWork() == null;
    }

    /** Turns a task's copy into a source and a target that do the same, or starts an empty mapping. */
    public OperatorGraph graph() {
        return graphOf(object).orElseGet(() -> {
            Task task = (Task) object;
            Mapping mapping = LodeFactory.eINSTANCE.createMapping();
            List<String> inputs = new ArrayList<>();
            if (task.getWork() instanceof Copy copy) {
                Operator source = OperatorKind.SOURCE.create(copy.getTable());
                source.getComments().addAll(List.copyOf(copy.getComments()));
                mapping.getOperators().add(source);
                inputs.add(source.getName());
            }
            if (task.getLoad() != null) {
                Load load = task.getLoad();
                Operator target = OperatorKind.TARGET.create(load.getTable());
                Literals.LOAD.getEAttributes().forEach(option -> target.eSet(option, load.eGet(option)));
                target.getComments().addAll(List.copyOf(load.getComments()));
                target.getInputs().addAll(inputs);
                mapping.getOperators().add(target);
            }
            task.setLoad(null);
            task.setWork(mapping);
            return mapping;
        });
    }

    /** @param subject the name of its table or sub-mapping, or null if the kind has none */
    public Operator add(OperatorKind kind, String subject, int x, int y) {
        Operator operator = kind.create(subject);
        if (operator instanceof TargetOperator target) {
            target.setType(scope.find(Table.class, subject)
                    .map(MappingEdits::usualLoad)
                    .orElse(LoadType.APPEND));
        } else {
            operator.setName(Renames.unused(operator.getName(), Renames.names(graph().getOperators())));
        }
        if (operator instanceof LookupOperator lookup) {
            scope.find(Table.class, subject)
                    .flatMap(table -> Tables.column(table, ColumnRole.SURROGATE))
                    .map(Column::getName)
                    .ifPresent(
                            surrogate -> ColumnEdits.setFormula(lookup, surrogate, ColumnEdits.qualifier(surrogate)));
        }
        place(operator, x, y);
        graph().getOperators().add(operator);
        return operator;
    }

    /** One that can be run twice, and that destroys nothing but staged rows. */
    private static LoadType usualLoad(Table table) {
        if (Tables.column(table, ColumnRole.SURROGATE).isPresent()) {
            return LoadType.DIMENSION;
        }
        if (table.getRole() == TableRole.STAGING) {
            return LoadType.REPLACE;
        }
        return Tables.key(table).isEmpty() ? LoadType.APPEND : LoadType.MERGE;
    }

    public static void place(Operator operator, int x, int y) {
        operator.setX(x);
        operator.setY(y);
    }

    public boolean canConnect(String output, Operator to) {
        return Operators.canConnect(graph(), output, to, scope);
    }

    /** Does nothing if the connection is not legal. */
    public void connect(String output, Operator to) {
        if (canConnect(output, to)) {
            to.getInputs().add(output);
        }
    }

    /** Whether the output can be connected, if need be in place of an operator's only input. */
    public boolean canFeed(String output, Operator to) {
        return canConnect(output, to)
                || Operators.mostInputs(to, scope) == 1
                        && to.getInputs().stream().noneMatch(input -> Names.same(input, output))
                        && Operators.producer(graph(), output)
                                .filter(from ->
                                        !Operators.upstream(graph(), from).contains(to))
                                .isPresent();
    }

    /** Does nothing unless it {@link #canFeed can}. */
    public void feed(String output, Operator to) {
        if (canFeed(output, to)) {
            if (!canConnect(output, to)) {
                to.getInputs().clear();
            }
            to.getInputs().add(output);
        }
    }

    public List<Operator> consumers(String output) {
        return graph().getOperators().stream()
                .filter(operator -> operator.getInputs().stream().anyMatch(input -> Names.same(input, output)))
                .toList();
    }

    /** Makes the other consumers of one of a new operator's inputs take its rows instead, if it has any. */
    public void interpose(Operator added, String input) {
        Set<Operator> before = Operators.upstream(graph(), added);
        for (String output : Operators.outputs(added).stream().limit(1).toList()) {
            for (Operator consumer : consumers(input)) {
                List<String> inputs = consumer.getInputs();
                for (int i = 0; i < inputs.size() && !before.contains(consumer); i++) {
                    if (Names.same(inputs.get(i), input)) {
                        inputs.set(i, output);
                    }
                }
            }
        }
    }

    /** Moves the cards that start right of an edge further right, if they would crowd a new operator's card. */
    public void makeRoom(Operator added, int edge) {
        List<Operator> beyond = graph().getOperators().stream()
                .filter(other -> other != added && other.getX() != null && other.getX() >= edge)
                .toList();
        int shift = beyond.stream()
                .mapToInt(other -> Math.max(0, added.getX() + STRIDE - other.getX()))
                .max()
                .orElse(0);
        beyond.forEach(other -> other.setX(other.getX() + shift));
    }

    public void disconnect(String output, Operator from) {
        for (int i = from.getInputs().size() - 1; i >= 0; i--) {
            if (Names.same(from.getInputs().get(i), output)) {
                removeInput(from, i);
            }
        }
    }

    /** A join that has a condition for each input loses that input's, so that the others stay with theirs. */
    private static void removeInput(Operator operator, int index) {
        int inputs = operator.getInputs().size();
        if (operator instanceof JoinOperator join
                && inputs > 2
                && join.getConditions().size() == inputs - 1) {
            join.getConditions().remove(Math.max(0, index - 1));
        }
        operator.getInputs().remove(index);
    }

    public void delete(Collection<Operator> doomed) {
        for (Operator consumer : graph().getOperators()) {
            for (String input : List.copyOf(consumer.getInputs())) {
                if (Operators.producer(graph(), input).filter(doomed::contains).isPresent()) {
                    disconnect(input, consumer);
                }
            }
        }
        graph().getOperators().removeAll(doomed);
    }

    /** The text of some operators, with the connections among them. */
    public static String copy(Collection<Operator> operators) {
        SubMapping clip = LodeFactory.eINSTANCE.createSubMapping();
        clip.setName("copied");
        clip.getOperators().addAll(EcoreUtil.copyAll(operators));
        clip.getOperators()
                .forEach(operator -> operator.getInputs()
                        .removeIf(input -> Operators.producer(clip, input).isEmpty()));
        return Lode.print(clip);
    }

    /** Whether a text looks like what {@link #copy} gives. */
    public static boolean isCopy(String text) {
        return text.stripLeading().startsWith("mapping ");
    }

    /** Takes the operators of a parsed {@link #copy} that may stand here, under names that are free. */
    public List<Operator> paste(SubMapping clip) {
        new MappingEdits(clip, scope)
                .delete(clip.getOperators().stream()
                        .filter(operator -> !OperatorKind.offeredIn(object).contains(OperatorKind.of(operator)))
                        .toList());
        List<Operator> pasted = List.copyOf(clip.getOperators());
        List<String> present = Renames.names(operatorsOf(object));
        for (Operator operator : pasted) {
            if (operator.getName() != null && present.stream().anyMatch(name -> Names.same(name, operator.getName()))) {
                List<String> taken = Stream.concat(present.stream(), Renames.names(pasted).stream())
                        .toList();
                Renames.operator(operator, Renames.unused(operator.getName(), taken));
            }
        }
        while (pasted.stream().anyMatch(this::hidesAnother)) {
            pasted.stream()
                    .filter(operator -> operator.getX() != null)
                    .forEach(operator ->
                            place(operator, operator.getX() + PASTE_OFFSET, operator.getY() + PASTE_OFFSET));
        }
        graph().getOperators().addAll(pasted);
        return pasted;
    }

    private boolean hidesAnother(Operator operator) {
        return operator.getX() != null
                && operatorsOf(object).stream()
                        .anyMatch(other -> operator.getX().equals(other.getX())
                                && operator.getY().equals(other.getY()));
    }
}
