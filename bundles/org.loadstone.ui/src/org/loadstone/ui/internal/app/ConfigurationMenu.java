package org.loadstone.ui.internal.app;

import java.util.List;
import java.util.Optional;
import org.eclipse.jface.action.Action;
import org.eclipse.jface.action.IAction;
import org.eclipse.ui.PlatformUI;
import org.loadstone.model.Configuration;
import org.loadstone.model.design.Tables;
import org.loadstone.ui.Background;
import org.loadstone.ui.Dialogs;
import org.loadstone.ui.WorkspaceSession;
import org.loadstone.workspace.Workspace;

/** Chooses the active configuration. */
public final class ConfigurationMenu extends ActionMenu {
    @Override
    protected List<IAction> actions() {
        WorkspaceSession session = WorkspaceSession.of(PlatformUI.getWorkbench());
        List<IAction> choices = session.state().stream()
                .flatMap(state -> Tables.active(state.design().topLevel().all(Configuration.class)).stream()
                        .map(configuration -> choice(
                                label(configuration),
                                state.configuration().equals(Optional.of(configuration)),
                                () -> use(session, state.workspace(), configuration.getName()))))
                .toList();
        IAction none = new Action("No configurations") {};
        none.setEnabled(false);
        return choices.isEmpty() ? List.of(none) : choices;
    }

    static String label(Configuration configuration) {
        return Dialogs.literal(configuration.getName()) + (configuration.isProduction() ? " (production)" : "");
    }

    private static void use(WorkspaceSession session, Workspace workspace, String name) {
        Background.run(
                "Switching configuration",
                monitor -> {
                    workspace.useConfiguration(name);
                    session.reload();
                    return name;
                },
                used -> {});
    }
}
