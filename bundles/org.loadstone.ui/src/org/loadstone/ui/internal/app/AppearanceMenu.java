package org.loadstone.ui.internal.app;

import java.util.List;
import org.eclipse.e4.ui.css.swt.theme.IThemeEngine;
import org.eclipse.jface.action.IAction;
import org.eclipse.ui.PlatformUI;
import org.loadstone.ui.Palette;

/** Switches between light and dark. */
@SuppressWarnings("restriction") // The theme engine has no other API.
public final class AppearanceMenu extends ActionMenu {
    private static final String LIGHT = "org.eclipse.e4.ui.css.theme.e4_default";
    private static final String DARK = "org.eclipse.e4.ui.css.theme.e4_dark";

    @Override
    protected List<IAction> actions() {
        return List.of(
                choice("&Light", !Palette.isDark(), () -> use(LIGHT)),
                choice("&Dark", Palette.isDark(), () -> use(DARK)));
    }

    private static void use(String theme) {
        engine().setTheme(theme, true);
        followTheme();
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
