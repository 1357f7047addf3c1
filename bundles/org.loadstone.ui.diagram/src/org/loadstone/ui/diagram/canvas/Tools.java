package org.loadstone.ui.diagram.canvas;

import java.util.List;
import org.eclipse.jface.action.ActionContributionItem;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.action.IContributionItem;
import org.eclipse.jface.action.Separator;
import org.eclipse.jface.action.ToolBarManager;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.loadstone.ui.Background;

/** A canvas's toolbar: its own tools, and then its owner's. */
final class Tools {
    private final ToolBarManager bar = new ToolBarManager(SWT.FLAT | SWT.RIGHT);

    /** @param parent one with a grid layout */
    Tools(Composite parent, List<IAction> own) {
        own.forEach(bar::add);
        bar.add(new Separator());
        GridDataFactory.fillDefaults().grab(true, false).applyTo(bar.createControl(parent));
    }

    void add(IAction action, boolean labelled) {
        ActionContributionItem item = new ActionContributionItem(action);
        item.setMode(labelled ? ActionContributionItem.MODE_FORCE_TEXT : 0);
        bar.add(item);
        update();
    }

    void show(IAction action, boolean shown) {
        for (IContributionItem item : bar.getItems()) {
            if (item instanceof ActionContributionItem tool
                    && tool.getAction() == action
                    && tool.isVisible() != shown) {
                tool.setVisible(shown);
                update();
            }
        }
    }

    /** Each update lays the toolbar out, so the changes of one turn share one. */
    private void update() {
        bar.markDirty();
        Background.onUiThread(() -> bar.update(false));
    }
}
