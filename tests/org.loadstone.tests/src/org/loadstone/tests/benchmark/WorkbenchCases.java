package org.loadstone.tests.benchmark;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.loadstone.tests.support.Folders;

/** Starts the built workbench with one more bundle, {@code Tour} of the workbench's tests, and reads what that measured. */
final class WorkbenchCases {
    private static final String BUNDLES = "configuration/org.eclipse.equinox.simpleconfigurator/bundles.info";

    private final Figures.Section figures;
    private final Path home = Folders.scratch();
    private boolean warm;

    WorkbenchCases(Figures.Section figures) {
        this.figures = figures;
    }

    void work(DesignCases design) {
        Bench bench = design.withHistory();
        bench.run("patch", "create", "everything");
        bench.run("patch", "add", "everything", "container:big");
        bench.with("TOUR_OTHER", design.unlike().toString()).with("JDK_JAVA_OPTIONS", options());
        if (!warm) {
            // The very first start also fills the platform's caches.
            tour(bench, "start");
            warm = true;
        }
        for (String line : tour(bench, "all")) {
            String[] fields = line.split("\t");
            Timing timing = new Timing(
                    Duration.ofMillis(Long.parseLong(fields[2])), Duration.ofMillis(Long.parseLong(fields[3])));
            figures.add(fields[1], timing, "UI thread held for %s and %s ms", fields[4]);
            System.err.println("  Its longest hold was " + fields[4] + " ms. The most processor time in one was "
                    + fields[5] + " ms.");
        }
        bench.with("JDK_JAVA_OPTIONS", "");
    }

    private List<String> tour(Bench bench, String extent) {
        bench.with("TOUR", extent).with("TOUR_START", Long.toString(System.currentTimeMillis()));
        bench.expect("The tour is complete.", "workbench");
        return bench.printed().lines().filter(line -> line.startsWith("step\t")).toList();
    }

    private String options() {
        Path product = Path.of(System.getenv("PRODUCT"));
        try {
            Path bundles = Files.writeString(
                    home.resolve("bundles.info"),
                    Folders.read(product.resolve(BUNDLES))
                                    .replace(
                                            ",plugins/",
                                            "," + product.resolve("plugins").toUri())
                            + "org.loadstone.tour,1.0.0,"
                            + Path.of(System.getProperty("tour")).toUri() + ",4,false\n");
            // A layout kept from the tour before would have its views open, and reading, from the start.
            return "-DclearPersistedState=true \"-Duser.home=" + home
                    + "\" \"-Dorg.eclipse.equinox.simpleconfigurator.configUrl=file:" + bundles + "\"";
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
