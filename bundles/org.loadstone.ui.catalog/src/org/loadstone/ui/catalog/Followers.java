package org.loadstone.ui.catalog;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.ui.IViewPart;

/** The views that follow a window's {@link CatalogView}, which may be opened before or after them, and more than once. */
final class Followers {
    private static final String KEY = Followers.class.getName();

    private final List<Consumer<CatalogView>> followers = new ArrayList<>();
    private CatalogView leader;

    private Followers() {}

    static Followers of(IViewPart part) {
        Shell window = part.getSite().getWorkbenchWindow().getShell();
        if (window.getData(KEY) == null) {
            window.setData(KEY, new Followers());
        }
        return (Followers) window.getData(KEY);
    }

    void lead(CatalogView view, Control owner) {
        leader = view;
        owner.addDisposeListener(event -> leader = null);
    }

    /** Runs the follower now, and whenever the catalog or the selection changes. */
    void follow(Control owner, Consumer<CatalogView> follower) {
        followers.add(follower);
        owner.addDisposeListener(event -> followers.remove(follower));
        if (leader != null) {
            follower.accept(leader);
        }
    }

    void tell() {
        if (leader != null) {
            followers.forEach(follower -> follower.accept(leader));
        }
    }
}
