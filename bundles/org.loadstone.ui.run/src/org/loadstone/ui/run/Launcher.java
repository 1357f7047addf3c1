package org.loadstone.ui.run;

import java.util.List;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.ui.IWorkbenchPage;
import org.loadstone.engine.RunListener;
import org.loadstone.engine.RunPlan;
import org.loadstone.engine.RunRequest;
import org.loadstone.engine.RunState;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.ui.Background;
import org.loadstone.ui.Dialogs;
import org.loadstone.ui.SessionState;
import org.loadstone.ui.Views;
import org.loadstone.ui.run.internal.RunDialog;
import org.loadstone.ui.run.internal.RunView;
import org.loadstone.workspace.Workspace;

/** Starts runs, and shows them in the Run view. */
public final class Launcher {
    public static final String RUN_VIEW = "org.loadstone.ui.run.status";

    private Launcher() {}

    /** Asks for the parameters, and whether to resume, and then runs a plan or a task in the active configuration. */
    public static void ask(IWorkbenchPage page, SessionState state, List<ObjectRef> choices) {
        new RunDialog(state, choices).ask().ifPresent(request -> start(page, state.workspace(), request));
    }

    public static void start(IWorkbenchPage page, Workspace workspace, RunRequest request) {
        String name = "Running " + request.subject().name();
        RunView view = Views.show(page, RUN_VIEW, RunView.class);
        RunListener listener = new RunListener() {
            @Override
            public void runStarted(RunState state, boolean resumed) {
                Background.onUiThread(() -> view.follow(state.run().id()));
            }
        };
        Job job = Background.job(
                name,
                monitor -> new RunPlan(workspace).run(request, listener, monitor),
                ended -> {},
                message -> Dialogs.error(name, message));
        view.starting(job);
        job.schedule();
    }
}
