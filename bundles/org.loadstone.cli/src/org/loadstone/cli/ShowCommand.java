package org.loadstone.cli;

import org.loadstone.model.design.ObjectRef;
import org.loadstone.repository.Revision;
import org.loadstone.workspace.DocumentHistory;
import org.loadstone.workspace.Workspace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Print an object's text.")
final class ShowCommand extends WorkspaceCommand {
    @Parameters(paramLabel = "REF", description = "Such as plan:nightly or task:retail/load_sales.")
    private ObjectRef ref;

    @Option(names = "--revision", paramLabel = "ID", description = "An earlier revision, from 'history'.")
    private Long id;

    record Shown(ObjectRef ref, long revision, String text) {}

    @Override
    boolean run(Workspace workspace, Terminal terminal) {
        DocumentHistory history = new DocumentHistory(workspace);
        Revision revision = history.revision(
                ref, id == null ? workspace.design().require(ref).document().revision() : id);
        report(
                () -> new Shown(revision.ref(), revision.id(), revision.text()),
                () -> terminal.out().print(revision.text()));
        return true;
    }
}
