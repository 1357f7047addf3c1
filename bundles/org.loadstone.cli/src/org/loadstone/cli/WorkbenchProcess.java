package org.loadstone.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.sql.file.SourceFiles;

/** Starts the workbench, which runs in OSGi and so in a process of its own. */
final class WorkbenchProcess {
    private WorkbenchProcess() {}

    static boolean hasDisplay() {
        return !System.getProperty("os.name").equals("Linux")
                || Stream.of("DISPLAY", "WAYLAND_DISPLAY")
                        .map(System::getenv)
                        .anyMatch(display -> display != null && !display.isEmpty());
    }

    static Process start(Optional<Path> workspace) {
        String product = System.getProperty("loadstone.product", "");
        Path launcher = SourceFiles.matching(Path.of(product, "plugins"), "org.eclipse.equinox.launcher_*.jar").stream()
                .findFirst()
                .orElseThrow(() -> new LoadstoneException("The workbench is not installed in '" + product
                        + "'. Start Loadstone with its 'loadstone' script."));
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        if (System.getProperty("os.name").startsWith("Mac")) {
            command.add("-XstartOnFirstThread");
        }
        // The two processes share the drivers' unpacked libraries, and the user's folder.
        Stream.of("java.library.path", "org.sqlite.lib.path", "user.home")
                .filter(System.getProperties()::containsKey)
                .forEach(name -> command.add("-D" + name + "=" + System.getProperty(name)));
        // A small young generation keeps the collector's pauses short, in which the window cannot answer.
        command.add("-XX:MaxNewSize=32m");
        // The optimising compiler would take a third of the start, and the heavy work is the databases'.
        command.addAll(
                List.of("-XX:TieredStopAtLevel=1", "--enable-native-access=ALL-UNNAMED", "-jar", launcher.toString()));
        workspace.ifPresent(folder ->
                command.addAll(List.of("-workspace", folder.toAbsolutePath().toString())));
        try {
            return new ProcessBuilder(command).inheritIO().start();
        } catch (IOException e) {
            throw LoadstoneException.cannot("start the workbench", e);
        }
    }
}
