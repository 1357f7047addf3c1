package org.loadstone.ui.forms.wizards;

import java.util.List;
import java.util.function.Function;
import org.eclipse.ui.PlatformUI;
import org.loadstone.model.Container;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.ui.Background;
import org.loadstone.ui.Dialogs;
import org.loadstone.ui.SessionState;
import org.loadstone.ui.WorkspaceSession;
import org.loadstone.workspace.Workspace;

/** What the wizards and their commands share. */
public final class Wizards {
    private Wizards() {}

    public static WorkspaceSession session() {
        return WorkspaceSession.of(PlatformUI.getWorkbench());
    }

    public static SessionState state() {
        return session().state().orElseThrow(() -> new LoadstoneException("No workspace is open."));
    }

    /** Shows a refusal in a dialog. */
    public static void guarded(Runnable action) {
        try {
            action.run();
        } catch (LoadstoneException refusal) {
            Dialogs.error("Loadstone", refusal.getMessage());
        }
    }

    /** The containers that can be changed. */
    static List<String> containers() {
        return state().design().topLevel().all(Container.class).stream()
                .filter(container -> !container.isPredefined())
                .map(Container::getName)
                .toList();
    }

    /** Runs work that saves to the repository, and returns once the session has been told. */
    public static <T> T save(Function<Workspace, T> work) {
        WorkspaceSession session = session();
        Workspace workspace = state().workspace();
        return Background.await(() -> {
            T result = work.apply(workspace);
            session.reload();
            return result;
        });
    }
}
