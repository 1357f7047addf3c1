package org.loadstone.ui.patch;

import org.eclipse.jface.resource.ImageDescriptor;
import org.eclipse.ui.IEditorInput;
import org.eclipse.ui.IPersistableElement;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.PartInitException;
import org.loadstone.patch.PatchSummary;
import org.loadstone.ui.Ids;
import org.loadstone.ui.Views;
import org.loadstone.workspace.Workspace;

/**
 * Names a patch.
 *
 * @param application which application of it to this workspace, or 0 for the patch that was made here
 */
record PatchInput(String name, long application) implements IEditorInput {
    static PatchInput working(String name) {
        return new PatchInput(name, 0);
    }

    boolean isWorking() {
        return application == 0;
    }

    /** Call it in a job. */
    PatchSummary read(Workspace workspace) {
        return workspace.repository().applications().of(name).stream()
                .filter(applied -> applied.id() == application)
                .findFirst()
                .map(applied -> PatchSummary.ofApplied(workspace, applied))
                .orElseGet(() -> PatchSummary.ofWorking(workspace, name));
    }

    void open(IWorkbenchPage page) {
        try {
            Views.showEditorArea(page);
            page.openEditor(this, Ids.BUNDLE + ".patch.editor");
        } catch (PartInitException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public String getName() {
        return isWorking() ? name : name + " (applied)";
    }

    @Override
    public String getToolTipText() {
        return "Patch " + getName();
    }

    @Override
    public boolean exists() {
        return false;
    }

    @Override
    public ImageDescriptor getImageDescriptor() {
        return Controls.PATCH.descriptor();
    }

    @Override
    public IPersistableElement getPersistable() {
        return null;
    }

    @Override
    public <T> T getAdapter(Class<T> type) {
        return null;
    }
}
