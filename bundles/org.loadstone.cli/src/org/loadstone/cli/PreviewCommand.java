package org.loadstone.cli;

import org.loadstone.engine.data.PreviewMapping;
import org.loadstone.engine.data.ResultTable;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.workspace.Workspace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Print the rows at an operator of a task's mapping as CSV. Nothing is changed.")
final class PreviewCommand extends WorkspaceCommand {
    @Parameters(
            index = "0",
            paramLabel = "TASK",
            converter = BareNames.OfTask.class,
            description = "Such as load_sales or task:retail/load_sales.")
    private ObjectRef task;

    @Parameters(
            index = "1",
            paramLabel = "OPERATOR",
            description = "An operator's name, split.branch, or a target's table.")
    private String operator;

    @Option(names = "--rows", paramLabel = "N", description = "How many at most. Default: ${DEFAULT-VALUE}.")
    private int rows = 100;

    @Override
    boolean run(Workspace workspace, Terminal terminal) {
        PreviewMapping.Request request =
                PreviewMapping.Request.named(workspace.design(), task, operator, cli().configuration(), rows);
        ResultTable table =
                new PreviewMapping(workspace).rows(request, terminal.monitor()).content();
        report(() -> SqlCommand.Result.of(table), () -> {
            SqlCommand.printRow(SqlCommand.Result.of(table).columns(), terminal);
            table.rows().forEach(row -> SqlCommand.printRow(row, terminal));
        });
        return true;
    }
}
