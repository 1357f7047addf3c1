package org.loadstone.ui;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.TableColumnLayout;
import org.eclipse.jface.viewers.ArrayContentProvider;
import org.eclipse.jface.viewers.ColumnLabelProvider;
import org.eclipse.jface.viewers.ColumnViewerToolTipSupport;
import org.eclipse.jface.viewers.ColumnWeightData;
import org.eclipse.jface.viewers.TableViewer;
import org.eclipse.jface.viewers.TableViewerColumn;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Composite;

/** A read-only table of typed rows, whose columns share its width. It draws only the rows in sight. */
public final class Grid<T> {
    /** A longer text may be cut off, so a tip shows it whole. */
    private static final int TIP_FROM = 40;

    private final Class<T> type;
    private final TableViewer viewer;
    private final TableColumnLayout layout = new TableColumnLayout();

    public Grid(Composite parent, Class<T> type, int style) {
        this.type = type;
        Composite frame = new Composite(parent, SWT.NONE);
        frame.setLayout(layout);
        if (parent.getLayout() instanceof GridLayout) {
            GridDataFactory.fillDefaults().grab(true, true).applyTo(frame);
        }
        viewer = new TableViewer(frame, style | SWT.FULL_SELECTION | SWT.VIRTUAL);
        viewer.setUseHashlookup(true);
        ColumnViewerToolTipSupport.enableFor(viewer);
        viewer.setContentProvider(ArrayContentProvider.getInstance());
        viewer.getTable().setHeaderVisible(true);
    }

    public Grid<T> column(String title, int weight, int alignment, Function<T, String> text) {
        return column(title, weight, alignment, text, row -> null);
    }

    /** @param icon may give null */
    public Grid<T> column(String title, int weight, int alignment, Function<T, String> text, Function<T, Icon> icon) {
        TableViewerColumn column = new TableViewerColumn(viewer, alignment);
        column.getColumn().setText(title);
        column.setLabelProvider(new ColumnLabelProvider() {
            @Override
            public String getText(Object row) {
                return text.apply(type.cast(row)).lines().findFirst().orElse("");
            }

            @Override
            public Image getImage(Object row) {
                return Optional.ofNullable(icon.apply(type.cast(row)))
                        .map(Icon::image)
                        .orElse(null);
            }

            @Override
            public String getToolTipText(Object row) {
                String whole = text.apply(type.cast(row));
                return whole.length() > TIP_FROM ? Dialogs.literal(whole.replaceAll("(.{70,}?) ", "$1\n")) : null;
            }
        });
        layout.setColumnData(column.getColumn(), new ColumnWeightData(weight, 60));
        return this;
    }

    public void setRows(List<T> rows) {
        viewer.setInput(rows);
    }

    public Optional<T> selected() {
        return Optional.ofNullable(type.cast(viewer.getStructuredSelection().getFirstElement()));
    }

    public TableViewer viewer() {
        return viewer;
    }
}
