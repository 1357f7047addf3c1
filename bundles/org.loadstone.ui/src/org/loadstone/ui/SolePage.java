package org.loadstone.ui;

import org.eclipse.jface.resource.ImageDescriptor;
import org.eclipse.ui.IEditorInput;
import org.eclipse.ui.IEditorPart;
import org.eclipse.ui.IPersistableElement;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.PartInitException;

/** The input of an editor that shows no object, and of which a window has one at most. */
public record SolePage(String editor, String getName, Icon icon) implements IEditorInput {
    public IEditorPart open(IWorkbenchPage page) {
        try {
            Views.showEditorArea(page);
            return page.openEditor(this, editor);
        } catch (PartInitException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public boolean exists() {
        return false;
    }

    @Override
    public ImageDescriptor getImageDescriptor() {
        return icon.descriptor();
    }

    @Override
    public IPersistableElement getPersistable() {
        return null;
    }

    @Override
    public String getToolTipText() {
        return getName;
    }

    @Override
    public <T> T getAdapter(Class<T> type) {
        return null;
    }
}
