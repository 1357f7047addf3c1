package org.loadstone.ui.internal.session;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.core.runtime.ILog;
import org.loadstone.workspace.Workspace;

/** The workspaces that the user opened last, in any workbench. */
public final class RecentWorkspaces {
    private static final int MOST = 6;

    private RecentWorkspaces() {}

    /** Where the workbench keeps what belongs to the user and to no workspace. */
    public static Path home() {
        return Path.of(System.getProperty("user.home"), ".loadstone-workbench");
    }

    /** Newest first. */
    public static List<Path> list() {
        try {
            return Files.readAllLines(home().resolve("recent")).stream()
                    .map(Path::of)
                    .filter(Workspace::exists)
                    .toList();
        } catch (IOException | InvalidPathException unreadable) {
            return List.of();
        }
    }

    static void add(Path folder) {
        List<String> lines = Stream.concat(Stream.of(folder), list().stream())
                .distinct()
                .limit(MOST)
                .map(Path::toString)
                .toList();
        try {
            Files.write(Files.createDirectories(home()).resolve("recent"), lines);
        } catch (IOException e) {
            ILog.of(RecentWorkspaces.class).warn("Cannot remember the workspace " + folder, e);
        }
    }
}
