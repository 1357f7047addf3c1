package org.loadstone.ui;

import org.eclipse.jface.util.LocalSelectionTransfer;
import org.eclipse.jface.viewers.StructuredViewer;
import org.eclipse.swt.dnd.DND;
import org.eclipse.swt.dnd.DragSourceAdapter;
import org.eclipse.swt.dnd.DragSourceEvent;
import org.eclipse.swt.dnd.Transfer;

/** Lets a viewer's selected rows be dragged within the workbench. */
public final class Drags {
    private Drags() {}

    public static void allowFrom(StructuredViewer viewer) {
        LocalSelectionTransfer transfer = LocalSelectionTransfer.getTransfer();
        viewer.addDragSupport(DND.DROP_COPY | DND.DROP_MOVE, new Transfer[] {transfer}, new DragSourceAdapter() {
            @Override
            public void dragStart(DragSourceEvent event) {
                transfer.setSelection(viewer.getSelection());
            }

            @Override
            public void dragFinished(DragSourceEvent event) {
                transfer.setSelection(null);
            }
        });
    }
}
