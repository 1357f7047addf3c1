package org.loadstone.cli;

import java.util.ArrayList;
import java.util.List;
import org.loadstone.engine.ManageRetries;
import org.loadstone.engine.Retry;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Wording;
import org.loadstone.workspace.Workspace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "List the source rows that were rejected or given the unknown member, and are offered again.",
        subcommands = RetriesCommand.Dismiss.class)
final class RetriesCommand extends WorkspaceCommand {
    @Parameters(
            paramLabel = "TASK",
            converter = BareNames.OfTask.class,
            description = "A name, or task:CONTAINER/NAME. Default: all.")
    private List<ObjectRef> tasks = new ArrayList<>();

    @Override
    boolean run(Workspace workspace, Terminal terminal) {
        List<Retry> retries = new ManageRetries(workspace).list(cli().configuration(), tasks, terminal.monitor());
        report(() -> retries, () -> {
            TextTable table = new TextTable("Task", "Source", "Key", "Why");
            retries.forEach(retry -> table.add(retry.task(), retry.source(), retry.key(), retry.reason()));
            table.printTo(terminal);
        });
        return true;
    }

    @Command(name = "dismiss", description = "Stop offering a task's rows again, until the source changes them.")
    static final class Dismiss extends WorkspaceCommand {
        @Parameters(
                paramLabel = "TASK",
                converter = BareNames.OfTask.class,
                description = "A name, or task:CONTAINER/NAME.")
        private ObjectRef task;

        @Option(
                names = "--key",
                paramLabel = "KEY",
                description = "One row, by its key as 'retries' lists it. May be repeated. Default: all.")
        private List<String> keys = new ArrayList<>();

        @Option(names = "--yes", description = "Dismiss all the task's rows without asking.")
        private boolean yes;

        @Override
        boolean run(Workspace workspace, Terminal terminal) {
            ManageRetries operation = new ManageRetries(workspace);
            List<Retry> chosen = operation.list(cli().configuration(), List.of(task), terminal.monitor()).stream()
                    .filter(retry -> keys.isEmpty() || keys.contains(retry.key()))
                    .toList();
            for (String key : keys) {
                if (chosen.stream().noneMatch(retry -> retry.key().equals(key))) {
                    throw new LoadstoneException(task + " is not offered a row with the key " + key
                            + ". 'loadstone retries' lists the keys.");
                }
            }
            if (keys.isEmpty() && !chosen.isEmpty() && !yes) {
                terminal.requireConsent(
                        "Dismissing leaves " + Wording.count(chosen.size(), "row") + " of " + task
                                + " unresolved for good.",
                        "--yes");
            }
            operation.dismiss(cli().configuration(), chosen, terminal.monitor());
            report(() -> chosen, () -> terminal.print("Dismissed " + Wording.count(chosen.size(), "row") + "."));
            return true;
        }
    }
}
