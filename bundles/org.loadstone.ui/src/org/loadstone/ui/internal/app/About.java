package org.loadstone.ui.internal.app;

import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.core.runtime.Platform;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.swt.graphics.Image;
import org.loadstone.ui.Dialogs;
import org.loadstone.ui.Icon;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.Version;

/** Help > About Loadstone. */
public final class About extends AbstractHandler {
    @Override
    public Object execute(ExecutionEvent event) {
        Version version = FrameworkUtil.getBundle(About.class).getVersion();
        String text = "Loadstone " + new Version(version.getMajor(), version.getMinor(), version.getMicro())
                + "\nDesign, deploy and run data-warehouse loads.\n\nBuild " + version.getQualifier() + ", on Java "
                + Runtime.version().feature() + " and the Eclipse platform.\nError log: "
                + Platform.getLogFileLocation();
        new MessageDialog(
                Dialogs.parent(), "About Loadstone", null, Dialogs.literal(text), MessageDialog.NONE, 0, "Close") {
            @Override
            public Image getImage() {
                return Icon.LOGO.image();
            }
        }.open();
        return null;
    }
}
