package org.loadstone.cli;

import java.util.Optional;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.workspace.Workspace;
import picocli.CommandLine.Command;

@Command(description = "Open the workbench.")
final class WorkbenchCommand extends BaseCommand {
    @Override
    boolean run(Terminal terminal) {
        if (!WorkbenchProcess.hasDisplay()) {
            throw new LoadstoneException(
                    "There is no display to open the workbench on. Run this in a desktop session.");
        }
        // A folder that was named must be a workspace; otherwise the workbench offers to open or create one.
        cli().namedFolder().ifPresent(folder -> Workspace.open(folder).close());
        Process workbench = WorkbenchProcess.start(Optional.of(cli().folder()).filter(Workspace::exists));
        return workbench.onExit().join().exitValue() == 0;
    }
}
