package org.loadstone.cli;

import java.util.List;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.workspace.Workspace;
import org.loadstone.workspace.refactor.FindReferences;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "List what refers to an object or a column.")
final class ReferencesCommand extends WorkspaceCommand {
    @Parameters(paramLabel = "REF", description = "An object, or a column as table:C/T#COLUMN.")
    private ChildRef subject;

    record Row(ObjectRef ref, String how) {}

    @Override
    boolean run(Workspace workspace, Terminal terminal) {
        List<Row> rows =
                FindReferences.to(workspace.planner(workspace.design()), subject.ref(), subject.child()).stream()
                        .map(reference -> new Row(reference.holder(), reference.description()))
                        .distinct()
                        .toList();
        report(() -> rows, () -> rows.forEach(row -> terminal.print(row.ref() + " " + row.how())));
        return true;
    }
}
