package org.loadstone.cli;

import java.util.Optional;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.repository.Revision;
import org.loadstone.workspace.RestoreRevision;
import org.loadstone.workspace.Workspace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Save an earlier revision of an object as its newest.")
final class RestoreCommand extends WorkspaceCommand {
    @Parameters(index = "0", paramLabel = "REF")
    private ObjectRef ref;

    @Parameters(index = "1", paramLabel = "REVISION")
    private long revision;

    record Outcome(Long revision) {}

    @Override
    boolean run(Workspace workspace, Terminal terminal) {
        Optional<Long> saved = new RestoreRevision(workspace).run(ref, revision).map(Revision::id);
        report(
                () -> new Outcome(saved.orElse(null)),
                () -> terminal.print(saved.map(id -> "Restored " + ref + " as revision " + id + ".")
                        .orElse(ref + " already has that text.")));
        return true;
    }
}
