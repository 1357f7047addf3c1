package org.loadstone.cli;

import java.time.Instant;
import java.util.List;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Wording;
import org.loadstone.workspace.DocumentHistory;
import org.loadstone.workspace.Workspace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "List an object's revisions, newest first.")
final class HistoryCommand extends WorkspaceCommand {
    @Parameters(paramLabel = "REF")
    private ObjectRef ref;

    record Row(long revision, Long parent, String author, Instant time, boolean deleted, String hash) {}

    @Override
    boolean run(Workspace workspace, Terminal terminal) {
        List<Row> rows = new DocumentHistory(workspace)
                .of(ref).stream()
                        .map(revision -> new Row(
                                revision.id(),
                                revision.parent().orElse(null),
                                revision.author(),
                                revision.savedAt(),
                                revision.isDeletion(),
                                revision.hash()))
                        .toList();
        report(() -> rows, () -> {
            TextTable table = new TextTable("Revision", "Saved", "By", "Change");
            rows.forEach(row -> table.add(
                    row.revision(),
                    Wording.localTime(row.time()),
                    row.author(),
                    row.deleted() ? "deleted" : row.parent() == null ? "created" : "changed"));
            table.printTo(terminal);
        });
        return true;
    }
}
