package org.loadstone.ui.internal.app;

import org.eclipse.ui.IFolderLayout;
import org.eclipse.ui.IPageLayout;
import org.eclipse.ui.IPerspectiveFactory;
import org.loadstone.ui.Ids;

/** The navigator on the left, editors on the right, and Problems below them, where other bundles add their views. */
public final class DesignPerspective implements IPerspectiveFactory {
    @Override
    public void createInitialLayout(IPageLayout layout) {
        layout.createFolder("left", IPageLayout.LEFT, 0.24f, layout.getEditorArea())
                .addView(Ids.NAVIGATOR);
        IFolderLayout bottom = layout.createFolder("bottom", IPageLayout.BOTTOM, 0.66f, layout.getEditorArea());
        bottom.addView(Ids.PROBLEMS);
        bottom.addPlaceholder(IPageLayout.ID_PROGRESS_VIEW);
    }
}
