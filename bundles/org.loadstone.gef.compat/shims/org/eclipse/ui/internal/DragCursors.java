package org.eclipse.ui.internal;

import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Cursor;
import org.eclipse.swt.widgets.Display;

/** What GEF 3.2 asks the workbench for while a palette is docked. One cursor serves every side. */
public final class DragCursors {
    private DragCursors() {}

    public static Cursor getCursor(int side) {
        return Display.getDefault().getSystemCursor(SWT.CURSOR_HAND);
    }
}
