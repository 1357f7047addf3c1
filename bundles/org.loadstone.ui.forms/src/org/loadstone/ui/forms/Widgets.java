package org.loadstone.ui.forms;

import java.util.List;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.widgets.WidgetFactory;
import org.eclipse.jface.window.Window;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.loadstone.ui.Dialogs;
import org.loadstone.ui.Palette;

/** The plain controls of forms, in the product's colours. */
public final class Widgets {
    private Widgets() {}

    public static Composite panel(Composite parent, int columns) {
        Composite panel = new Composite(parent, SWT.NONE);
        GridLayoutFactory.fillDefaults().numColumns(columns).spacing(10, 5).applyTo(panel);
        if (parent.getLayout() instanceof GridLayout) {
            GridDataFactory.fillDefaults().grab(true, false).applyTo(panel);
        }
        return coloured(panel, Palette.TEXT);
    }

    public static Label label(Composite parent, String text, Palette colour) {
        Label label = new Label(parent, SWT.WRAP);
        label.setText(text);
        GridDataFactory.swtDefaults().applyTo(label);
        return coloured(label, colour);
    }

    public static Button check(Composite parent, String label) {
        Button box = new Button(parent, SWT.CHECK);
        box.setText(label);
        return coloured(box, Palette.TEXT);
    }

    public static Button button(Composite parent, String label, Runnable action) {
        return Palette.unstyled(WidgetFactory.button(SWT.PUSH)
                .text(label)
                .onSelect(event -> action.run())
                .create(parent));
    }

    public static Combo combo(Composite parent, List<String> options) {
        Combo combo = new Combo(parent, SWT.READ_ONLY);
        combo.setItems(options.toArray(String[]::new));
        combo.select(0);
        // Scrolling a page must not change a value.
        combo.addListener(SWT.MouseVerticalWheel, event -> event.doit = false);
        return combo;
    }

    /** Shows or hides a control of a grid layout, where a hidden one takes no room. */
    public static void show(Control control, boolean shown) {
        GridData data = (GridData) control.getLayoutData();
        if (data.exclude == shown) {
            data.exclude = !shown;
            control.setVisible(shown);
            control.requestLayout();
        }
    }

    public static void setText(Label label, String text) {
        if (!label.getText().equals(Dialogs.literal(text))) {
            label.setText(Dialogs.literal(text));
            label.requestLayout();
        }
    }

    /** A dialog keeps the platform's background. */
    private static <T extends Control> T coloured(T control, Palette colour) {
        if (!(control.getShell().getData() instanceof Window)) {
            Palette.paint(control, () -> {
                control.setForeground(colour.color());
                control.setBackground(Palette.FORM.color());
            });
        }
        return control;
    }
}
