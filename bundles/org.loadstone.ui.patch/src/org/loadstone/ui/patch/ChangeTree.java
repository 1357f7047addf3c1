package org.loadstone.ui.patch;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.jface.layout.TreeColumnLayout;
import org.eclipse.jface.viewers.ColumnLabelProvider;
import org.eclipse.jface.viewers.ColumnViewerToolTipSupport;
import org.eclipse.jface.viewers.ColumnWeightData;
import org.eclipse.jface.viewers.StructuredSelection;
import org.eclipse.jface.viewers.TreePath;
import org.eclipse.jface.viewers.TreeSelection;
import org.eclipse.jface.viewers.TreeViewer;
import org.eclipse.jface.viewers.TreeViewerColumn;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.widgets.Composite;
import org.loadstone.ui.Dialogs;
import org.loadstone.ui.Icon;
import org.loadstone.ui.Labels;
import org.loadstone.ui.Palette;

/** A comparison's objects, down to the property. */
final class ChangeTree {
    private static final int ROWS_AT_ONCE = 200;
    private static final int MOST_EXPANDED = 20;
    private static final int TIP_FROM = 40;

    private final TreeViewer viewer;
    private final TreeColumnLayout layout = new TreeColumnLayout();
    private final List<ChangeRow> roots = new ArrayList<>();
    private final Settlements settlements;

    ChangeTree(Composite parent, Settlements settlements, String theirName, Runnable onSelection) {
        this.settlements = settlements;
        Composite frame = new Composite(parent, SWT.NONE);
        frame.setLayout(layout);
        viewer = new TreeViewer(frame, SWT.BORDER | SWT.FULL_SELECTION);
        viewer.getTree().setHeaderVisible(true);
        viewer.setUseHashlookup(true);
        ColumnViewerToolTipSupport.enableFor(viewer);
        viewer.setDisplayIncrementally(ROWS_AT_ONCE);
        viewer.setContentProvider(new Outline.Content());
        column("Object", 42, ChangeRow::label, this::icon);
        column("Change", 14, this::state, row -> null);
        column("Detail", 44, row -> row.detail(theirName), row -> null);
        viewer.setInput(roots);
        viewer.addSelectionChangedListener(event -> onSelection.run());
    }

    private void column(String title, int weight, Function<ChangeRow, String> text, Function<ChangeRow, Icon> icon) {
        TreeViewerColumn column = new TreeViewerColumn(viewer, SWT.LEFT);
        column.getColumn().setText(title);
        column.setLabelProvider(new ColumnLabelProvider() {
            @Override
            public String getText(Object row) {
                return text.apply((ChangeRow) row).replace('\n', ' ');
            }

            @Override
            public String getToolTipText(Object row) {
                return getText(row).length() > TIP_FROM ? Dialogs.literal(getText(row)) : null;
            }

            @Override
            public Image getImage(Object row) {
                return Optional.ofNullable(icon.apply((ChangeRow) row))
                        .map(Icon::image)
                        .orElse(null);
            }

            @Override
            public Color getForeground(Object row) {
                return isOpen((ChangeRow) row) ? Palette.ERROR.color() : null;
            }
        });
        layout.setColumnData(column.getColumn(), new ColumnWeightData(weight, 90));
    }

    private boolean isOpen(ChangeRow row) {
        return row.conflicts().stream()
                .anyMatch(conflict ->
                        settlements.word(row.object().ref(), conflict).isEmpty());
    }

    private Icon icon(ChangeRow row) {
        if (row.conflict() != null) {
            return isOpen(row) ? Icon.WARNING : new Icon("completed");
        }
        return row.isObject()
                ? Icon.of(row.object().ref().kind())
                : new Icon(row.part().change().word());
    }

    private String state(ChangeRow row) {
        if (row.conflict() != null) {
            return settlements.word(row.object().ref(), row.conflict()).orElse("Conflict");
        }
        if (!row.conflicts().isEmpty() && !isOpen(row)) {
            return "Settled";
        }
        return Labels.capital(
                (row.isObject() ? row.object().change() : row.part().change()).word());
    }

    /** Selects the next open conflict, or else keeps the selection. */
    void show(List<ChangeRow> rows) {
        Optional<ChangeRow> selected = selected();
        roots.clear();
        roots.addAll(rows);
        viewer.refresh();
        rows.stream().limit(MOST_EXPANDED).forEach(row -> viewer.expandToLevel(row, TreeViewer.ALL_LEVELS));
        Optional<TreePath> conflict = rows.stream()
                .flatMap(row -> row.children().stream()
                        .filter(this::isOpen)
                        .map(child -> new TreePath(new Object[] {row, child})))
                .findFirst();
        conflict.or(() -> Stream.concat(
                                rows.stream()
                                        .filter(row -> selected.filter(old -> old.object()
                                                        .ref()
                                                        .equals(row.object().ref()))
                                                .isPresent()),
                                rows.stream())
                        .findFirst()
                        .map(row -> new TreePath(new Object[] {row})))
                .ifPresent(path -> viewer.setSelection(new TreeSelection(path), true));
    }

    Optional<ChangeRow> selected() {
        return viewer.getStructuredSelection().getFirstElement() instanceof ChangeRow row
                ? Optional.of(row)
                : Optional.empty();
    }

    /** Selects the next or the previous row in sight, and returns whether there was one. */
    boolean step(boolean next) {
        List<ChangeRow> rows = inSight(roots).toList();
        int index = selected().map(rows::indexOf).orElse(-1) + (next ? 1 : -1);
        if (index < 0 || index >= rows.size()) {
            return false;
        }
        viewer.setSelection(new StructuredSelection(rows.get(index)), true);
        return true;
    }

    private Stream<ChangeRow> inSight(List<ChangeRow> rows) {
        return rows.stream()
                .flatMap(row -> Stream.concat(
                        Stream.of(row), viewer.getExpandedState(row) ? inSight(row.children()) : Stream.empty()));
    }
}
