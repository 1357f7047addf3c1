package org.loadstone.cli;

import java.util.List;
import org.loadstone.deploy.DeriveStaging;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.workspace.Workspace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Create a staging table for each source table, with the task that fills it.")
final class StageCommand extends WorkspaceCommand {
    @Parameters(
            paramLabel = "TABLE",
            arity = "1..*",
            converter = BareNames.OfTable.class,
            description = "Such as files.orders or table:retail/files.orders.")
    private List<ObjectRef> sources;

    @Option(names = "--into", required = true, paramLabel = "LOCATION", description = "Where the staging tables go.")
    private String location;

    @Option(names = "--prefix", paramLabel = "TEXT", description = "What their names start with. Default: stg_.")
    private String prefix = DeriveStaging.PREFIX;

    @Override
    boolean run(Workspace workspace, Terminal terminal) {
        List<ObjectRef> created =
                new DeriveStaging(workspace).run(new DeriveStaging.Request(sources, location, prefix));
        report(() -> created, () -> created.forEach(ref -> terminal.print("Created " + ref)));
        return true;
    }
}
