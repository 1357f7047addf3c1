package org.loadstone.ui.internal.commands;

import java.nio.file.Path;
import java.util.List;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Wording;
import org.loadstone.ui.Dialogs;
import org.loadstone.ui.SessionHandler;
import org.loadstone.workspace.Diagnostic;
import org.loadstone.workspace.ImportDesign;
import org.loadstone.workspace.Workspace;

/** Imports {@code .lode} files, or all those in a folder. */
public final class Import extends SessionHandler {
    @Override
    protected void execute(Invocation call) {
        Workspace workspace = call.state().workspace();
        List<Path> paths = call.event().getCommand().getId().endsWith("Folder")
                ? Locations.folder(call.event(), "Import Folder").stream().toList()
                : Locations.lodeFiles(call.event(), workspace.folder());
        if (!paths.isEmpty()) {
            call.change("Importing", monitor -> new ImportDesign(workspace).run(paths, false), Import::report);
        }
    }

    private static void report(ImportDesign.Result result) {
        long errors = result.diagnostics().stream().filter(Diagnostic::isError).count();
        Dialogs.inform(
                "Import",
                "Saved " + Wording.count(result.saved().size(), "object") + "; " + result.unchanged() + " unchanged."
                        + (errors == 0 ? "" : " The design has " + Wording.count(errors, "error") + ": see Problems."),
                result.saved().stream().map(ObjectRef::toString).toList());
    }
}
