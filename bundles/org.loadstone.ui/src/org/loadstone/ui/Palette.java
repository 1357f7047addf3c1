package org.loadstone.ui;

import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.jface.util.IPropertyChangeListener;
import org.eclipse.jface.viewers.StyledString;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.graphics.TextStyle;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;

/** The product's colours, each in a shade for the light appearance and one for the dark. */
public enum Palette {
    PAPER(0xffffff, 0x1e1f22),
    /** Behind fields, which must stand out from it. */
    FORM(0xffffff, 0x35373c),
    TEXT(0x1f2328, 0xd5d9de),
    MUTED(0x6a737d, 0x939ca6),
    CURRENT_LINE(0xf1f5fa, 0x2a2d32),
    LINK(0x1a62b3, 0x74b2f5),
    KEYWORD(0x7a35b8, 0xc9a0f5),
    TYPE(0x0b7a80, 0x5cc8ce),
    STRING(0x1f7a3f, 0x8ccf98),
    NUMBER(0xa85400, 0xf0b066),
    ERROR(0xcf2e2a, 0xff7b75),
    WARNING(0xb98200, 0xe8b93c),
    NOTE_BACKGROUND(0xe6f0fb, 0x24384f),
    WARNING_BACKGROUND(0xffd98a, 0x7a4a00);

    private static final String DARK = Ids.BUNDLE + ".dark";

    private static final String UNSTYLED = "org.eclipse.e4.ui.css.disabled";

    private final Color light;
    private final Color dark;

    Palette(int light, int dark) {
        this.light = color(light);
        this.dark = color(dark);
    }

    private static Color color(int rgb) {
        return new Color(rgb >> 16, rgb >> 8 & 0xff, rgb & 0xff);
    }

    public Color color() {
        return isDark() ? dark : light;
    }

    public StyledString.Styler styler() {
        return new StyledString.Styler() {
            @Override
            public void applyStyles(TextStyle style) {
                style.foreground = color();
            }
        };
    }

    public static boolean isDark() {
        return Boolean.TRUE.equals(Display.getDefault().getData(DARK));
    }

    /** Called when the workbench's theme changes. */
    public static void setDark(boolean dark) {
        Display display = Display.getDefault();
        display.setData(DARK, dark);
        JFaceResources.getColorRegistry().put(DARK, PAPER.color().getRGB());
    }

    /** Runs the colouring now and whenever the appearance changes, and keeps the theme's style sheet off the control. */
    public static void paint(Control control, Runnable colouring) {
        unstyled(control);
        IPropertyChangeListener listener = event -> {
            if (event.getProperty().equals(DARK)) {
                colouring.run();
            }
        };
        JFaceResources.getColorRegistry().addListener(listener);
        control.addDisposeListener(event -> JFaceResources.getColorRegistry().removeListener(listener));
        colouring.run();
    }

    /** Gives a control this colour, on {@link #PAPER}. */
    public void onPaper(Control control) {
        paint(control, () -> {
            control.setForeground(color());
            control.setBackground(PAPER.color());
        });
    }

    /** Keeps the theme's style sheet off a control. The dark one makes a disabled button look enabled. */
    public static <T extends Control> T unstyled(T control) {
        control.setData(UNSTYLED, true);
        return control;
    }

    public static boolean isUnstyled(Control control) {
        return control.getData(UNSTYLED) != null;
    }
}
