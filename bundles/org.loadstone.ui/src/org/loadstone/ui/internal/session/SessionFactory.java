package org.loadstone.ui.internal.session;

import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.services.AbstractServiceFactory;
import org.eclipse.ui.services.IServiceLocator;

/** Makes one session for the workbench, which its windows and parts share. */
public final class SessionFactory extends AbstractServiceFactory {
    private PollingSession session;

    @Override
    @SuppressWarnings("all") // The platform declares the first parameter without a type argument.
    public synchronized Object create(Class service, IServiceLocator parent, IServiceLocator locator) {
        if (session == null) {
            session = new PollingSession(PlatformUI.getWorkbench());
            PlatformUI.getWorkbench().getDisplay().disposeExec(session::shutDown);
        }
        return session;
    }
}
