package org.loadstone.ui.forms.refactor;

import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.viewers.LabelProvider;
import org.eclipse.jface.viewers.StructuredSelection;
import org.eclipse.jface.window.Window;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.dialogs.ElementListSelectionDialog;
import org.eclipse.ui.part.ViewPart;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Wording;
import org.loadstone.repository.Revision;
import org.loadstone.ui.Background;
import org.loadstone.ui.ContentOrHint;
import org.loadstone.ui.Dialogs;
import org.loadstone.ui.Grid;
import org.loadstone.ui.Ids;
import org.loadstone.ui.Latest;
import org.loadstone.ui.Palette;
import org.loadstone.ui.SessionHandler;
import org.loadstone.ui.SessionState;
import org.loadstone.ui.TextComparison;
import org.loadstone.ui.Views;
import org.loadstone.ui.WorkspaceSession;
import org.loadstone.ui.forms.Choices;
import org.loadstone.ui.forms.Widgets;
import org.loadstone.ui.forms.wizards.Wizards;
import org.loadstone.workspace.DocumentHistory;
import org.loadstone.workspace.RestoreRevision;
import org.loadstone.workspace.Workspace;

/** An object's revisions. One selected is compared with the newest, and two with each other. */
public final class HistoryView extends ViewPart {
    private static final String ID = Ids.BUNDLE + ".forms.history";

    private ContentOrHint pane;
    private Label title;
    private Button restore;
    private Grid<Revision> grid;
    private TextComparison comparison;
    private Latest reading;
    private ObjectRef ref;
    private SessionState read;
    private List<Revision> revisions = List.of();

    /** Show History. */
    public static final class Show extends SessionHandler {
        @Override
        protected void execute(Invocation call) {
            call.selection().stream().findFirst().ifPresent(found -> open(call.page(), found));
        }
    }

    /** Lists the deleted objects, and shows the history of the one that is chosen. */
    public static final class ShowDeleted extends SessionHandler {
        @Override
        protected void execute(Invocation call) {
            Background.run(
                    "Listing deleted objects",
                    monitor -> new DocumentHistory(call.state().workspace()).deleted(),
                    deleted -> {
                        if (deleted.isEmpty()) {
                            Dialogs.inform(
                                    "Deleted Objects", "No object has been deleted from this workspace.", List.of());
                            return;
                        }
                        ElementListSelectionDialog dialog =
                                new ElementListSelectionDialog(Dialogs.parent(), new LabelProvider());
                        dialog.setTitle("Deleted Objects");
                        dialog.setMessage("Choose one to see its history and restore it:");
                        dialog.setHelpAvailable(false);
                        dialog.setElements(deleted.toArray());
                        if (dialog.open() == Window.OK) {
                            open(call.page(), (ObjectRef) dialog.getFirstResult());
                        }
                    });
        }
    }

    private static void open(IWorkbenchPage page, ObjectRef ref) {
        HistoryView view = Views.show(page, ID, HistoryView.class);
        view.ref = ref;
        view.read();
    }

    @Override
    public void createPartControl(Composite parent) {
        pane = new ContentOrHint(parent);
        SashForm both = new SashForm(pane.content(), SWT.HORIZONTAL);
        GridDataFactory.fillDefaults().grab(true, true).applyTo(both);
        Composite left = Widgets.panel(both, 1);
        Composite top = Widgets.panel(left, 2);
        GridLayoutFactory.fillDefaults()
                .numColumns(2)
                .extendedMargins(6, 6, 4, 0)
                .applyTo(top);
        title = Widgets.label(top, "", Palette.TEXT);
        GridDataFactory.swtDefaults()
                .align(SWT.FILL, SWT.CENTER)
                .grab(true, false)
                .applyTo(title);
        restore = Widgets.button(top, "Restore…", this::restore);
        grid = new Grid<>(left, Revision.class, SWT.MULTI)
                .column("No.", 12, SWT.LEFT, revision -> Long.toString(revision.id()))
                .column("Saved", 42, SWT.LEFT, revision -> Wording.localTime(revision.savedAt()))
                .column("By", 20, SWT.LEFT, Revision::author)
                .column("Change", 26, SWT.LEFT, this::change);
        grid.viewer().addSelectionChangedListener(event -> compare());
        comparison = new TextComparison(both);
        both.setWeights(38, 62);
        reading = new Latest("Reading the history", parent);
        WorkspaceSession session = WorkspaceSession.of(getSite());
        session.listen(parent, () -> {
            if (ref == null
                    || session.state()
                            .filter(state -> state.workspace() == read.workspace())
                            .isEmpty()) {
                ref = null;
                reading.cancel();
                pane.showHint("Select or open an object, and choose Edit > Show History.");
            } else if (Choices.design() != read.design()) {
                read();
            }
        });
    }

    private String change(Revision revision) {
        int index = revisions.indexOf(revision);
        if (revision.isDeletion() || revision.reverts().isPresent()) {
            return revision.isDeletion() ? "Deleted" : "Restored";
        }
        return index + 1 == revisions.size()
                ? "Created"
                : revisions.get(index + 1).ref().equals(revision.ref()) ? "Changed" : "Renamed";
    }

    private void read() {
        read = Wizards.state();
        Workspace workspace = read.workspace();
        ObjectRef wanted = ref;
        reading.run(
                monitor -> new DocumentHistory(workspace).of(wanted),
                found -> {
                    revisions = found;
                    Widgets.setText(title, found.get(0).ref().toString());
                    grid.setRows(found);
                    pane.showContent();
                    grid.viewer().setSelection(new StructuredSelection(found.get(Math.min(1, found.size() - 1))));
                },
                pane::showHint);
    }

    private void compare() {
        int[] rows = IntStream.of(grid.viewer().getTable().getSelectionIndices())
                .sorted()
                .toArray();
        restore.setEnabled(
                rows.length == 1 && rows[0] > 0 && !revisions.get(rows[0]).isDeletion());
        if (rows.length > 0) {
            Revision older = revisions.get(rows[rows.length - 1]);
            Revision newer = revisions.get(rows.length > 1 ? rows[0] : 0);
            comparison.show(
                    label(older), Objects.toString(older.text(), ""), label(newer), Objects.toString(newer.text(), ""));
        }
    }

    private String label(Revision revision) {
        return "Revision " + revision.id()
                + (revision.isDeletion() ? ", deleted" : revision == revisions.get(0) ? ", the newest" : "");
    }

    private void restore() {
        ObjectRef target = revisions.get(0).ref();
        long id = grid.selected().orElseThrow().id();
        if (Dialogs.confirm(
                "Restore",
                "Save revision " + id + " as the newest of " + target
                        + "? The later revisions stay in the history, and no database is touched.",
                List.of(),
                "Restore")) {
            Wizards.guarded(() -> Wizards.save(workspace -> new RestoreRevision(workspace).run(target, id)));
        }
    }

    @Override
    public void setFocus() {
        pane.setFocus();
    }
}
