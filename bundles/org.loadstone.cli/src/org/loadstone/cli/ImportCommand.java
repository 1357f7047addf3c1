package org.loadstone.cli;

import java.nio.file.Path;
import java.util.List;
import org.loadstone.model.design.Wording;
import org.loadstone.workspace.Diagnostic;
import org.loadstone.workspace.Diagnostics;
import org.loadstone.workspace.ImportDesign;
import org.loadstone.workspace.Workspace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Save .lode files in the repository, all or nothing.")
final class ImportCommand extends WorkspaceCommand {
    @Parameters(arity = "1..*", paramLabel = "PATH", description = "Files, or folders to search.")
    private List<Path> paths;

    @Option(
            names = "--prune",
            description = "Delete the objects that the files lack, in the containers that they name.")
    private boolean prune;

    @Override
    boolean run(Workspace workspace, Terminal terminal) {
        ImportDesign.Result result = new ImportDesign(workspace).run(paths, prune);
        report(() -> result, () -> {
            if (!result.diagnostics().isEmpty()) {
                terminal.tell(Diagnostics.list(result.diagnostics()));
            }
            result.deleted().forEach(ref -> terminal.print("Deleted " + ref));
            long errors =
                    result.diagnostics().stream().filter(Diagnostic::isError).count();
            terminal.print("Saved " + Wording.count(result.saved().size(), "object") + "; " + result.unchanged()
                    + " unchanged."
                    + (errors == 0
                            ? ""
                            : " The design has " + Wording.count(errors, "error")
                                    + "; what is affected will not deploy or run."));
        });
        return true;
    }
}
