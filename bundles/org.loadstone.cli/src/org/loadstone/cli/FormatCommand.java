package org.loadstone.cli;

import java.nio.file.Path;
import java.util.List;
import org.loadstone.workspace.FormatFiles;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Format .lode files in place.")
final class FormatCommand extends BaseCommand {
    @Parameters(arity = "1..*", paramLabel = "PATH", description = "Files, or folders to search.")
    private List<Path> paths;

    @Option(names = "--check", description = "Only list the files that would change, and fail if there are any.")
    private boolean check;

    @Override
    boolean run(Terminal terminal) {
        List<Path> changed = FormatFiles.run(paths, !check);
        changed.forEach(file -> terminal.print(file.toString()));
        return !check || changed.isEmpty();
    }
}
