package org.loadstone.ui.run.internal;

import java.util.List;
import java.util.Optional;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CLabel;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.loadstone.engine.RunHistory;
import org.loadstone.engine.TaskState;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Wording;
import org.loadstone.repository.Attempt;
import org.loadstone.repository.Run;
import org.loadstone.ui.ContentOrHint;
import org.loadstone.ui.Dialogs;
import org.loadstone.ui.GradualView;
import org.loadstone.ui.Icon;
import org.loadstone.ui.Latest;
import org.loadstone.ui.WorkspaceSession;
import org.loadstone.ui.run.RunBoard;
import org.loadstone.ui.run.RunLabels;
import org.loadstone.ui.run.TaskDetail;

/** The selected task's error and SQL, for its latest try or an earlier one. */
public final class TaskLogView extends GradualView {
    private RunBoard board;
    private ContentOrHint pane;
    private CLabel title;
    private Combo tries;
    private TaskDetail detail;
    private Latest reading;
    private Optional<Shown> shown = Optional.empty();
    private List<Attempt> earlier = List.of();

    private record Shown(String run, int ordinal) {}

    @Override
    protected void fill(Composite parent) {
        board = RunBoard.of(getSite().getWorkbenchWindow());
        reading = new Latest("Reading earlier tries", parent);
        pane = new ContentOrHint(parent);
        Composite bar = new Composite(pane.content(), SWT.NONE);
        GridLayoutFactory.fillDefaults().margins(6, 3).applyTo(bar);
        GridDataFactory.fillDefaults().applyTo(bar);
        title = new CLabel(bar, SWT.NONE);
        GridDataFactory.fillDefaults().grab(true, false).hint(100, SWT.DEFAULT).applyTo(title);
        tries = new Combo(bar, SWT.READ_ONLY);
        GridDataFactory.fillDefaults().hint(100, SWT.DEFAULT).applyTo(tries);
        tries.addListener(SWT.Selection, event -> update());
        detail = new TaskDetail(pane.content());
        offer(List.of());
        board.listen(parent, this::update);
    }

    private void update() {
        Optional<Run> run = board.sight().run();
        Optional<TaskState> latest = board.selected().map(board.sight().tasks()::get);
        Optional<Shown> now = latest.flatMap(TaskState::attempt)
                .map(attempt -> new Shown(run.orElseThrow().token(), attempt.ordinal()));
        if (!now.equals(shown)) {
            shown = now;
            reading.cancel();
            offer(List.of());
            now.ifPresent(attempt ->
                    readEarlier(run.orElseThrow(), latest.orElseThrow().ref(), attempt.ordinal()));
        }
        if (latest.isEmpty()) {
            pane.showHint(run.isEmpty() ? board.hint() : TaskDetail.HINT);
            return;
        }
        int chosen = tries.getSelectionIndex();
        TaskState task =
                chosen > 0 ? TaskState.of(latest.get().ref(), earlier.get(earlier.size() - chosen)) : latest.get();
        title.setImage(Icon.of(task.status()).image());
        title.setText(Dialogs.literal(task.name() + "  ·  " + RunLabels.outcome(task)));
        title.setToolTipText(task.attempt()
                .map(attempt -> "Started " + Wording.localTime(attempt.startedAt()))
                .orElse(null));
        detail.show(Optional.of(task));
        pane.showContent();
    }

    private void readEarlier(Run run, ObjectRef task, int ordinal) {
        WorkspaceSession.of(getSite())
                .state()
                .ifPresent(state -> reading.run(
                        monitor -> new RunHistory(state.workspace())
                                .attempts(run.id()).stream()
                                        .filter(attempt -> attempt.ordinal() < ordinal
                                                && attempt.task().equals(task))
                                        .toList(),
                        this::offer,
                        pane::showHint));
    }

    private void offer(List<Attempt> attempts) {
        earlier = attempts;
        tries.setItems("Try " + (attempts.size() + 1) + ", the latest");
        for (int number = attempts.size(); number > 0; number--) {
            Attempt attempt = attempts.get(number - 1);
            tries.add("Try " + number + ", " + attempt.status().word() + ", " + Wording.localTime(attempt.startedAt()));
        }
        tries.select(0);
        tries.setVisible(!attempts.isEmpty());
        ((GridData) tries.getLayoutData()).exclude = attempts.isEmpty();
        tries.requestLayout();
    }

    @Override
    protected void focus() {
        pane.setFocus();
    }
}
