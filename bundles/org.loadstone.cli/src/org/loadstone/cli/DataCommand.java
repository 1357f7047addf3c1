package org.loadstone.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.loadstone.engine.data.DataQuery;
import org.loadstone.engine.data.ExportRows;
import org.loadstone.engine.data.ReadPage;
import org.loadstone.engine.data.RowFilter;
import org.loadstone.engine.data.SummariseRows;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Wording;
import org.loadstone.sql.rows.Misfits;
import org.loadstone.workspace.Workspace;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Print a page of a table's rows as CSV; or total, profile or export them. Nothing is changed.")
final class DataCommand extends WorkspaceCommand {
    @Parameters(
            paramLabel = "TABLE",
            converter = BareNames.OfTable.class,
            description = "A table, a view or a file, such as dw.sales_f or table:retail/dw.sales_f.")
    private ObjectRef table;

    @Option(
            names = "--where",
            paramLabel = "FILTER",
            description = "Such as 'region = North East'. The tests are =, !=, <, <=, >, >=, contains, starts with,"
                    + " is null and is not null. It is not SQL. Repeat it for more.")
    private List<String> filters = new ArrayList<>();

    @Option(names = "--search", paramLabel = "TEXT", description = "Only rows with this text in any column.")
    private String search;

    @Option(names = "--sort", paramLabel = "COLUMN[:desc]", description = "Repeat it for more.")
    private List<String> order = new ArrayList<>();

    @Option(names = "--rows", paramLabel = "N", description = "How many in the page. Default: ${DEFAULT-VALUE}.")
    private int rows = 100;

    @Option(names = "--offset", paramLabel = "N", description = "How many to skip before the page.")
    private long offset;

    @ArgGroup
    private Instead instead = new Instead();

    static final class Instead {
        @Option(names = "--totals", description = "Count the rows, and add up their amounts.")
        private boolean totals;

        @Option(names = "--profile", paramLabel = "COLUMN", description = "Describe a column's values.")
        private String profiled;

        @Option(names = "--export", paramLabel = "FILE", description = "Write all the rows as CSV for a spreadsheet.")
        private Path file;
    }

    record Exported(String file, long rows) {}

    @Override
    boolean run(Workspace workspace, Terminal terminal) {
        if (rows < 0 || offset < 0) {
            throw wrongUsage("--rows and --offset take numbers from 0.");
        }
        String configuration = cli().configuration();
        if (instead.totals) {
            SummariseRows.Totals totals =
                    new SummariseRows(workspace).totals(configuration, query(), terminal.monitor());
            report(() -> totals, () -> {
                terminal.print(Wording.count(totals.rows(), "row"));
                totals.sums().forEach((column, sum) -> terminal.print("Sum of " + column + ": " + sum));
            });
        } else if (instead.profiled != null) {
            SummariseRows.Profile profile =
                    new SummariseRows(workspace).profile(configuration, query(), instead.profiled, terminal.monitor());
            report(() -> profile, () -> print(profile, terminal));
        } else if (instead.file != null) {
            long count = new ExportRows(workspace).run(configuration, query(), instead.file, terminal.monitor());
            report(
                    () -> new Exported(instead.file.toString(), count),
                    () -> terminal.print("Exported " + Wording.count(count, "row") + " to " + instead.file + "."));
        } else {
            print(new ReadPage(workspace).read(configuration, query(), offset, rows, terminal.monitor()), terminal);
        }
        return true;
    }

    private DataQuery query() {
        return new DataQuery(
                table,
                Stream.concat(
                                filters.stream().map(RowFilter::parse),
                                Stream.ofNullable(search)
                                        .map(text -> new RowFilter(null, RowFilter.Test.CONTAINS, text)))
                        .toList(),
                order.stream()
                        .map(text -> new DataQuery.Order(text.replaceFirst(":(asc|desc)$", ""), text.endsWith(":desc")))
                        .toList());
    }

    private void print(ReadPage.Page page, Terminal terminal) {
        SqlCommand.Result result = SqlCommand.Result.of(page.content());
        report(() -> result, () -> {
            SqlCommand.printRow(result.columns(), terminal);
            result.rows().forEach(row -> SqlCommand.printRow(row, terminal));
        });
        if (page.hasMore()) {
            terminal.tell("There are more rows. Go on with --offset " + (offset + rows) + ".");
        }
    }

    private static void print(SummariseRows.Profile profile, Terminal terminal) {
        terminal.print(profile.column() + ": " + Wording.count(profile.rows(), "row") + ", "
                + Wording.number(profile.nulls()) + " NULL, " + Wording.count(profile.distinct(), "distinct value"));
        if (profile.distinct() > 0) {
            terminal.print("From " + Misfits.shown(profile.least()) + " to " + Misfits.shown(profile.greatest()));
            TextTable commonest = new TextTable("Commonest", "Rows");
            profile.commonest()
                    .forEach(next -> commonest.add(Misfits.shown(next.value()), Wording.number(next.rows())));
            commonest.printTo(terminal);
        }
    }
}
