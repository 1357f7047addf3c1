package org.loadstone.ui.forms.refactor;

import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.IWorkbenchPage;
import org.loadstone.catalog.OlapLineage;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Wording;
import org.loadstone.plan.lineage.Lineage;
import org.loadstone.ui.Grid;
import org.loadstone.ui.Icon;
import org.loadstone.ui.Labels;
import org.loadstone.ui.Latest;
import org.loadstone.ui.TextComparison;
import org.loadstone.ui.editor.Editors;
import org.loadstone.ui.editor.ObjectEditor;
import org.loadstone.ui.forms.Widgets;
import org.loadstone.ui.forms.wizards.WizardForm;
import org.loadstone.ui.forms.wizards.Wizards;
import org.loadstone.workspace.refactor.Rename;

/** Asks for the new name, and shows every text that it would change before it changes any. */
final class RenameWizard extends WizardForm {
    private final IWorkbenchPage page;
    private final Subjects subjects;
    private final String firstColumn;
    private final String firstName;
    private final Rename rename = new Rename(Wizards.state().workspace());
    private final UnaryOperator<Lineage> olap =
            OlapLineage.extension(Wizards.state().workspace());
    private Combo subject;
    private Text name;
    private Grid<Rename.Changed> changes;
    private TextComparison comparison;
    private Text notes;
    private Latest previewing;
    private String askedFor = "";
    private Rename.Preview preview;
    private String refusal;

    /** The column and the name are offered first, and may be null. */
    RenameWizard(IWorkbenchPage page, ObjectRef ref, String column, String name) {
        super("Rename", "Everything that refers to it is changed with it, in SQL too.");
        this.page = page;
        this.subjects = Subjects.of(ref);
        this.firstColumn = column;
        this.firstName = name;
    }

    @Override
    protected void fill() {
        name = text(
                "New &name",
                Objects.requireNonNullElse(firstName, subjects.ref().name()));
        name.selectAll();
        subject = choice("&Of", subjects.labels(), firstColumn == null ? "" : Subjects.label(firstColumn));
        subject.addListener(SWT.Selection, event -> name.setText(oldName()));
        SashForm both = new SashForm(rows(), SWT.VERTICAL);
        GridDataFactory.fillDefaults()
                .span(2, 1)
                .grab(true, true)
                .hint(900, 380)
                .applyTo(both);
        changes = new Grid<>(both, Rename.Changed.class, SWT.BORDER)
                .column(
                        "Changes",
                        60,
                        SWT.LEFT,
                        change -> change.before().name(),
                        change -> Icon.of(change.before().kind()))
                .column("Kind", 40, SWT.LEFT, change -> Labels.whereabouts(change.before()));
        comparison = new TextComparison(both);
        both.setWeights(35, 65);
        changes.viewer().addSelectionChangedListener(event -> compare());
        notes = new Text(rows(), SWT.READ_ONLY | SWT.WRAP | SWT.V_SCROLL | SWT.BORDER);
        GridDataFactory.fillDefaults().span(2, 1).hint(300, 110).applyTo(notes);
        previewing = new Latest("Looking for references", both);
        follow(this::ask);
        follow(() -> Widgets.show(notes, notes.getCharCount() > 0));
    }

    private String column() {
        return subjects.column(subject.getSelectionIndex());
    }

    private String oldName() {
        return Objects.requireNonNullElse(column(), subjects.ref().name());
    }

    private void ask() {
        String column = column();
        String wanted = name.getText().strip();
        if (askedFor.equals(column + "\n" + wanted)) {
            return;
        }
        askedFor = column + "\n" + wanted;
        preview = null;
        refusal = null;
        previewing.cancel();
        if (!wanted.equals(oldName())) {
            previewing.run(monitor -> rename.preview(subjects.ref(), column, wanted, olap), this::show, failure -> {
                refusal = failure;
                changes.setRows(List.of());
                changed();
            });
        }
    }

    private void show(Rename.Preview found) {
        preview = found;
        changes.setRows(found.changes());
        changes.viewer().getTable().setSelection(0);
        compare();
        notes.setText(
                Stream.concat(found.notes().stream(), found.impact().stream()).collect(Collectors.joining("\n")));
        setMessage(
                "Changes " + Wording.count(found.changes().size(), "object") + "."
                        + (found.notes().isEmpty() ? "" : " Read the notes below first."),
                found.notes().isEmpty() ? NONE : WARNING);
        update();
    }

    private void compare() {
        changes.selected()
                .ifPresentOrElse(
                        change -> comparison.show("Before", change.beforeText(), "After", change.afterText()),
                        () -> comparison.show("Before", "", "After", ""));
    }

    @Override
    protected void check() {
        require(!name.getText().strip().equals(oldName()), "Enter another name.");
        require(refusal == null, refusal);
        require(preview != null, "");
    }

    @Override
    protected Runnable finish() {
        Rename.Preview shown = preview;
        List<ObjectRef> reopened = shown.changes().stream()
                .filter(change -> !change.before().equals(change.after())
                        && Stream.of(page.getEditorReferences())
                                .anyMatch(open -> open.getEditor(false) instanceof ObjectEditor editor
                                        && editor.input().ref().equals(change.before())))
                .map(Rename.Changed::after)
                .toList();
        Wizards.save(workspace -> {
            rename.apply(shown);
            return shown;
        });
        return () -> reopened.forEach(ref -> Editors.open(page, ref));
    }
}
