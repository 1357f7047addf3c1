package org.loadstone.cli;

import java.util.List;
import org.loadstone.model.design.Wording;
import org.loadstone.workspace.Diagnostic;
import org.loadstone.workspace.Diagnostics;
import org.loadstone.workspace.Workspace;
import picocli.CommandLine.Command;

@Command(description = "Report the design's errors and warnings.")
final class ValidateCommand extends WorkspaceCommand {
    @Override
    boolean run(Workspace workspace, Terminal terminal) {
        List<Diagnostic> diagnostics = Diagnostics.validate(workspace);
        long errors = diagnostics.stream().filter(Diagnostic::isError).count();
        report(() -> diagnostics, () -> {
            diagnostics.forEach(diagnostic -> terminal.print(diagnostic.toString()));
            terminal.print(Wording.count(errors, "error") + ", " + Wording.count(diagnostics.size() - errors, "warning")
                    + ".");
        });
        return errors == 0;
    }
}
