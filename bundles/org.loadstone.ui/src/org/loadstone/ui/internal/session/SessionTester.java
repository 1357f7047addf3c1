package org.loadstone.ui.internal.session;

import java.util.List;
import org.eclipse.core.expressions.PropertyTester;
import org.eclipse.ui.PlatformUI;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.ui.Ids;
import org.loadstone.ui.WorkspaceSession;

/** Lets menus and handlers ask whether a workspace is open, and of what kind and ownership an object is. */
public final class SessionTester extends PropertyTester {
    static final String WORKSPACE_OPEN = Ids.BUNDLE + ".workspaceOpen";

    @Override
    public boolean test(Object receiver, String property, Object[] arguments, Object expected) {
        if (receiver instanceof ObjectRef ref && property.equals("ownership")) {
            return WorkspaceSession.of(PlatformUI.getWorkbench())
                    .state()
                    .flatMap(state -> state.design().member(ref))
                    .filter(member -> !ref.isTopLevel()
                            && List.of(arguments).contains(member.ownership().word()))
                    .isPresent();
        }
        if (receiver instanceof ObjectRef ref) {
            return List.of(arguments).contains(ref.kind().word());
        }
        return WorkspaceSession.of(PlatformUI.getWorkbench()).state().isPresent();
    }
}
