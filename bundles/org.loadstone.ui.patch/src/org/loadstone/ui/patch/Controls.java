package org.loadstone.ui.patch;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.layout.RowLayoutFactory;
import org.eclipse.jface.viewers.LabelProvider;
import org.eclipse.jface.widgets.WidgetFactory;
import org.eclipse.jface.window.Window;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CTabFolder;
import org.eclipse.swt.custom.CTabItem;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.DirectoryDialog;
import org.eclipse.swt.widgets.FileDialog;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.dialogs.ElementListSelectionDialog;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.ui.Dialogs;
import org.loadstone.ui.Icon;
import org.loadstone.ui.Palette;

/** Small controls that the release dialogs and editors share. */
final class Controls {
    static final Icon PATCH = new Icon("patch");
    static final Icon COMPARE = new Icon("compare");

    private Controls() {}

    static Composite panel(Composite parent, int columns) {
        Composite panel = new Composite(parent, SWT.NONE);
        GridLayoutFactory.fillDefaults().numColumns(columns).applyTo(panel);
        if (parent.getLayout() instanceof GridLayout) {
            GridDataFactory.fillDefaults().grab(true, false).applyTo(panel);
        }
        return panel;
    }

    /** A row of any number of controls, which wraps where it is too long. */
    static Composite bar(Composite parent) {
        Composite bar = new Composite(parent, SWT.NONE);
        RowLayoutFactory.swtDefaults().spacing(6).center(true).applyTo(bar);
        GridDataFactory.fillDefaults().grab(true, false).hint(200, SWT.DEFAULT).applyTo(bar);
        return bar;
    }

    static Button button(Composite parent, String label, Runnable action) {
        return Palette.unstyled(WidgetFactory.button(SWT.PUSH)
                .text(label)
                .onSelect(event -> action.run())
                .create(parent));
    }

    static Button option(Composite parent, int style, String label) {
        return WidgetFactory.button(style).text(label).create(parent);
    }

    static Label label(Composite parent, String text) {
        return WidgetFactory.label(SWT.NONE).text(text).create(parent);
    }

    static Text field(Composite parent, String label) {
        label(parent, label);
        return wide(new Text(parent, SWT.BORDER));
    }

    static <T extends Control> T wide(T control) {
        GridDataFactory.swtDefaults()
                .align(SWT.FILL, SWT.CENTER)
                .grab(true, false)
                .hint(200, SWT.DEFAULT)
                .applyTo(control);
        return control;
    }

    static <T extends Control> T filling(T control) {
        GridDataFactory.fillDefaults().grab(true, true).hint(200, 160).applyTo(control);
        return control;
    }

    /** For a control in a grid layout. */
    static void setShown(Control control, boolean shown) {
        ((GridData) control.getLayoutData()).exclude = !shown;
        control.setVisible(shown);
        control.requestLayout();
    }

    /** Returns the tab's page, with a grid layout of one column. */
    static Composite tab(CTabFolder folder, String title) {
        CTabItem tab = new CTabItem(folder, SWT.NONE);
        tab.setText(title);
        Composite page = panel(folder, 1);
        tab.setControl(page);
        return page;
    }

    static Optional<String> patchFile(Shell parent) {
        FileDialog dialog = new FileDialog(parent, SWT.OPEN);
        dialog.setText("Patch File");
        dialog.setFilterExtensions(new String[] {"*.xml"});
        return Optional.ofNullable(dialog.open());
    }

    static Optional<Path> folder(String title) {
        DirectoryDialog dialog = new DirectoryDialog(Dialogs.parent());
        dialog.setText(title);
        return Optional.ofNullable(dialog.open()).map(Path::of);
    }

    static Path path(String typed) {
        try {
            return Path.of(typed.strip());
        } catch (InvalidPathException e) {
            throw new LoadstoneException("'" + typed + "' cannot name a file.");
        }
    }

    /** Empty if the user cancels. */
    static <T> List<T> choose(
            String title, String message, List<T> choices, Function<T, String> label, boolean several) {
        Map<String, T> byLabel = new LinkedHashMap<>();
        choices.forEach(choice -> byLabel.put(label.apply(choice), choice));
        ElementListSelectionDialog dialog = new ElementListSelectionDialog(Dialogs.parent(), new LabelProvider());
        dialog.setTitle(title);
        dialog.setMessage(Dialogs.literal(message));
        dialog.setHelpAvailable(false);
        dialog.setMultipleSelection(several);
        dialog.setElements(byLabel.keySet().toArray());
        return dialog.open() == Window.OK
                ? Stream.of(dialog.getResult())
                        .map(chosen -> byLabel.get(chosen.toString()))
                        .toList()
                : List.of();
    }
}
