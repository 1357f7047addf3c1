package org.loadstone.ui.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.jface.text.source.Annotation;
import org.eclipse.jface.text.source.IAnnotationModel;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;
import org.eclipse.swt.widgets.ToolBar;
import org.eclipse.swt.widgets.ToolItem;
import org.eclipse.ui.IWorkbenchCommandConstants;
import org.eclipse.ui.texteditor.ITextEditorActionDefinitionIds;
import org.junit.jupiter.api.Test;
import org.loadstone.model.Column;
import org.loadstone.model.Table;
import org.loadstone.ui.Ids;
import org.loadstone.ui.editor.ObjectEditor;

class EditorTest extends WorkbenchTest {
    private static final String TASK = "task:retail/load_stores";

    private static List<String> marks(ObjectEditor editor) {
        List<String> marks = new ArrayList<>();
        IAnnotationModel model = source(editor).getAnnotationModel();
        model.getAnnotationIterator().forEachRemaining((Annotation mark) -> {
            int start = model.getPosition(mark).offset;
            marks.add(text(editor).substring(start, start + model.getPosition(mark).length) + ": " + mark.getText());
        });
        return marks;
    }

    private static String text(ObjectEditor editor) {
        return source(editor).getDocument().get();
    }

    @Test
    void marksErrorsWhileTypingAndListsThemOnceSaved() {
        ObjectEditor editor = open(TASK);
        type(editor, "files.stores", "files.storez");
        Ui.eventually(() -> assertThat(marks(editor))
                .singleElement()
                .asString()
                .startsWith("files.storez: ")
                .contains("files.stores"));
        Ui.command(IWorkbenchCommandConstants.FILE_SAVE);
        Control problems = Ui.view(Ids.PROBLEMS);
        Ui.sees(problems, "files.storez", "load_stores");
        Ui.eventually(() -> assertThat(editor.isDirty()).isFalse());
        Ui.run(() -> {
            Ui.page().closeEditor(editor, false);
            org.eclipse.swt.widgets.Table rows =
                    Ui.all(problems, org.eclipse.swt.widgets.Table.class).get(0);
            rows.setSelection(0);
            rows.notifyListeners(SWT.DefaultSelection, new Event());
        });
        Ui.eventually(() -> assertThat(Display.getCurrent().getFocusControl())
                .isInstanceOfSatisfying(
                        Text.class, field -> assertThat(field.getText()).isEqualTo("files.storez")));
    }

    @Test
    void mergesTypingIntoTheSameObjectsAndUndoesIt() {
        ObjectEditor editor = open("table:retail/dw.store_d");
        Table table = (Table) editor.edited().object();
        List<Column> columns = Ui.get(() -> List.copyOf(table.getColumns()));
        String original = Ui.get(() -> text(editor));
        type(editor, "column region", "column   city varchar // New.\n  column region");
        Ui.eventually(() -> assertThat(table.getColumns()).hasSize(4).containsAll(columns));
        type(editor, "}", "");
        Ui.eventually(() -> assertThat(editor.edited().isReadable()).isFalse());
        Ui.command(IWorkbenchCommandConstants.EDIT_UNDO);
        Ui.command(IWorkbenchCommandConstants.EDIT_UNDO);
        Ui.eventually(() -> {
            assertThat(text(editor)).isEqualTo(original);
            assertThat(table.getColumns()).isEqualTo(columns);
            assertThat(editor.isDirty()).isFalse();
        });
        Ui.command(IWorkbenchCommandConstants.EDIT_REDO);
        Ui.eventually(() -> assertThat(text(editor)).contains("column   city"));
        Ui.command(Ids.BUNDLE + ".format");
        Ui.eventually(() -> assertThat(text(editor)).contains("column city varchar // New."));
    }

    @Test
    void keepsAContributedPageAndTheSourceInStep() throws IOException {
        saveElsewhere("container retail {\n// Keep me.\ntag nightly { description \"Old\" } }");
        ObjectEditor editor = open("tag:retail/nightly");
        Text field = Ui.await(() -> (Text) Display.getCurrent().getFocusControl());
        Ui.run(() -> {
            field.notifyListeners(SWT.DefaultSelection, new Event());
            assertThat(editor.isDirty()).isFalse();
            field.setText("From the form");
            field.notifyListeners(SWT.DefaultSelection, new Event());
            assertThat(text(editor)).contains("// Keep me.", "From the form");
        });
        type(editor, "From the form", "From the source");
        Ui.eventually(() -> assertThat(field.getText()).isEqualTo("From the source"));
        Ui.command(IWorkbenchCommandConstants.EDIT_UNDO);
        Ui.command(IWorkbenchCommandConstants.EDIT_UNDO);
        Ui.eventually(
                () -> assertThat(List.of(field.getText(), text(editor))).allMatch(shown -> shown.contains("Old")));
    }

    @Test
    void completesNamesAndGoesToTheirDefinition() {
        ObjectEditor editor = open(TASK);
        type(editor, "files.stores", "files.cu");
        Ui.command(ITextEditorActionDefinitionIds.CONTENT_ASSIST_PROPOSALS);
        Ui.eventually(() -> Stream.of(Ui.window().getShells())
                .filter(popup -> Ui.text(popup).startsWith("files.customers"))
                .flatMap(popup -> Ui.all(popup, org.eclipse.swt.widgets.Table.class).stream())
                .findFirst()
                .orElseThrow()
                .notifyListeners(SWT.DefaultSelection, new Event()));
        Ui.eventually(() -> assertThat(text(editor)).contains("copy files.customers\n"));
        Ui.command(Ids.BUNDLE + ".goToDefinition");
        Ui.eventually(() -> assertThat(Ui.page().getActiveEditor().getTitle()).isEqualTo("files.customers"));
    }

    @Test
    void asksOnCloseAndStaysOpenWhileItCannotSave() {
        ObjectEditor editor = open(TASK);
        type(editor, "merge", "mer ge");
        Ui.command(IWorkbenchCommandConstants.FILE_CLOSE);
        Ui.click(Ui.dialog("Save Resource"), "Save");
        Ui.click(Ui.dialog("Cannot Save load_stores"), "OK");
        type(editor, "mer ge", "replace");
        Ui.command(IWorkbenchCommandConstants.FILE_CLOSE);
        Ui.click(Ui.dialog("Save Resource"), "Save");
        Ui.eventually(() -> assertThat(Ui.page().findEditor(editor.input())).isNull());
        assertThat(saved(TASK)).contains("dw.store_d replace");
    }

    @Test
    void followsOthersUntilItHasChangesAndThenCompares() throws IOException {
        ObjectEditor editor = open("location:dw");
        saveElsewhere("location dw { description \"First\" }");
        Ui.eventually(() -> assertThat(text(editor)).contains("First"));
        type(editor, "First", "Mine");
        saveElsewhere("location dw { description \"Theirs\" }");
        Ui.command(IWorkbenchCommandConstants.FILE_SAVE);
        Ui.sees(Ui.get(Ui::window), "Save Yours", "Mine", "\"Theirs\"");
        assertThat(saved("location:dw")).contains("Theirs");
        Ui.eventually(() -> assertThat(Ui.all(Ui.window(), ToolBar.class).stream()
                        .flatMap(bar -> Stream.of(bar.getItems()))
                        .map(ToolItem::getToolTipText))
                .noneMatch(tip -> tip != null && tip.contains("Block Selection")));
        Ui.click(Ui.get(Ui::window), "Save Yours");
        Ui.eventually(
                () -> assertThat(Ui.page().getActiveEditor()).isSameAs(editor).matches(part -> !part.isDirty()));
        assertThat(saved("location:dw")).contains("Mine");

        type(editor, "Mine", "Mine again");
        saveElsewhere("location dw { description \"Theirs again\" }");
        Ui.command(IWorkbenchCommandConstants.FILE_SAVE);
        Ui.click(Ui.get(Ui::window), "Take Theirs");
        Ui.eventually(() -> assertThat(text(editor)).contains("Theirs again"));
        Ui.command(IWorkbenchCommandConstants.EDIT_UNDO);
        Ui.eventually(() -> assertThat(text(editor)).contains("Mine again"));
    }

    @Test
    void savingAReferenceMakesAClone() throws IOException {
        saveElsewhere("container custom extends retail {}");
        ObjectEditor editor = open("task:custom/load_stores");
        Ui.sees(Ui.get(Ui::window), "makes a clone in custom");
        select("load_stores");
        Ui.sees(Ui.view(Ids.NAVIGATOR), "load_stores  from retail");
        type(editor, "merge", "replace");
        Ui.command(IWorkbenchCommandConstants.FILE_SAVE_ALL);
        Ui.sees(Ui.view(Ids.NAVIGATOR), "load_stores  clone");
        assertThat(saved(TASK)).contains("merge");
    }

    @Test
    void closeAllAsksAboutUnsavedWorkBeforeItClosesAnything() {
        open("table:retail/dw.store_d");
        type(open(TASK), "files.stores", "files.storez");
        open("plan:nightly");
        int editors = Ui.get(() -> Ui.page().getEditorReferences().length);
        Ui.command(IWorkbenchCommandConstants.FILE_CLOSE_ALL);
        Ui.click(Ui.dialog("Save Resource"), "Cancel");
        Ui.command(IWorkbenchCommandConstants.FILE_CLOSE_ALL);
        Shell question = Ui.dialog("Save Resource");
        Ui.run(() -> assertThat(Ui.page().getEditorReferences()).hasSize(editors));
        Ui.click(question, "Save");
        Ui.eventually(() -> assertThat(Ui.page().getEditorReferences()).isEmpty());
        assertThat(saved(TASK)).contains("files.storez");
    }

    @Test
    void aListOfChoicesDoesNotOpenForABoxThatWasLeft() {
        ObjectEditor editor = open(TASK);
        Forms.turnTo(editor, "Task");
        Text box = Forms.field(Ui.get(Ui::window), "Into table", Text.class);
        Runnable typeALetter = () -> {
            box.setFocus();
            Event key = new Event();
            key.character = 'd';
            box.notifyListeners(SWT.KeyDown, key);
            box.setText("d");
        };
        Ui.run(() -> {
            typeALetter.run();
            box.traverse(SWT.TRAVERSE_TAB_PREVIOUS);
        });
        Ui.run(() -> assertThat(listsChoices()).isFalse());
        Ui.run(typeALetter);
        Ui.run(() -> assertThat(listsChoices()).isTrue());
    }

    @Test
    void theHistoryViewClosesWithoutHavingComparedAnything() {
        Control history = Ui.view(Ids.BUNDLE + ".forms.history");
        Ui.run(() -> Ui.page().hideView(Ui.page().findViewReference(Ids.BUNDLE + ".forms.history")));
        assertThat(history.isDisposed()).isTrue();
    }

    private static boolean listsChoices() {
        return Stream.of(Ui.window().getShells())
                .anyMatch(shell -> Ui.text(shell).contains("dw.store_d"));
    }

    @Test
    void fieldsAreLightAgainAfterTheDarkAppearance() {
        Forms.turnTo(open(TASK), "Task");
        Text box = Forms.field(Ui.get(Ui::window), "Name", Text.class);
        Ui.run(() -> Ui.choose(Ui.window().getMenuBar(), "Window", "Appearance", "Dark"));
        Ui.eventually(() -> assertThat(box.getDisplay()
                        .getSystemColor(SWT.COLOR_LIST_BACKGROUND)
                        .getRed())
                .isLessThan(100));
        Ui.run(() -> Ui.choose(Ui.window().getMenuBar(), "Window", "Appearance", "Light"));
        Ui.eventually(() -> {
            assertThat(box.getBackground().getRed()).isGreaterThan(200);
            assertThat(box.getForeground().getRed()).isLessThan(100);
        });
    }
}
