package org.loadstone.cli;

import java.util.ArrayList;
import java.util.List;
import org.loadstone.deploy.ReverseEngineer;
import org.loadstone.model.design.Wording;
import org.loadstone.workspace.Workspace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Create table objects from a database or a folder of files, or bring them up to date.")
final class ReverseCommand extends WorkspaceCommand {
    @Parameters(paramLabel = "LOCATION")
    private String location;

    @Option(
            names = "--container",
            required = true,
            paramLabel = "NAME",
            description = "Where the tables go. It is created if need be.")
    private String container;

    @Option(names = "--adopt", description = "Make the tables ours to deploy, with the data that they hold.")
    private boolean adopt;

    @Option(names = "--table", paramLabel = "NAME", description = "Take only this table. May be repeated.")
    private List<String> tables = new ArrayList<>();

    @Override
    boolean run(Workspace workspace, Terminal terminal) {
        ReverseEngineer.Result result = new ReverseEngineer(workspace)
                .run(
                        new ReverseEngineer.Request(cli().configuration(), location, container, adopt, tables),
                        terminal.monitor());
        report(() -> result, () -> {
            result.notes().forEach(terminal::tell);
            result.created().forEach(ref -> terminal.print("Created " + ref));
            result.updated().forEach(ref -> terminal.print("Updated " + ref));
            result.deleted().forEach(ref -> terminal.print("Deleted " + ref + ", which the database no longer has"));
            terminal.print(Wording.count(result.unchanged(), "table") + " unchanged.");
        });
        return true;
    }
}
