package org.loadstone.ui.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.eclipse.core.runtime.ILogListener;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Platform;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.jface.text.ITextOperationTarget;
import org.eclipse.jface.text.source.SourceViewer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.swt.widgets.TreeItem;
import org.eclipse.ui.PlatformUI;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.loadstone.lang.Lode;
import org.loadstone.model.design.Document;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.sample.Sample;
import org.loadstone.ui.Background;
import org.loadstone.ui.Ids;
import org.loadstone.ui.SessionState;
import org.loadstone.ui.WorkspaceSession;
import org.loadstone.ui.diagram.lineage.LineageView;
import org.loadstone.ui.editor.Editors;
import org.loadstone.ui.editor.ObjectEditor;
import org.loadstone.workspace.ImportDesign;
import org.loadstone.workspace.Workspace;

/** Gives each test the workbench on a new copy of the sample, and fails it if anything reaches the error log. */
abstract class WorkbenchTest {
    private final List<IStatus> logged = new CopyOnWriteArrayList<>();
    private final ILogListener log = (status, bundle) -> logged.add(status);

    @TempDir
    Path folder;

    /** The same workspace as the workbench's, opened as another process would. */
    Workspace other;

    @BeforeEach
    void openSample() {
        Platform.addLogListener(log);
        other = Sample.open(folder.resolve("sample"));
        Ui.command(Ids.BUNDLE + ".openWorkspace", "path", other.folder().toString());
        Ui.eventually(() ->
                assertThat(session().state().flatMap(SessionState::problems)).isPresent());
    }

    @AfterEach
    void closeWorkspace() throws InterruptedException {
        Ui.run(() -> Stream.of(Ui.window().getShells())
                .filter(shell -> !shell.isDisposed() && shell.isVisible())
                .forEach(Shell::close));
        Job.getJobManager().cancel(Background.FAMILY);
        Job.getJobManager().join(Background.FAMILY, null);
        Ui.run(() -> {
            Ui.page().hideView(Ui.page().findViewReference(LineageView.ID));
            Ui.page().closeAllEditors(false);
            assertThat(session().close()).isTrue();
        });
        Job.getJobManager().join(Background.FAMILY, null);
        other.close();
        Platform.removeLogListener(log);
        assertThat(logged).isEmpty();
    }

    static WorkspaceSession session() {
        return WorkspaceSession.of(PlatformUI.getWorkbench());
    }

    /** Saves {@code .lode} text as another process, and waits until the workbench has noticed. */
    void saveElsewhere(String text) throws IOException {
        ImportDesign.Result result =
                new ImportDesign(other).run(List.of(Files.writeString(folder.resolve("more.lode"), text)), false);
        Document saved = other.design().require(result.saved().get(0)).document();
        Ui.eventually(() -> assertThat(session()
                        .state()
                        .orElseThrow()
                        .design()
                        .require(saved.ref())
                        .document()
                        .revision())
                .isEqualTo(saved.revision()));
    }

    /** The saved text of an object, or the empty string if there is none. */
    String saved(String ref) {
        return other.design()
                .member(ObjectRef.parse(ref))
                .map(member -> Lode.print(member.document().object()))
                .orElse("");
    }

    static ObjectEditor open(String ref) {
        return Ui.get(() -> Editors.open(Ui.page(), ObjectRef.parse(ref)).orElseThrow());
    }

    /** Call it on the UI thread. */
    static SourceViewer source(ObjectEditor editor) {
        return (SourceViewer) editor.sourcePage().getAdapter(ITextOperationTarget.class);
    }

    /** Types over the first occurrence of a text in the source. */
    static void type(ObjectEditor editor, String old, String typed) {
        Ui.run(() -> {
            editor.setActiveEditor(editor.sourcePage());
            StyledText text = source(editor).getTextWidget();
            int start = text.getText().indexOf(old);
            text.replaceTextRange(start, old.length(), typed);
            text.setCaretOffset(start + typed.length());
        });
    }

    /** Filters the navigator down to a name, and selects its first row. */
    static void select(String name) {
        Control navigator = Ui.view(Ids.NAVIGATOR);
        Ui.run(() -> Ui.all(navigator, Text.class).get(0).setText(name));
        Ui.eventually(() -> {
            Tree tree = Ui.all(navigator, Tree.class).get(0);
            List<TreeItem> objects = Ui.rows(tree.getItems())
                    .filter(row -> row.getItemCount() == 0)
                    .toList();
            assertThat(objects).isNotEmpty().allMatch(row -> row.getText().contains(name));
            tree.setSelection(objects.get(0));
            tree.notifyListeners(SWT.Selection, new Event());
        });
    }
}
