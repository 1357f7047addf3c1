package org.loadstone.cli;

import java.util.List;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.workspace.SaveDesign;
import org.loadstone.workspace.Workspace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Make objects of other containers references in one, or show hidden ones again.")
final class ReferenceCommand extends WorkspaceCommand {
    @Parameters(arity = "1..*", paramLabel = "REF", description = "The originals.")
    private List<ObjectRef> originals;

    @Option(names = "--container", required = true, paramLabel = "NAME")
    private String container;

    @Override
    boolean run(Workspace workspace, Terminal terminal) {
        List<ObjectRef> references = originals.stream()
                .map(ref -> workspace.design().require(ref).ref().in(container))
                .toList();
        new SaveDesign(workspace).reference(originals, container);
        report(() -> references, () -> references.forEach(ref -> terminal.print("Referenced as " + ref)));
        return true;
    }
}
