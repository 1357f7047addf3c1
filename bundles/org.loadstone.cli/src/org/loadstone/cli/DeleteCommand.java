package org.loadstone.cli;

import java.util.List;
import org.loadstone.catalog.OlapLineage;
import org.loadstone.model.design.Design;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Wording;
import org.loadstone.workspace.SaveDesign;
import org.loadstone.workspace.Workspace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Delete objects from the design. Their history stays, and no database is touched.")
final class DeleteCommand extends WorkspaceCommand {
    @Parameters(arity = "1..*", paramLabel = "REF")
    private List<ObjectRef> refs;

    @Option(names = "--yes", description = "Delete a container's objects with it, without asking.")
    private boolean yes;

    @Option(names = "--dry-run", description = "Show what would go and what that affects, and change nothing.")
    private boolean dryRun;

    @Override
    boolean run(Workspace workspace, Terminal terminal) {
        Design design = workspace.design();
        List<ObjectRef> deleted = refs.stream()
                .flatMap(ref ->
                        SaveDesign.deletedWith(design, design.require(ref).ref()).stream())
                .toList();
        new SaveDesign(workspace)
                .impactOfDeleting(design, deleted, OlapLineage.extension(workspace, terminal::tell))
                .forEach(terminal::tell);
        if (dryRun) {
            report(() -> deleted, () -> deleted.forEach(ref -> terminal.print("Would delete " + ref)));
            return true;
        }
        for (ObjectRef ref : refs) {
            int contents =
                    SaveDesign.deletedWith(design, design.require(ref).ref()).size() - 1;
            if (contents > 0 && !yes) {
                terminal.requireConsent(
                        "Deleting " + ref + " deletes its " + Wording.count(contents, "object") + " too.", "--yes");
            }
        }
        new SaveDesign(workspace).delete(refs);
        report(
                () -> deleted,
                () -> deleted.forEach(ref -> terminal.print(
                        switch (design.require(ref).ownership()) {
                            case ORIGINAL -> "Deleted " + ref;
                            case REFERENCE -> "Hid " + ref;
                            case CLONE -> "Deleted the clone " + ref;
                        })));
        return true;
    }
}
