package org.loadstone.cli;

import java.util.List;
import org.loadstone.catalog.OlapLineage;
import org.loadstone.workspace.Workspace;
import org.loadstone.workspace.refactor.Rename;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Rename an object or a column, with all that refers to it.")
final class RenameCommand extends WorkspaceCommand {
    @Parameters(index = "0", paramLabel = "REF", description = "An object, or a column as table:C/T#COLUMN.")
    private ChildRef subject;

    @Parameters(index = "1", paramLabel = "NAME")
    private String name;

    @Option(names = "--dry-run", description = "Print the new texts, and change nothing.")
    private boolean dryRun;

    record Result(List<Rename.Changed> changes, List<String> notes, List<String> impact) {}

    @Override
    boolean run(Workspace workspace, Terminal terminal) {
        Rename rename = new Rename(workspace);
        Rename.Preview preview =
                rename.preview(subject.ref(), subject.child(), name, OlapLineage.extension(workspace, terminal::tell));
        preview.impact().forEach(terminal::tell);
        if (!dryRun) {
            rename.apply(preview);
        }
        report(() -> new Result(preview.changes(), preview.notes(), preview.impact()), () -> {
            preview.changes()
                    .forEach(change -> terminal.print(
                            dryRun ? "// " + change.after() + "\n" + change.afterText() : "Changed " + change.after()));
            preview.notes().forEach(terminal::tell);
        });
        return true;
    }
}
