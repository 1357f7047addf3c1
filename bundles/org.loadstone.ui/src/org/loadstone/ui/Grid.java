package org.loadstone.ui;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.TableColumnLayout;
import org.eclipse.jface.viewers.ArrayContentProvider;
import org.eclipse.jface.viewers.ColumnLabelProvider;
import org.eclipse.jface.viewers.ColumnWeightData;
import org.eclipse.jface.viewers.TableViewer;
import org.eclipse.jface.viewers.TableViewerColumn;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Composite;

/** A read-only table of typed rows, whose columns share its width. It draws only the rows in sight. */
public final class Grid<T> {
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
        column.setLabelProvider(ColumnLabelProvider.createTextImageProvider(
                row -> text.apply(type.cast(row)).lines().findFirst().orElse(""),
                row -> Optional.ofNullable(icon.apply(type.cast(row)))
                        .map(Icon::image)
                        .orElse(null)));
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
