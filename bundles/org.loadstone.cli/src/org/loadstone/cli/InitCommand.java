package org.loadstone.cli;

import org.loadstone.workspace.Workspace;
import picocli.CommandLine.Command;

@Command(description = "Create an empty workspace.")
final class InitCommand extends BaseCommand {
    @Override
    boolean run(Terminal terminal) {
        try (Workspace workspace = Workspace.create(cli().folder())) {
            terminal.print("Created a workspace in " + workspace.folder() + ".");
            return true;
        }
    }
}
