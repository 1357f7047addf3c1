package org.loadstone.cli;

import java.util.function.Supplier;
import org.loadstone.workspace.Workspace;
import picocli.CommandLine.Option;

/** A command that works in an open workspace, and reports as text or as JSON. */
abstract class WorkspaceCommand extends BaseCommand {
    @Option(names = "--json", description = "Report as JSON.")
    private boolean json;

    /** Returns whether it succeeded. */
    abstract boolean run(Workspace workspace, Terminal terminal);

    @Override
    boolean run(Terminal terminal) {
        try (Workspace workspace = Workspace.open(cli().folder())) {
            return run(workspace, terminal);
        }
    }

    boolean wantsJson() {
        return json;
    }

    void report(Supplier<Object> asJson, Runnable asText) {
        if (json) {
            cli().terminal().json(asJson.get());
        } else {
            asText.run();
        }
    }
}
