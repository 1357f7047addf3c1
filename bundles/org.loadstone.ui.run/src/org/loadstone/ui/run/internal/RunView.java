package org.loadstone.ui.run.internal;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.core.runtime.jobs.IJobChangeListener;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.viewers.StructuredSelection;
import org.eclipse.jface.widgets.WidgetFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CLabel;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.ui.part.ViewPart;
import org.loadstone.engine.RunHistory;
import org.loadstone.engine.TaskState;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Wording;
import org.loadstone.repository.Attempt;
import org.loadstone.repository.Run;
import org.loadstone.repository.Status;
import org.loadstone.ui.Background;
import org.loadstone.ui.ContentOrHint;
import org.loadstone.ui.Grid;
import org.loadstone.ui.Icon;
import org.loadstone.ui.Labels;
import org.loadstone.ui.Palette;
import org.loadstone.ui.WorkspaceSession;
import org.loadstone.ui.editor.Editors;
import org.loadstone.ui.run.RunWatch;
import org.loadstone.ui.run.TaskDetail;

/** The tasks of a run as it goes, with Stop, and the selected task's error and SQL. */
public final class RunView extends ViewPart {
    private final Map<ObjectRef, TaskState> tasks = new HashMap<>();
    private ContentOrHint pane;
    private Combo runs;
    private CLabel summary;
    private Button stop;
    private Grid<ObjectRef> grid;
    private TaskDetail detail;
    private RunWatch watch;
    private RunWatch.Sight sight;
    private Job starting;

    @Override
    public void createPartControl(Composite parent) {
        GridLayoutFactory.fillDefaults().spacing(0, 0).applyTo(parent);
        Composite bar = new Composite(parent, SWT.NONE);
        GridLayoutFactory.fillDefaults().numColumns(3).margins(6, 3).applyTo(bar);
        GridDataFactory.fillDefaults().applyTo(bar);
        runs = new Combo(bar, SWT.READ_ONLY);
        GridDataFactory.swtDefaults().hint(400, SWT.DEFAULT).applyTo(runs);
        runs.addListener(
                SWT.Selection,
                event -> watch.choose(
                        sight.recent().get(runs.getSelectionIndex()).id()));
        summary = new CLabel(bar, SWT.NONE);
        GridDataFactory.fillDefaults().grab(true, false).applyTo(summary);
        stop = WidgetFactory.button(SWT.PUSH)
                .text("Stop")
                .image(Icon.STOP.image())
                .onSelect(event -> stop())
                .create(bar);

        Palette.unstyled(stop);

        pane = new ContentOrHint(parent);
        SashForm halves = new SashForm(pane.content(), SWT.HORIZONTAL);
        GridDataFactory.fillDefaults().grab(true, true).applyTo(halves);
        grid = new Grid<>(halves, ObjectRef.class, SWT.NONE)
                .column(
                        "Task",
                        42,
                        SWT.LEFT,
                        ObjectRef::name,
                        task -> Icon.of(tasks.get(task).status()))
                .column(
                        "Status",
                        22,
                        SWT.LEFT,
                        task -> Labels.capital(tasks.get(task).status().word()))
                .column("Rows", 18, SWT.RIGHT, task -> rows(tasks.get(task)))
                .column(
                        "Time",
                        18,
                        SWT.RIGHT,
                        task -> tasks.get(task)
                                .attempt()
                                .map(Attempt::duration)
                                .map(Wording::duration)
                                .orElse(""));
        detail = new TaskDetail(halves);
        grid.viewer().addSelectionChangedListener(event -> showDetail());
        grid.viewer()
                .addDoubleClickListener(event ->
                        grid.selected().ifPresent(task -> Editors.open(getSite().getPage(), task)));
        getSite().setSelectionProvider(grid.viewer());
        watch = new RunWatch(parent, WorkspaceSession.of(getSite()), this::show, pane::showHint);
    }

    private static String rows(TaskState task) {
        return task.status() == Status.COMPLETED ? Wording.number(task.rows()) : "";
    }

    /** A run may wait for a database before it has a number. Until then, Stop cancels its job. */
    public void starting(Job job) {
        starting = job;
        job.addJobChangeListener(IJobChangeListener.onDone(event -> Background.onUiThread(() -> started(job))));
        showSummary();
    }

    private void started(Job job) {
        if (starting == job && !stop.isDisposed()) {
            starting = null;
            showSummary();
        }
    }

    public void follow(long run) {
        if (!stop.isDisposed()) {
            starting = null;

            watch.choose(run);
        }
    }

    private void show(Optional<RunWatch.Sight> found) {
        sight = found.orElse(null);
        runs.setEnabled(sight != null);
        showSummary();
        if (sight == null) {
            runs.removeAll();
            grid.setRows(List.of());
            tasks.clear();
            pane.showHint("Nothing has run yet. Deploy the design, then choose Run in the toolbar.");
            return;
        }
        String[] labels = sight.recent().stream().map(RunView::label).toArray(String[]::new);
        if (!Arrays.equals(labels, runs.getItems())) {
            runs.setItems(labels);
        }
        runs.select(runs.indexOf(label(sight.shown().run())));
        showTasks(sight.shown().tasks());
        pane.showContent();
    }

    private void showTasks(List<TaskState> states) {
        Optional<ObjectRef> newlyFailed = states.stream()
                .filter(task -> task.status() == Status.FAILED)
                .map(TaskState::ref)
                .filter(task -> !tasks.containsKey(task) || tasks.get(task).status() != Status.FAILED)
                .findFirst();
        states.forEach(task -> tasks.put(task.ref(), task));
        List<ObjectRef> order = states.stream().map(TaskState::ref).toList();
        if (order.equals(grid.viewer().getInput())) {
            grid.viewer().refresh();
        } else {
            grid.setRows(order);
        }
        newlyFailed.ifPresent(task -> grid.viewer().setSelection(new StructuredSelection(task), true));
        showDetail();
    }

    private void showDetail() {
        detail.show(grid.selected().map(tasks::get));
    }

    private void showSummary() {
        if (starting != null || sight == null) {
            summary.setImage(starting == null ? null : Icon.of(Status.WAITING).image());
            summary.setText(starting == null ? "" : "Starting…");
            stop.setEnabled(starting != null);
        } else {
            Status status = sight.shown().run().status();
            summary.setImage(Icon.of(status).image());
            summary.setText(Labels.capital(status.word())
                    + (status == Status.COMPLETED
                            ? " all tasks"
                            : ": " + sight.shown().tally()));
            stop.setEnabled(status == Status.RUNNING);
        }
    }

    private static String label(Run run) {
        return "Run " + run.id() + ": " + run.subject().name() + " in " + run.configuration() + ", "
                + Wording.localTime(run.startedAt());
    }

    private void stop() {
        if (starting != null) {
            starting.cancel();
            return;
        }
        long run = sight.shown().run().id();
        WorkspaceSession.of(getSite())
                .state()
                .ifPresent(state -> Background.run(
                        "Stopping run " + run,
                        monitor -> {
                            new RunHistory(state.workspace()).stop(run);
                            return run;
                        },
                        stopped -> {}));
    }

    @Override
    public void setFocus() {
        pane.setFocus();
    }
}
