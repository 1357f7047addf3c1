package org.loadstone.ui;

import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CLabel;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;
import org.loadstone.model.Configuration;
import org.loadstone.model.design.Kind;

/** A coloured strip with one message, for a parent with a grid layout. It takes no room while it has nothing to say. */
public final class Banner {
    private final CLabel label;
    private Palette background = Palette.NOTE_BACKGROUND;

    public Banner(Composite parent) {
        label = new CLabel(parent, SWT.NONE);
        label.setMargins(8, 5, 8, 5);
        GridDataFactory.fillDefaults()
                .grab(true, false)
                .hint(200, SWT.DEFAULT)
                .exclude(true)
                .applyTo(label);
        label.setVisible(false);
        Palette.paint(label, this::colour);
    }

    public void note(String message) {
        show(Icon.INFO, message, Palette.NOTE_BACKGROUND);
    }

    public void warn(String message) {
        show(Icon.WARNING, message, Palette.WARNING_BACKGROUND);
    }

    /** Names the configuration that an action will touch, with a warning if it is for production. */
    public void target(Configuration configuration) {
        if (configuration.isProduction()) {
            warn("Configuration: " + configuration.getName() + ". This is production.");
        } else {
            show(Icon.of(Kind.CONFIGURATION), "Configuration: " + configuration.getName(), Palette.NOTE_BACKGROUND);
        }
    }

    public void hide() {
        label.setText("");
        setShown(false);
    }

    private void show(Icon icon, String message, Palette colour) {
        background = colour;
        label.setImage(icon.image());
        label.setText(Dialogs.literal(message));
        colour();
        setShown(true);
    }

    private void setShown(boolean shown) {
        GridData data = (GridData) label.getLayoutData();
        if (data.exclude == shown) {
            data.exclude = !shown;
            label.setVisible(shown);
            label.requestLayout();
        }
    }

    private void colour() {
        label.setBackground(background.color());
        label.setForeground(Palette.TEXT.color());
    }
}
