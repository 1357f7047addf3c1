package org.loadstone.cli;

import java.util.List;
import java.util.stream.Collectors;
import org.loadstone.engine.data.ResultTable;
import org.loadstone.engine.data.RunSql;
import org.loadstone.sql.dialect.ResultColumn;
import org.loadstone.workspace.Workspace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Run SQL on a location, and print the last result as CSV.")
final class SqlCommand extends WorkspaceCommand {
    @Parameters(index = "0", paramLabel = "LOCATION")
    private String location;

    @Parameters(index = "1", paramLabel = "STATEMENTS")
    private String script;

    record Result(List<String> columns, List<List<String>> rows) {
        static Result of(ResultTable table) {
            return new Result(table.columns().stream().map(ResultColumn::name).toList(), table.rows());
        }
    }

    @Override
    boolean run(Workspace workspace, Terminal terminal) {
        RunSql sql = new RunSql(workspace);
        if (wantsJson()) {
            ResultTable table = sql.query(cli().configuration(), location, script, terminal.monitor());
            terminal.json(Result.of(table));
            return true;
        }
        sql.run(
                cli().configuration(),
                location,
                script,
                new RunSql.Results() {
                    @Override
                    public void columns(List<ResultColumn> columns) {
                        row(columns.stream().map(ResultColumn::name).toList());
                    }

                    @Override
                    public void row(List<String> values) {
                        printRow(values, terminal);
                    }
                },
                terminal.monitor());
        return true;
    }

    static void printRow(List<String> values, Terminal terminal) {
        terminal.print(values.stream().map(SqlCommand::field).collect(Collectors.joining(",")));
    }

    private static String field(String value) {
        if (value == null) {
            return "";
        }
        boolean quoted = value.isEmpty() || value.chars().anyMatch(next -> ",\"\n\r".indexOf(next) >= 0);
        return quoted ? '"' + value.replace("\"", "\"\"") + '"' : value;
    }
}
