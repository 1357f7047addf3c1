package org.loadstone.cli;

import java.util.List;
import org.loadstone.model.design.Kind;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Ownership;
import org.loadstone.workspace.Workspace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "List the design's objects.")
final class ListCommand extends WorkspaceCommand {
    @Parameters(arity = "0..1", paramLabel = "KIND", description = "Such as table, task or plan.")
    private Kind kind;

    record Row(ObjectRef ref, Ownership ownership) {}

    @Override
    boolean run(Workspace workspace, Terminal terminal) {
        List<Row> rows = workspace.design().members().stream()
                .filter(member -> kind == null || member.ref().kind() == kind)
                .map(member -> new Row(member.ref(), member.ownership()))
                .toList();
        report(
                () -> rows,
                () -> rows.forEach(row -> terminal.print(row.ref()
                        + (row.ownership() == Ownership.ORIGINAL
                                ? ""
                                : "  (" + row.ownership().word() + ")"))));
        return true;
    }
}
