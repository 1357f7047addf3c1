package org.loadstone.ui.internal.app;

import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.log4j.Level;
import org.apache.log4j.Logger;
import org.eclipse.core.runtime.Platform;
import org.eclipse.equinox.app.IApplication;
import org.eclipse.equinox.app.IApplicationContext;
import org.eclipse.osgi.service.datalocation.Location;
import org.eclipse.swt.widgets.Display;
import org.eclipse.ui.PlatformUI;
import org.loadstone.ui.Background;
import org.loadstone.ui.internal.session.RecentWorkspaces;

/** The workbench. It takes {@code -workspace FOLDER}. */
public final class Application implements IApplication {
    private static final int MOST_WORKBENCHES = 100;

    @Override
    public Object start(IApplicationContext context) throws IOException {
        claimInstanceArea();
        // Xtext logs what it also reports as syntax errors.
        Logger.getRootLogger().setLevel(Level.OFF);
        // Otherwise SWT complains on the terminal wherever the desktop has no session manager.
        System.setProperty("org.eclipse.swt.internal.SessionManagerDBus.disable", "true");
        KeptLayout.dropIfOutdated();
        Display.setAppName("Loadstone");
        // AWT only draws the icons, for which it need not connect to the screen.
        System.setProperty("java.awt.headless", "true");
        Display display = PlatformUI.createDisplay();
        Preloading.startDrawingIcons();
        try {
            PlatformUI.createAndRunWorkbench(display, new Advisor(namedWorkspace()));
            return EXIT_OK;
        } finally {
            display.dispose();
        }
    }

    private static Optional<Path> namedWorkspace() {
        return Stream.of(Platform.getApplicationArgs())
                .dropWhile(argument -> !argument.equals("-workspace"))
                .skip(1)
                .findFirst()
                .map(Path::of);
    }

    /** The platform's settings and log can serve one process at a time, so each takes the first area that is free. */
    private static void claimInstanceArea() throws IOException {
        Location area = Platform.getInstanceLocation();
        for (int number = 1; !area.isSet(); number++) {
            Path folder = Files.createDirectories(
                    RecentWorkspaces.home().resolve("state").resolve(Integer.toString(number)));
            // The platform expects the path as it is, not escaped.
            if (!area.set(new URL("file", null, folder + "/"), true) && number == MOST_WORKBENCHES) {
                throw new IOException("Cannot lock a folder in " + folder.getParent());
            }
        }
    }

    @Override
    public void stop() {
        Background.onUiThread(() -> PlatformUI.getWorkbench().close());
    }
}
