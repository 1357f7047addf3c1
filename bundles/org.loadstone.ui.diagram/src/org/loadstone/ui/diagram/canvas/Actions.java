package org.loadstone.ui.diagram.canvas;

import java.util.function.Consumer;
import org.eclipse.jface.action.Action;
import org.eclipse.jface.action.IAction;
import org.loadstone.ui.Icon;

/** Makes actions for menus and toolbars. */
public final class Actions {
    private Actions() {}

    /** @param icon null for none */
    public static Action of(String label, Icon icon, Runnable effect) {
        return new Action(label, icon == null ? null : icon.descriptor()) {
            @Override
            public void run() {
                effect.run();
            }
        };
    }

    public static Action toggle(String label, Icon icon, boolean on, Consumer<Boolean> effect) {
        Action action = new Action(label, IAction.AS_CHECK_BOX) {
            @Override
            public void run() {
                effect.accept(isChecked());
            }
        };
        action.setImageDescriptor(icon.descriptor());
        action.setChecked(on);
        return action;
    }
}
