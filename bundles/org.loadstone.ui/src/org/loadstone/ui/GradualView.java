package org.loadstone.ui;

import org.eclipse.swt.widgets.Composite;
import org.eclipse.ui.part.ViewPart;

/**
 * A view that is filled in a later turn of the event loop, or as soon as it gets the focus. A perspective makes all its
 * views in one turn. A view that provides a selection cannot be one, since the platform asks for that at once.
 */
public abstract class GradualView extends ViewPart {
    private Composite unfilled;

    protected abstract void fill(Composite parent);

    protected abstract void focus();

    @Override
    public final void createPartControl(Composite parent) {
        unfilled = parent;
        Background.onUiThread(this::fillOnce);
    }

    private void fillOnce() {
        Composite parent = unfilled;
        unfilled = null;
        if (parent != null && !parent.isDisposed()) {
            fill(parent);
            parent.layout();
        }
    }

    @Override
    public final void setFocus() {
        fillOnce();
        focus();
    }
}
