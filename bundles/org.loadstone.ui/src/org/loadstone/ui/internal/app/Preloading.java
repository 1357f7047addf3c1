package org.loadstone.ui.internal.app;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.ui.PlatformUI;
import org.loadstone.ui.Background;
import org.loadstone.ui.Icon;
import org.loadstone.ui.Ids;
import org.osgi.framework.Bundle;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.wiring.BundleWiring;

/** Loads the classes of editors and views in the background, which their first use would otherwise do on the UI thread. */
final class Preloading {
    /** The workspace is opened first. */
    private static final int DELAY_MILLIS = 1000;

    /** The packages of other bundles from which the first text editor, diagram and comparison load most. */
    private static final Map<String, List<String>> BORROWED = Map.of(
            "org.eclipse.jface.text",
                    List.of(
                            "org/eclipse/jface/text",
                            "org/eclipse/jface/text/source",
                            "org/eclipse/jface/text/contentassist"),
            "org.eclipse.text", List.of("org/eclipse/jface/text"),
            "org.eclipse.ui.workbench.texteditor", List.of("org/eclipse/ui/texteditor"),
            "org.eclipse.draw2d", List.of("org/eclipse/draw2d"),
            "org.eclipse.gef", List.of("org/eclipse/gef", "org/eclipse/gef/editparts", "org/eclipse/gef/ui/parts"),
            "org.eclipse.compare", List.of("org/eclipse/compare/contentmergeviewer"));

    private Preloading() {}

    /** The first SVG icon starts Java 2D, which would otherwise hold up the window's first paint. */
    static void startDrawingIcons() {
        Thread thread = new Thread(() -> Icon.LOGO.descriptor().getImageData(100), "Preparing the icons");
        thread.setDaemon(true);
        thread.start();
    }

    static void start() {
        Job job = Background.job("Preparing the editors and views", Preloading::loadAll, done -> {}, message -> {});
        job.setSystem(true);
        job.setPriority(Job.DECORATE);
        job.schedule(DELAY_MILLIS);
    }

    private static boolean loadAll(IProgressMonitor monitor) {
        Stream.of(FrameworkUtil.getBundle(PlatformUI.class).getBundleContext().getBundles())
                .filter(bundle -> bundle.adapt(BundleWiring.class) != null)
                .forEach(bundle -> load(bundle, monitor));
        return true;
    }

    private static Collection<String> classFiles(Bundle bundle) {
        BundleWiring wiring = bundle.adapt(BundleWiring.class);
        int own = BundleWiring.LISTRESOURCES_LOCAL;
        return bundle.getSymbolicName().startsWith(Ids.BUNDLE)
                ? wiring.listResources("/", "*.class", own | BundleWiring.LISTRESOURCES_RECURSE)
                : BORROWED.getOrDefault(bundle.getSymbolicName(), List.of()).stream()
                        .flatMap(folder -> wiring.listResources(folder, "*.class", own).stream())
                        .toList();
    }

    private static void load(Bundle bundle, IProgressMonitor monitor) {
        for (String file : classFiles(bundle)) {
            if (monitor.isCanceled()) {
                return;
            }
            try {
                // Reflection has the JVM verify a class, and load those that it names, without initialising any.
                bundle.loadClass(file.replace(".class", "").replace('/', '.')).getDeclaredMethods();
            } catch (ClassNotFoundException | LinkageError ignored) {
                // Whoever needs the class will be told.
            }
        }
    }
}
