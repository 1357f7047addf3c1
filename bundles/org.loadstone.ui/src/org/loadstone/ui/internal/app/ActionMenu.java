package org.loadstone.ui.internal.app;

import java.util.List;
import org.eclipse.jface.action.Action;
import org.eclipse.jface.action.ActionContributionItem;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.action.IContributionItem;
import org.eclipse.ui.actions.CompoundContributionItem;

/** Menu items that are worked out each time that their menu opens. */
public abstract class ActionMenu extends CompoundContributionItem {
    protected abstract List<IAction> actions();

    @Override
    protected IContributionItem[] getContributionItems() {
        return actions().stream().map(ActionContributionItem::new).toArray(IContributionItem[]::new);
    }

    /** One of several, of which one is chosen. */
    protected static IAction choice(String label, boolean chosen, Runnable choose) {
        IAction action = new Action(label, IAction.AS_RADIO_BUTTON) {
            @Override
            public void run() {
                if (isChecked()) {
                    choose.run();
                }
            }
        };
        action.setChecked(chosen);
        return action;
    }
}
