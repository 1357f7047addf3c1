package org.loadstone.ui.deploy;

import java.util.stream.Stream;
import org.eclipse.ui.IEditorPart;
import org.eclipse.ui.IPerspectiveDescriptor;
import org.eclipse.ui.IStartup;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.IWorkbenchWindow;
import org.eclipse.ui.PerspectiveAdapter;
import org.eclipse.ui.PlatformUI;
import org.loadstone.ui.Background;
import org.loadstone.ui.Ids;

/**
 * Opens the Control Center with the Release perspective. It is an editor, which a layout cannot hold.
 */
public final class CenterOpener extends PerspectiveAdapter implements IStartup {
    static final String RELEASE = Ids.BUNDLE + ".patch.release";

    @Override
    public void earlyStartup() {
        Background.onUiThread(
                () -> Stream.of(PlatformUI.getWorkbench().getWorkbenchWindows()).forEach(this::follow));
    }

    private void follow(IWorkbenchWindow window) {
        window.addPerspectiveListener(this);
        IWorkbenchPage page = window.getActivePage();
        if (page.getPerspective().getId().equals(RELEASE)) {
            IEditorPart welcome = page.getActiveEditor();
            ControlCenter.PAGE.open(page);
            page.activate(welcome);
        }
    }

    @Override
    public void perspectiveActivated(IWorkbenchPage page, IPerspectiveDescriptor perspective) {
        if (perspective.getId().equals(RELEASE)) {
            // In a turn of its own, after the perspective's views.
            Background.onUiThread(() -> {
                if (page.getPerspective() == perspective) {
                    ControlCenter.PAGE.open(page);
                }
            });
        }
    }
}
