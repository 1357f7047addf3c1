package org.loadstone.ui.internal.session;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.ListenerList;
import org.eclipse.core.runtime.SafeRunner;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.swt.widgets.Widget;
import org.eclipse.ui.IEditorReference;
import org.eclipse.ui.IWorkbench;
import org.eclipse.ui.IWorkbenchWindow;
import org.eclipse.ui.services.IEvaluationService;
import org.loadstone.lang.Lode;
import org.loadstone.model.design.Design;
import org.loadstone.model.design.Problem;
import org.loadstone.plan.Validator;
import org.loadstone.sql.connect.Keyring;
import org.loadstone.ui.Background;
import org.loadstone.ui.Dialogs;
import org.loadstone.ui.Ids;
import org.loadstone.ui.SessionState;
import org.loadstone.ui.WorkspaceSession;
import org.loadstone.ui.internal.security.AskingKeyring;
import org.loadstone.workspace.Workspace;
import org.loadstone.workspace.access.Access;

/** Keeps the session's state in step with the repository, by looking at it once a second. */
final class PollingSession implements WorkspaceSession {
    private static final int POLL_MILLIS = 1000;

    private final IWorkbench workbench;
    private final ListenerList<Runnable> listeners = new ListenerList<>();
    private final Keyring keyring = new AskingKeyring();
    private final ListenerList<Consumer<Optional<String>>> troubled = new ListenerList<>();
    private final Object reading = new Object();
    private final Job poll =
            quiet(Background.job("Looking for changes", monitor -> look(), found -> report(null), this::report));
    private final Job validation =
            quiet(Background.job("Validating", monitor -> validate(), Runnable::run, this::complain));
    private volatile Workspace workspace;
    private volatile SessionState state;
    private String complaint;
    private String trouble;

    PollingSession(IWorkbench workbench) {
        this.workbench = workbench;
        Background.onUiThread(this::tick);
    }

    private static Job quiet(Job job) {
        job.setSystem(true);
        return job;
    }

    private void tick() {
        if (!workbench.isClosing()) {
            if (workspace != null && poll.getState() == Job.NONE) {
                poll.schedule();
            }
            workbench.getDisplay().timerExec(POLL_MILLIS, this::tick);
        }
    }

    @Override
    public Optional<SessionState> state() {
        return Optional.ofNullable(state);
    }

    @Override
    public Keyring keyring() {
        return keyring;
    }

    @Override
    public void listen(Widget owner, Runnable listener) {
        Runnable guarded = () -> {
            if (!owner.isDisposed()) {
                listener.run();
            }
        };
        listeners.add(guarded);
        owner.addDisposeListener(event -> listeners.remove(guarded));
        listener.run();
    }

    @Override
    public void open(Supplier<Workspace> opener, Runnable then) {
        Background.run(
                "Opening the workspace",
                monitor -> {
                    Workspace opened = opener.get();
                    opened.useKeyring(keyring);
                    RecentWorkspaces.add(opened.folder());
                    // Starts the parser here, so that the first editor does not start it on the UI thread.
                    Lode.parse("");
                    return snapshot(opened);
                },
                first -> {
                    if (close()) {
                        workspace = first.workspace();
                        publish(first);
                        validation.schedule();
                        then.run();
                    } else {
                        release(first.workspace());
                    }
                });
    }

    @Override
    public boolean close() {
        Workspace closing = workspace;
        if (closing == null) {
            return true;
        }
        if (!closeEditors() || !RunningWork.stopWithConsent()) {
            return false;
        }
        workspace = null;
        report(null);
        publish(null);
        release(closing);
        return true;
    }

    private boolean closeEditors() {
        return Stream.of(workbench.getWorkbenchWindows())
                .map(IWorkbenchWindow::getActivePage)
                .allMatch(page -> page.closeEditors(
                        Stream.of(page.getEditorReferences())
                                .filter(editor -> !List.of(Ids.WELCOME, Ids.CONTROL_CENTER)
                                        .contains(editor.getId()))
                                .toArray(IEditorReference[]::new),
                        true));
    }

    /** Closes a workspace once the jobs that may still be reading it have ended. */
    private void release(Workspace closing) {
        Job[] users = Job.getJobManager().find(Background.FAMILY);
        Function<IProgressMonitor, Workspace> work = monitor -> {
            RunningWork.join(users);
            closing.close();
            return closing;
        };
        quiet(Background.job("Closing the workspace", work, closed -> {}, this::complain))
                .schedule();
    }

    @Override
    public void reload() {
        read();
    }

    private boolean look() {
        Optional.ofNullable(workspace).ifPresent(open -> open.repository().check());
        return read();
    }

    /** An outage passes by itself, so it opens no dialog. @param found null for none */
    private void report(String found) {
        String now = workspace == null ? null : found;
        if (!Objects.equals(now, trouble)) {
            trouble = now;
            troubled.forEach(listener -> listener.accept(Optional.ofNullable(now)));
        }
    }

    @Override
    public void listenForTrouble(Widget owner, Consumer<Optional<String>> listener) {
        troubled.add(listener);
        owner.addDisposeListener(event -> troubled.remove(listener));
    }

    private boolean read() {
        // One at a time, so that states reach the UI thread in the order in which they were read.
        synchronized (reading) {
            Workspace open = workspace;
            if (open != null) {
                SessionState found = snapshot(open);
                Background.onUiThread(() -> update(found));
            }
            return open != null;
        }
    }

    private SessionState snapshot(Workspace open) {
        Design design = open.design();
        Access fresh = open.access();
        Access access = Optional.ofNullable(state)
                .filter(last ->
                        last.design() == design && last.access().policy().equals(fresh.policy()))
                .map(SessionState::access)
                .orElseGet(fresh::complete);
        return new SessionState(open, design, open.activeConfiguration(design), Optional.empty(), access);
    }

    private void update(SessionState found) {
        if (found.workspace() != workspace) {
            return;
        }
        boolean saved = found.design() != state.design();
        if (saved
                || !found.access().policy().equals(state.access().policy())
                || !found.configuration().equals(state.configuration())) {
            publish(new SessionState(
                    workspace, found.design(), found.configuration(), state.problems(), found.access()));
        }
        if (saved) {
            validation.schedule();
        }
    }

    private Runnable validate() {
        SessionState checked = state;
        if (checked == null) {
            return () -> {};
        }
        List<Problem> problems = new Validator(checked.workspace().planner(checked.design())).all();
        return () -> {
            if (state != null && state.design() == checked.design()) {
                publish(new SessionState(
                        workspace, state.design(), state.configuration(), Optional.of(problems), state.access()));
            }
        };
    }

    private void publish(SessionState next) {
        state = next;
        listeners.forEach(listener -> SafeRunner.run(listener::run));
        workbench.getService(IEvaluationService.class).requestEvaluation(SessionTester.WORKSPACE_OPEN);
    }

    /** A failure that lasts would otherwise open a dialog every second. */
    private void complain(String message) {
        if (workspace != null && !message.equals(complaint)) {
            complaint = message;
            Dialogs.error("Reading the workspace", message);
        }
    }

    void shutDown() {
        Workspace closing = workspace;
        workspace = null;
        Job.getJobManager().cancel(Background.FAMILY);
        RunningWork.join(Job.getJobManager().find(Background.FAMILY));
        if (closing != null) {
            closing.close();
        }
    }
}
