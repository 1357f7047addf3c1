package org.loadstone.ui.forms.refactor;

import java.util.List;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.ui.part.ViewPart;
import org.loadstone.model.design.Design;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Wording;
import org.loadstone.ui.ContentOrHint;
import org.loadstone.ui.Grid;
import org.loadstone.ui.Icon;
import org.loadstone.ui.Ids;
import org.loadstone.ui.Labels;
import org.loadstone.ui.Latest;
import org.loadstone.ui.Palette;
import org.loadstone.ui.SessionHandler;
import org.loadstone.ui.SessionState;
import org.loadstone.ui.Views;
import org.loadstone.ui.WorkspaceSession;
import org.loadstone.ui.editor.Editors;
import org.loadstone.ui.forms.Choices;
import org.loadstone.ui.forms.Widgets;
import org.loadstone.ui.forms.wizards.Wizards;
import org.loadstone.workspace.refactor.FindReferences;
import org.loadstone.workspace.refactor.Reference;

/** What refers to an object or to one of its columns. It follows the saved design; a double click goes to the place. */
public final class ReferencesView extends ViewPart {
    private static final String ID = Ids.BUNDLE + ".forms.references";

    private ContentOrHint pane;
    private Combo subject;
    private Label count;
    private Grid<Reference> grid;
    private Latest search;
    private Subjects subjects;
    private Design searched;

    /** Find References. */
    public static final class Show extends SessionHandler {
        @Override
        protected void execute(Invocation call) {
            call.selection().stream()
                    .findFirst()
                    .ifPresent(ref ->
                            Views.show(call.page(), ID, ReferencesView.class).show(ref));
        }
    }

    @Override
    public void createPartControl(Composite parent) {
        pane = new ContentOrHint(parent);
        Composite top = Widgets.panel(pane.content(), 2);
        GridLayoutFactory.fillDefaults()
                .numColumns(2)
                .margins(6, 4)
                .spacing(10, 0)
                .applyTo(top);
        subject = Widgets.combo(top, List.of());
        GridDataFactory.swtDefaults().hint(320, SWT.DEFAULT).applyTo(subject);
        subject.addListener(SWT.Selection, event -> search());
        count = Widgets.label(top, "", Palette.MUTED);
        grid = new Grid<>(pane.content(), Reference.class, SWT.NONE)
                .column(
                        "Object",
                        30,
                        SWT.LEFT,
                        found -> found.holder().name(),
                        found -> Icon.of(found.holder().kind()))
                .column("Kind", 20, SWT.LEFT, found -> Labels.whereabouts(found.holder()))
                .column("Use", 50, SWT.LEFT, Reference::description);
        grid.viewer()
                .addDoubleClickListener(event -> grid.selected()
                        .ifPresent(found -> Editors.open(getSite().getPage(), found.place())));
        search = new Latest("Finding references", parent);
        WorkspaceSession.of(getSite()).listen(parent, () -> {
            if (subjects == null || Choices.design().member(subjects.ref()).isEmpty()) {
                subjects = null;
                search.cancel();
                pane.showHint("Select or open an object, and choose Edit > Find References.");
            } else if (Choices.design() != searched) {
                String chosen = subject.getText();
                list(subjects.ref(), chosen);
            }
        });
    }

    private void show(ObjectRef ref) {
        list(ref, "");
        pane.showContent();
    }

    private void list(ObjectRef ref, String chosen) {
        subjects = Subjects.of(ref);
        subject.setItems(subjects.labels().toArray(String[]::new));
        subject.select(Math.max(0, subject.indexOf(chosen)));
        search();
    }

    private void search() {
        SessionState state = Wizards.state();
        searched = state.design();
        ObjectRef ref = subjects.ref();
        String column = subjects.column(subject.getSelectionIndex());
        Widgets.setText(count, "Searching…");
        search.run(
                monitor -> FindReferences.to(state.workspace().planner(state.design()), ref, column),
                found -> {
                    grid.setRows(found);
                    Widgets.setText(
                            count,
                            found.isEmpty() ? "Nothing refers to it." : Wording.count(found.size(), "reference"));
                },
                failure -> Widgets.setText(count, failure));
    }

    @Override
    public void setFocus() {
        grid.viewer().getTable().setFocus();
    }
}
