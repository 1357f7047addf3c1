package org.loadstone.ui.internal.commands;

import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.jface.action.IContributionItem;
import org.eclipse.swt.SWT;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.actions.CompoundContributionItem;
import org.eclipse.ui.menus.CommandContributionItem;
import org.eclipse.ui.menus.CommandContributionItemParameter;
import org.loadstone.model.design.Kind;
import org.loadstone.ui.Icon;
import org.loadstone.ui.Ids;
import org.loadstone.ui.Labels;

/** An item for each kind of object. */
public final class NewMenu extends CompoundContributionItem {
    @Override
    protected IContributionItem[] getContributionItems() {
        return Stream.of(Kind.values()).map(NewMenu::item).toArray(IContributionItem[]::new);
    }

    private static IContributionItem item(Kind kind) {
        CommandContributionItemParameter item = new CommandContributionItemParameter(
                PlatformUI.getWorkbench().getActiveWorkbenchWindow(), null, Ids.BUNDLE + ".new", SWT.PUSH);
        item.parameters = Map.of("kind", kind.word());
        item.label = Labels.title(kind) + "…";
        item.icon = Icon.of(kind).descriptor();
        return new CommandContributionItem(item);
    }
}
