package org.loadstone.ui.patch;

import java.util.Comparator;
import java.util.List;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.ui.part.ViewPart;
import org.loadstone.model.design.Design;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.patch.Clones;
import org.loadstone.ui.ContentOrHint;
import org.loadstone.ui.Grid;
import org.loadstone.ui.Icon;
import org.loadstone.ui.Latest;
import org.loadstone.ui.SessionState;
import org.loadstone.ui.WorkspaceSession;
import org.loadstone.workspace.Workspace;

/** The clones, and which of their originals have moved on. */
public final class ClonesView extends ViewPart {
    private ContentOrHint pane;
    private Grid<Clones.State> grid;
    private Button compare;
    private Button merge;
    private Latest reading;
    private List<Clones.State> clones = List.of();
    private Design read;

    @Override
    public void createPartControl(Composite parent) {
        pane = new ContentOrHint(parent);
        grid = new Grid<>(pane.content(), Clones.State.class, SWT.MULTI)
                .column(
                        "Clone",
                        55,
                        SWT.LEFT,
                        clone -> clone.ref().toString(),
                        clone -> clone.behind()
                                ? Icon.WARNING
                                : Icon.of(clone.ref().kind()))
                .column(
                        "Original",
                        45,
                        SWT.LEFT,
                        clone -> (clone.behind() ? "Has changed in " : "Unchanged in ")
                                + clone.original().container());
        Composite bar = Controls.bar(pane.content());
        compare = Controls.button(bar, "Compare with Original", this::compare);
        merge = Controls.button(
                bar,
                "Merge…",
                () -> Release.of(getSite()).ifPresent(release -> OwnershipCommands.merge(release, toMerge())));
        merge.setToolTipText("Bring the originals' changes into the selected clones, or into all if none is selected");
        grid.viewer().addSelectionChangedListener(event -> enable());
        grid.viewer().addDoubleClickListener(event -> compare());
        reading = new Latest("Listing clones", parent);
        WorkspaceSession.of(getSite()).listen(parent, this::read);
    }

    private void compare() {
        Release.of(getSite())
                .ifPresent(
                        release -> grid.selected().ifPresent(clone -> OwnershipCommands.compare(release, clone.ref())));
    }

    private List<ObjectRef> toMerge() {
        List<?> selected = grid.viewer().getStructuredSelection().toList();
        return clones.stream()
                .filter(clone -> clone.behind() && (selected.isEmpty() || selected.contains(clone)))
                .map(Clones.State::ref)
                .toList();
    }

    private void enable() {
        compare.setEnabled(grid.selected().isPresent());
        merge.setEnabled(!toMerge().isEmpty());
    }

    private void read() {
        SessionState state = WorkspaceSession.of(getSite()).state().orElse(null);
        if (state == null) {
            reading.cancel();
            pane.showHint("No workspace is open.");
        } else if (state.design() != read) {
            read = state.design();
            refresh(state.workspace());
        }
    }

    /** A merge that leaves a clone's text as it was changes no design, so its command calls this. */
    void refresh(Workspace workspace) {
        reading.run(monitor -> new Clones(workspace).list(null), this::show, pane::showHint);
    }

    private void show(List<Clones.State> found) {
        clones = found.stream()
                .sorted(Comparator.comparing(clone -> !clone.behind()))
                .toList();
        grid.setRows(clones);
        enable();
        if (clones.isEmpty()) {
            pane.showHint(
                    "There are no clones. Editing a reference makes one, and it is listed here with whether its original has changed since.");
        } else {
            pane.showContent();
        }
    }

    @Override
    public void setFocus() {
        pane.setFocus();
    }
}
