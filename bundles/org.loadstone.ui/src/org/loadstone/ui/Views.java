package org.loadstone.ui;

import org.eclipse.ui.IViewPart;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.PartInitException;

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
}
