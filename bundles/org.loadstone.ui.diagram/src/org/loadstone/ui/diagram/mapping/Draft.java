package org.loadstone.ui.diagram.mapping;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.loadstone.model.Column;
import org.loadstone.model.LookupOperator;
import org.loadstone.model.Mapping;
import org.loadstone.model.Operator;
import org.loadstone.model.TargetOperator;
import org.loadstone.model.Task;
import org.loadstone.model.design.Document;
import org.loadstone.model.design.Loads;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.Operators;
import org.loadstone.sql.mapping.FlowColumn;
import org.loadstone.ui.Background;
import org.loadstone.ui.Dialogs;
import org.loadstone.ui.diagram.edit.ColumnEdits;
import org.loadstone.ui.diagram.edit.MappingEdits;
import org.loadstone.ui.diagram.edit.Renames;
import org.loadstone.ui.editor.EditedObject;
import org.loadstone.ui.forms.Choices;
import org.loadstone.ui.forms.Spelling;

/** The object in a mapping editor, tied to the cards that show it. Use it on the UI thread. */
final class Draft {
    private final EditedObject edited;
    private final Map<Operator, String> ids = new WeakHashMap<>();
    private int serial;
    private Analysis analysis = new Analysis();

    Draft(EditedObject edited) {
        this.edited = edited;
    }

    EditedObject edited() {
        return edited;
    }

    /** It may be a moment behind the object. */
    Analysis analysis() {
        return analysis;
    }

    void setAnalysis(Analysis newest) {
        analysis = newest;
    }

    /** A copy for a job. */
    Document snapshot() {
        return Document.unsaved(edited.container(), EcoreUtil.copy(edited.object()));
    }

    Choices choices() {
        return new Choices(edited.container());
    }

    MappingEdits edits() {
        return new MappingEdits(edited.object(), choices().scope());
    }

    boolean isEditable() {
        return !edited.isReadOnly() && MappingEdits.takesOperators(edited.object());
    }

    List<Operator> operators() {
        return MappingEdits.operatorsOf(edited.object());
    }

    /** An operator keeps its id through renames, undo and redo. */
    String id(Operator operator) {
        return ids.computeIfAbsent(operator, key -> "operator " + ++serial);
    }

    List<String> ids(List<Operator> operators) {
        return operators.stream().map(this::id).toList();
    }

    Optional<Operator> operator(String card) {
        return operators().stream()
                .filter(operator -> id(operator).equals(card))
                .findFirst();
    }

    List<Operator> operators(List<String> cards) {
        return operators().stream()
                .filter(operator -> cards.contains(id(operator)))
                .toList();
    }

    /** The operator, the work or the load that a card shows. */
    Optional<EObject> part(String card) {
        if (edited.object() instanceof Task task && !(task.getWork() instanceof Mapping)) {
            return Optional.ofNullable(
                    card.equals(WorkCards.WORK) ? task.getWork() : card.equals(WorkCards.LOAD) ? task.getLoad() : null);
        }
        return operator(card).map(EObject.class::cast);
    }

    Optional<Operator> producer(String output) {
        return MappingEdits.graphOf(edited.object()).flatMap(graph -> Operators.producer(graph, output));
    }

    List<FlowColumn> columns(String output) {
        return producer(output).map(producer -> analysis.columns(id(producer))).orElse(List.of());
    }

    /** The columns of all its inputs. */
    List<FlowColumn> arriving(Operator operator) {
        return operator.getInputs().stream()
                .flatMap(input -> columns(input).stream())
                .toList();
    }

    /** The columns that a target can fill. */
    List<String> slots(TargetOperator target) {
        return choices().table(target.getTable()).map(table -> Loads.intake(target, table)).orElse(List.of()).stream()
                .map(Column::getName)
                .toList();
    }

    /** Links an output to an operator. A lookup starts to match on its table's key. */
    void feed(String output, Operator to) {
        edits().feed(output, to);
        if (to instanceof LookupOperator lookup && lookup.getTable() != null) {
            choices()
                    .table(lookup.getTable())
                    .ifPresent(table -> ColumnEdits.matchByKey(lookup, table, output, columns(output)));
        }
    }

    void fillByName(List<TargetOperator> targets) {
        edited.change(
                "Map by Name",
                () -> targets.forEach(target -> ColumnEdits.fillByName(target, slots(target), arriving(target))));
    }

    /** Tells the user if the name is refused. */
    void rename(Operator operator, String typed) {
        try {
            String name = Spelling.part(typed);
            Renames.check(operator, name);
            edited.change("Rename", () -> Renames.operator(operator, name));
        } catch (LoadstoneException refusal) {
            Background.onUiThread(() -> Dialogs.error("Cannot Rename", refusal.getMessage()));
        }
    }
}
