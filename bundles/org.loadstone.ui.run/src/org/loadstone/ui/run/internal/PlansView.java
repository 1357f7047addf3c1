package org.loadstone.ui.run.internal;

import java.util.List;
import java.util.Optional;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.part.ViewPart;
import org.loadstone.engine.RunRequest;
import org.loadstone.model.Plan;
import org.loadstone.model.design.Kind;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Wording;
import org.loadstone.repository.Run;
import org.loadstone.ui.ContentOrHint;
import org.loadstone.ui.Grid;
import org.loadstone.ui.Icon;
import org.loadstone.ui.WorkspaceSession;
import org.loadstone.ui.editor.Editors;
import org.loadstone.ui.run.Launcher;
import org.loadstone.ui.run.RunBoard;
import org.loadstone.ui.run.TaskMenu;

/** The plans, each with its last run in the active configuration. */
public final class PlansView extends ViewPart {
    private RunBoard board;
    private ContentOrHint pane;
    private Grid<ObjectRef> grid;
    private boolean updating;

    @Override
    public void createPartControl(Composite parent) {
        IWorkbenchPage page = getSite().getPage();
        board = RunBoard.of(page.getWorkbenchWindow());
        pane = new ContentOrHint(parent);
        grid = new Grid<>(pane.content(), ObjectRef.class, SWT.NONE)
                .column(
                        "Plan",
                        40,
                        SWT.LEFT,
                        ObjectRef::name,
                        plan -> last(plan).map(run -> Icon.of(run.status())).orElse(Icon.of(Kind.PLAN)))
                .column(
                        "Last run",
                        60,
                        SWT.LEFT,
                        plan -> last(plan)
                                .map(run -> (run.backfill().isPresent() ? "Backfill, " : "")
                                        + Wording.localTime(run.startedAt()))
                                .orElse("Never"));
        grid.viewer().addSelectionChangedListener(event -> {
            if (!updating) {
                grid.selected().ifPresent(board::showPlan);
            }
        });
        grid.viewer().addDoubleClickListener(event -> grid.selected().ifPresent(plan -> Editors.open(page, plan)));
        grid.menu(menu -> grid.selected().ifPresent(plan -> {
            menu.add(TaskMenu.action("&Run…", Icon.RUN, () -> Launcher.ask(page, plan, RunRequest.Part.WHOLE)));
            menu.add(Reconciling.action(page, plan));
            menu.add(TaskMenu.action("&Open Plan", Icon.of(Kind.PLAN), () -> Editors.open(page, plan)));
        }));
        getSite().setSelectionProvider(grid.viewer());
        board.listen(parent, this::update);
    }

    private Optional<Run> last(ObjectRef plan) {
        return Optional.ofNullable(board.sight().lastRuns().get(plan));
    }

    private void update() {
        List<ObjectRef> plans = WorkspaceSession.of(getSite()).state().stream()
                .map(state -> state.design().topLevel())
                .flatMap(scope -> scope.all(Plan.class).stream().map(scope::ref))
                .toList();
        updating = true;
        grid.updateRows(plans);
        // Beside an older run no plan is selected, so that a click on one leads back to its last run.
        grid.select(board.sight()
                .subject()
                .filter(plan ->
                        last(plan).map(Run::id).equals(board.sight().run().map(Run::id))));
        updating = false;
        if (plans.isEmpty()) {
            pane.showHint(board.hint());
        } else {
            pane.showContent();
        }
    }

    @Override
    public void setFocus() {
        pane.setFocus();
    }
}
