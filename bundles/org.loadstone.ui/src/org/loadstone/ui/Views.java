package org.loadstone.ui;

import org.eclipse.ui.IViewPart;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.PlatformUI;

/** Brings views to the front. */
public final class Views {
    private Views() {}

    public static <T extends IViewPart> T show(IWorkbenchPage page, String id, Class<T> type) {
        try {
            return type.cast(page.showView(id));
        } catch (PartInitException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Leaves a perspective that has no room for editors for the Design perspective. */
    public static void showEditorArea(IWorkbenchPage page) {
        if (!page.isEditorAreaVisible()) {
            page.setPerspective(
                    PlatformUI.getWorkbench().getPerspectiveRegistry().findPerspectiveWithId(Ids.DESIGN_PERSPECTIVE));
        }
    }
}
