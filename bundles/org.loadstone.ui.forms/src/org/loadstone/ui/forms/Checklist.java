package org.loadstone.ui.forms;

import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.dialogs.Dialog;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.viewers.ArrayContentProvider;
import org.eclipse.jface.viewers.CheckboxTableViewer;
import org.eclipse.jface.viewers.StyledCellLabelProvider;
import org.eclipse.jface.viewers.StyledString;
import org.eclipse.jface.viewers.ViewerCell;
import org.eclipse.jface.window.Window;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Text;
import org.loadstone.ui.Dialogs;
import org.loadstone.ui.Labels;
import org.loadstone.ui.Palette;

/** Names to tick, under a filter. What is ticked stays so while the filter hides it, and keeps the order of ticking. */
public final class Checklist {
    private final Set<String> ticked = new LinkedHashSet<>();
    private final Text filter;
    private final CheckboxTableViewer viewer;
    private List<String> names = List.of();
    private Function<String, String> detail = name -> "";
    private Runnable changed = () -> {};

    public Checklist(Composite parent) {
        Composite panel = Widgets.panel(parent, 3);
        GridDataFactory.fillDefaults()
                .span(((GridLayout) parent.getLayout()).numColumns, 1)
                .grab(true, true)
                .applyTo(panel);
        filter = new Text(panel, SWT.BORDER | SWT.SEARCH | SWT.ICON_SEARCH);
        filter.setMessage("Filter");
        GridDataFactory.fillDefaults().grab(true, false).applyTo(filter);
        Widgets.button(panel, "Select &All", () -> tick(shown(), true));
        Widgets.button(panel, "Select N&one", () -> tick(shown(), false));
        viewer = CheckboxTableViewer.newCheckList(panel, SWT.BORDER | SWT.FULL_SELECTION);
        GridDataFactory.fillDefaults()
                .span(3, 1)
                .grab(true, true)
                .hint(440, 200)
                .applyTo(viewer.getTable());
        viewer.setContentProvider(ArrayContentProvider.getInstance());
        viewer.setLabelProvider(new StyledCellLabelProvider() {
            @Override
            public void update(ViewerCell cell) {
                String name = (String) cell.getElement();
                StyledString text = new StyledString(name).append("   " + detail.apply(name), Palette.MUTED.styler());
                cell.setText(text.getString());
                cell.setStyleRanges(text.getStyleRanges());
            }
        });
        viewer.addCheckStateListener(event -> tick(List.of((String) event.getElement()), event.getChecked()));
        filter.addModifyListener(event -> show());
    }

    /** @param details gives a few words to show after a name */
    public void setNames(List<String> all, Collection<String> chosen, Function<String, String> details) {
        names = all;
        detail = details;
        ticked.clear();
        ticked.addAll(chosen);
        ticked.retainAll(new HashSet<>(all));
        show();
        changed.run();
    }

    public List<String> ticked() {
        return List.copyOf(ticked);
    }

    public void onChange(Runnable listener) {
        changed = listener;
    }

    private List<String> shown() {
        return names.stream().filter(Labels.filter(filter.getText())).toList();
    }

    private void show() {
        viewer.setInput(shown());
        viewer.setCheckedElements(ticked.toArray());
    }

    private void tick(List<String> some, boolean on) {
        some.forEach(on ? ticked::add : ticked::remove);
        viewer.setCheckedElements(ticked.toArray());
        changed.run();
    }

    /** Asks in a dialog. A chosen name that is no longer among the choices is listed too. */
    public static Optional<List<String>> ask(String title, List<String> choices, List<String> chosen) {
        Checklist[] list = new Checklist[1];
        Dialog dialog = new Dialog(Dialogs.parent()) {
            @Override
            protected Control createDialogArea(Composite parent) {
                getShell().setText(LegacyActionTools.removeMnemonics(title));
                Composite area = (Composite) super.createDialogArea(parent);
                GridDataFactory.fillDefaults().grab(true, true).hint(520, 420).applyTo(area);
                list[0] = new Checklist(area);
                list[0].setNames(
                        Stream.concat(chosen.stream(), choices.stream())
                                .distinct()
                                .toList(),
                        chosen,
                        name -> "");
                return area;
            }

            @Override
            protected boolean isResizable() {
                return true;
            }
        };
        return dialog.open() == Window.OK ? Optional.of(list[0].ticked()) : Optional.empty();
    }
}
