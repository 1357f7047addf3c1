package org.loadstone.ui.internal.app;

import java.util.List;
import java.util.stream.Stream;
import org.eclipse.e4.ui.css.swt.theme.IThemeEngine;
import org.eclipse.jface.action.IAction;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Listener;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.ui.PlatformUI;
import org.loadstone.ui.Palette;

/** Switches between light and dark. */
@SuppressWarnings("restriction") // The theme engine has no other API.
public final class AppearanceMenu extends ActionMenu {
    private static final String LIGHT = "org.eclipse.e4.ui.css.theme.e4_default";
    private static final String DARK = "org.eclipse.e4.ui.css.theme.e4_dark";

    private static final Listener RESTYLE = AppearanceMenu::restyle;

    @Override
    protected List<IAction> actions() {
        return List.of(
                choice("&Light", !Palette.isDark(), () -> use(LIGHT)),
                choice("&Dark", Palette.isDark(), () -> use(DARK)));
    }

    private static void use(String theme) {
        engine().setTheme(theme, true);
        followTheme();
        Display display = Display.getCurrent();
        display.removeListener(SWT.Settings, RESTYLE);
        display.addListener(SWT.Settings, RESTYLE);
    }

    /** Leaving a theme fixes the system's colours of that moment on each control, and GTK changes those only later. */
    private static void restyle(Event settings) {
        if (!Palette.isDark()) {
            for (Shell shell : settings.display.getShells()) {
                uncolour(shell);
                engine().applyStyles(shell, true);
            }
        }
    }

    private static void uncolour(Control control) {
        if (!Palette.isUnstyled(control)) {
            // SWT passes over a null unless the control has a colour of its own.
            control.setForeground(Palette.TEXT.color());
            control.setBackground(Palette.PAPER.color());
            control.setForeground(null);
            control.setBackground(null);
        }
        if (control instanceof Composite parent) {
            Stream.of(parent.getChildren()).forEach(AppearanceMenu::uncolour);
        }
    }

    static void followTheme() {
        IThemeEngine engine = engine();
        Palette.setDark(engine != null
                && engine.getActiveTheme() != null
                && engine.getActiveTheme().getId().startsWith(DARK));
    }

    private static IThemeEngine engine() {
        return PlatformUI.getWorkbench().getService(IThemeEngine.class);
    }
}
