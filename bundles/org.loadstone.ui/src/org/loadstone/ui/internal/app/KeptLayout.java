package org.loadstone.ui.internal.app;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.core.runtime.Platform;
import org.osgi.framework.Bundle;
import org.osgi.framework.FrameworkUtil;

/** Keeps the window's layout between starts, but not across versions, whose views it would lack. */
final class KeptLayout {
    private KeptLayout() {}

    /** Call it before the workbench starts. */
    static void dropIfOutdated() throws IOException {
        Bundle own = FrameworkUtil.getBundle(KeptLayout.class);
        Path stamp = Platform.getStateLocation(own).append("layout-of").toPath();
        String installed = Stream.of(FrameworkUtil.getBundle(Platform.class)
                        .getBundleContext()
                        .getBundles())
                .filter(bundle -> bundle.getEntry("plugin.xml") != null)
                .map(bundle -> bundle.getSymbolicName() + " " + bundle.getVersion())
                .sorted()
                .collect(Collectors.joining("\n"));
        if (!Files.exists(stamp) || !Files.readString(stamp).equals(installed)) {
            System.setProperty("clearPersistedState", "true");
            Files.writeString(stamp, installed);
        }
    }
}
