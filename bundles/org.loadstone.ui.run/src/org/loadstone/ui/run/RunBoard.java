package org.loadstone.ui.run;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.eclipse.core.runtime.ListenerList;
import org.eclipse.core.runtime.jobs.IJobChangeListener;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Widget;
import org.eclipse.ui.IWorkbenchWindow;
import org.loadstone.engine.RunHistory;
import org.loadstone.engine.TaskState;
import org.loadstone.model.Configuration;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.repository.Run;
import org.loadstone.repository.Status;
import org.loadstone.ui.Background;
import org.loadstone.ui.Dialogs;
import org.loadstone.ui.Latest;
import org.loadstone.ui.SessionState;
import org.loadstone.ui.WorkspaceSession;
import org.loadstone.workspace.Workspace;

/** The run and the task that all of a window's run views show. It turns to each run that starts. For the UI thread. */
public final class RunBoard {
    private static final int POLL_MILLIS = 400;
    private static final int HISTORY_STEP = 30;
    private static final RunReader.Choice FIRST_CHOICE =
            new RunReader.Choice(OptionalLong.empty(), Optional.empty(), HISTORY_STEP);

    private final Shell shell;
    private final WorkspaceSession session;
    private final Latest polling;
    private final ListenerList<Runnable> listeners = new ListenerList<>();
    private Optional<Workspace> workspace = Optional.empty();
    private Optional<RunReader.Reading> reading = Optional.empty();
    private RunReader.Choice choice = FIRST_CHOICE;
    private Optional<ObjectRef> selected = Optional.empty();
    private Optional<String> trouble = Optional.empty();
    private String startingNote;
    private Optional<Job> starting = Optional.empty();

    private RunBoard(IWorkbenchWindow window) {
        shell = window.getShell();
        session = WorkspaceSession.of(window);
        polling = new Latest("Looking at runs", shell);
        session.listen(shell, this::followWorkspace);
        // Not while a perspective's views are being made, which reading would slow down.
        Background.onUiThread(this::tick);
    }

    public static RunBoard of(IWorkbenchWindow window) {
        String key = RunBoard.class.getName();
        if (window.getShell().getData(key) == null) {
            window.getShell().setData(key, new RunBoard(window));
        }
        return (RunBoard) window.getShell().getData(key);
    }

    /** Runs the listener now and after every change, until the owner is disposed of. */
    public void listen(Widget owner, Runnable listener) {
        listeners.add(listener);
        owner.addDisposeListener(event -> listeners.remove(listener));
        listener.run();
    }

    public RunSight sight() {
        return reading.filter(last -> trouble.isEmpty())
                .map(RunReader.Reading::sight)
                .orElse(RunSight.NOTHING);
    }

    /** What a view says while there is no run to show. */
    public String hint() {
        if (workspace.isEmpty()) {
            return "No workspace is open. Choose File > Open Workspace, or File > Open the Sample.";
        }
        return trouble.orElseGet(() -> reading.isEmpty()
                ? "Reading the runs…"
                : sight().subject()
                        .map(plan -> "Plan " + plan.name()
                                + " has not run in this configuration. Deploy the design, then choose Run.")
                        .orElse("There is no plan yet. Add one with File > New > Plan."));
    }

    public void showRun(long run) {
        choose(choice.of(run));
    }

    /** Shows the plan's last run, or the plan itself if it has none. */
    public void showPlan(ObjectRef plan) {
        choose(choice.of(plan));
    }

    public boolean mayHaveOlderRuns() {
        return sight().recent().size() == choice.historyLength();
    }

    public void readOlderRuns() {
        choose(new RunReader.Choice(choice.run(), choice.plan(), choice.historyLength() + HISTORY_STEP));
    }

    public Optional<ObjectRef> selected() {
        return selected;
    }

    public void select(ObjectRef task) {
        if (!selected.equals(Optional.of(task))) {
            selected = Optional.of(task);
            fire();
        }
    }

    /** Whether a run has been launched that has no number yet, as when it waits for a database. */
    public boolean isStarting() {
        return starting.isPresent();
    }

    /** Stops the run that is starting, or else the one on show. */
    public void stop() {
        if (isStarting()) {
            starting.get().cancel();
            return;
        }
        RunHistory history = new RunHistory(workspace.orElseThrow());
        Run shown = sight().run().orElseThrow();
        long run = shown.id();
        boolean production = session.state()
                .flatMap(state -> state.design().topLevel().find(Configuration.class, shown.configuration()))
                .filter(Configuration::isProduction)
                .isPresent();
        String warning = RunLabels.title(shown) + ", started by " + shown.startedBy()
                + ", is in production. Stopping it rolls its running tasks back.";
        if (production && !Dialogs.confirm("Stop", warning, List.of(), "Stop Run " + run)) {
            return;
        }
        Background.run(
                "Stopping run " + run,
                monitor -> {
                    history.stop(run);
                    return run;
                },
                stopped -> {});
    }

    void launched(Job job) {
        starting = Optional.of(job);
        startingNote = "Starting";
        job.addJobChangeListener(IJobChangeListener.onDone(event -> Background.onUiThread(() -> {
            starting = starting.filter(other -> other != job);
            fire();
        })));
        fire();
    }

    /** What the run that is starting does, or waits for. */
    String startingNote() {
        return startingNote;
    }

    void note(String note) {
        startingNote = note;
        fire();
    }

    void started(long run) {
        starting = Optional.empty();
        showRun(run);
    }

    private void choose(RunReader.Choice next) {
        choice = next;
        read();
    }

    private void followWorkspace() {
        Optional<Workspace> open = session.state().map(SessionState::workspace);
        if (!open.equals(workspace)) {
            polling.cancel();
            workspace = open;
            reading = Optional.empty();
            choice = FIRST_CHOICE;
            selected = Optional.empty();
            trouble = Optional.empty();
            fire();
        }
    }

    private void tick() {
        if (!shell.isDisposed()) {
            if (!polling.isBusy()) {
                read();
            }
            shell.getDisplay().timerExec(POLL_MILLIS, this::tick);
        }
    }

    private void read() {
        RunReader.Choice wanted = choice;
        Optional<RunReader.Reading> before = reading;
        session.state()
                .ifPresent(state ->
                        polling.run(monitor -> new RunReader(state).read(wanted, before), this::show, message -> {
                            trouble = Optional.of(message);
                            fire();
                        }));
    }

    private void show(RunReader.Reading next) {
        if (trouble.isEmpty() && reading.orElse(null) == next) {
            return;
        }
        Map<ObjectRef, TaskState> before = sight().tasks();
        trouble = Optional.empty();
        reading = Optional.of(next);
        choice = next.choice();
        selected = sight().tasks().values().stream()
                .filter(task -> task.status() == Status.FAILED)
                .map(TaskState::ref)
                .filter(task -> !before.containsKey(task) || before.get(task).status() != Status.FAILED)
                .findFirst()
                .or(() -> selected);
        fire();
    }

    private void fire() {
        listeners.forEach(Runnable::run);
    }
}
