package org.loadstone.ui.diagram.mapping;

import java.util.List;
import java.util.function.Consumer;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.viewers.ArrayContentProvider;
import org.eclipse.jface.viewers.ColumnLabelProvider;
import org.eclipse.jface.viewers.ColumnViewerToolTipSupport;
import org.eclipse.jface.viewers.TableViewer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.widgets.Composite;
import org.loadstone.ui.Drags;
import org.loadstone.ui.diagram.edit.OperatorKind;
import org.loadstone.ui.forms.Widgets;

/** The operators to drag onto the canvas. A double click or Enter adds one too. */
final class OperatorPalette {
    private final TableViewer viewer;

    OperatorPalette(Composite parent, List<OperatorKind> kinds, Consumer<OperatorKind> add) {
        viewer = new TableViewer(parent, SWT.SINGLE | SWT.FULL_SELECTION | SWT.NO_SCROLL | SWT.V_SCROLL);
        viewer.setContentProvider(ArrayContentProvider.getInstance());
        viewer.setLabelProvider(new ColumnLabelProvider() {
            @Override
            public String getText(Object kind) {
                return ((OperatorKind) kind).label();
            }

            @Override
            public Image getImage(Object kind) {
                return Looks.icon((OperatorKind) kind).image();
            }

            @Override
            public String getToolTipText(Object kind) {
                return ((OperatorKind) kind).purpose();
            }
        });
        ColumnViewerToolTipSupport.enableFor(viewer);
        viewer.setInput(kinds);
        viewer.addDoubleClickListener(event -> {
            if (viewer.getStructuredSelection().getFirstElement() instanceof OperatorKind kind) {
                add.accept(kind);
            }
        });
        Drags.allowFrom(viewer);
        GridDataFactory.fillDefaults().grab(false, true).hint(SWT.DEFAULT, 100).applyTo(viewer.getControl());
    }

    void setShown(boolean shown) {
        Widgets.show(viewer.getControl(), shown);
    }
}
