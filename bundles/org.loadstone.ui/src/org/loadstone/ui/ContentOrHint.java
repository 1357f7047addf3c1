package org.loadstone.ui;

import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StackLayout;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;

/** Shows a view's content or, while it has none, a hint that says what to do next. */
public final class ContentOrHint {
    private final StackLayout layout = new StackLayout();
    private final Composite content;
    private final StyledText hint;

    public ContentOrHint(Composite parent) {
        Composite stack = new Composite(parent, SWT.NONE);
        stack.setLayout(layout);
        if (parent.getLayout() instanceof GridLayout) {
            GridDataFactory.fillDefaults().grab(true, true).applyTo(stack);
        }
        content = new Composite(stack, SWT.NONE);
        GridLayoutFactory.fillDefaults().spacing(0, 0).applyTo(content);
        hint = new StyledText(stack, SWT.READ_ONLY | SWT.WRAP | SWT.V_SCROLL);
        hint.setAlwaysShowScrollBars(false);
        hint.setMargins(12, 12, 12, 12);
        hint.setCaret(null);
        Palette.MUTED.onPaper(hint);
        layout.topControl = hint;
    }

    /** The parent for the content, with a grid layout of one column. */
    public Composite content() {
        return content;
    }

    public void showContent() {
        hint.setText("");
        show(content);
    }

    public void showHint(String text) {
        if (!hint.getText().equals(text)) {
            hint.setText(text);
        }
        show(hint);
    }

    public void setFocus() {
        layout.topControl.setFocus();
    }

    private void show(Control control) {
        if (layout.topControl != control) {
            layout.topControl = control;
            control.getParent().layout();
        }
    }
}
