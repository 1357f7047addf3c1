package org.loadstone.tests.benchmark;

import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.duckdb.DuckDBDriver;
import org.loadstone.tests.support.Folders;
import org.loadstone.tests.support.PostgresServer;

/** Four loads, each in turns with the same work through plain JDBC or {@code psql}. */
final class FloorCases {
    private static final int TURNS = 5;
    private static final int TASKS = 1000;
    private static final int SIDE_BY_SIDE = 50;
    private static final int DAYS = 365;
    private static final int ROWS = 1_000_000;
    private static final LocalDate FIRST_DAY = LocalDate.of(2025, 1, 1);
    private static final String ON_DUCKDB = "location dw configuration dev { connect dw \"jdbc:duckdb:dw.duckdb\" }\n";

    private final Figures figures;

    FloorCases(Figures figures) {
        this.figures = figures;
    }

    void run() {
        smallTasks();
        backfill();
        lines();
    }

    private static String query(int task) {
        String above = "step_" + (task - SIDE_BY_SIDE);
        if (task < SIDE_BY_SIDE) {
            return "select n as item, n * " + task + " as stock from generate_series(1, 100) as g(n)";
        }
        return task % 2 == 0
                ? "select item, stock - 1 as stock from " + above + " where item > 0"
                : "select item, greatest(l.stock, r.stock) as stock from " + above + " as l join step_"
                        + (task - SIDE_BY_SIDE - 1) + " as r using (item)";
    }

    private void smallTasks() {
        Bench bench = deployed(ON_DUCKDB + "plan p { tasks c.* } container c {\n"
                + lines(
                        TASKS,
                        task ->
                                "table dw.step_%d { column item bigint column stock bigint } task step_%1$d { query dw \"%s\" into dw.step_%1$d replace }"
                                        .formatted(task, query(task)))
                + "}");
        compare(
                "1,000 tasks of 100 rows each, in 20 layers, on DuckDB",
                () -> {},
                jdbc(bench, lines(TASKS, task -> "create or replace table step_" + task + " as " + query(task))),
                () -> bench.expect("1000 completed", "run", "p"));
    }

    private void backfill() {
        String sums = "select sold as day, sum(amount) as amount from sales where sold = %s group by sold";
        String sales = "create table sales as select date '" + FIRST_DAY + "' + cast(n // 100 as int) as sold,"
                + " cast(n % 89 as decimal(12,2)) as amount from range(" + DAYS * 100 + ") as g(n)";
        Bench bench = new Bench();
        bench.importDesign(ON_DUCKDB + """
                plan p { tasks c.* schedule "0 0 * * *" parameter day date = "#{DateUtil.format(Job.planTime, 'yyyy-MM-dd')}" }
                container c { table dw.days { column day date column amount decimal(38,2) }
                task sum_day { query dw "%s" into dw.days replace where "day = ${day}" } }""".formatted(sums.formatted("${day}")));
        bench.run("sql", "dw", sales);
        bench.run("deploy");
        jdbc(bench, sales + "; create table days (day date, amount decimal(38,2))")
                .get();
        compare(
                "A backfill of 365 daily slots that each replace a slice, on DuckDB",
                () -> {},
                jdbc(
                        bench,
                        lines(
                                DAYS,
                                day -> ("begin; delete from days where day = @; insert into days " + sums.formatted("@")
                                                + "; commit")
                                        .replace("@", "date '" + FIRST_DAY.plusDays(day) + "'"))),
                () -> bench.expect(
                        "365",
                        "backfill",
                        "p",
                        "--rerun",
                        "--from",
                        FIRST_DAY.toString(),
                        "--to",
                        FIRST_DAY.plusDays(DAYS - 1).toString()));
    }

    private void lines() {
        String source = PostgresServer.shared().newDatabase();
        String target = PostgresServer.shared().newDatabase();
        Bench bench = deployed("""
                location files location src location dw
                configuration dev { connect files "." connect src "%s" connect dw "%s" }
                container c { table files.lines { file "lines.csv" delimiter "|" COLUMNS } table src.lines { COLUMNS } table dw.lines { COLUMNS }
                task read { copy files.lines into dw.lines replace } task carry { copy src.lines into dw.lines replace } }
                """.formatted(source, target).replace("COLUMNS", Tpch.LINES.columns()));
        Tpch.LINES.write(bench.folder().resolve("lines.csv"), ROWS);
        String read = "\\copy lines from lines.csv (format csv, header, delimiter '|')";
        bench.shell(psql(source, read) + " && " + psql(source, "vacuum freeze lines"));
        Runnable empty = () -> bench.shell(psql(target, "truncate lines") + " && " + psql(target, "checkpoint"));
        String all = DesignCases.count(ROWS) + " rows";
        compare(
                "1,000,000 TPC-H line items, from a CSV file to PostgreSQL",
                empty,
                () -> bench.shell(psql(target, read)),
                () -> bench.expect(all, "run", "task:read"));
        compare(
                "The same rows, from PostgreSQL to PostgreSQL",
                empty,
                () -> bench.shell(psql(source, "copy lines to stdout binary") + " | "
                        + psql(target, "copy lines from stdin binary")),
                () -> bench.expect(all, "run", "task:carry"));
    }

    private static Bench deployed(String design) {
        Bench bench = new Bench();
        bench.importDesign(design);
        bench.run("deploy");
        return bench;
    }

    private static String lines(int count, IntFunction<String> line) {
        return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("\n"));
    }

    private static String psql(String url, String sql) {
        return "psql -Xq '" + url.substring("jdbc:".length()) + "' -c \"" + sql + "\"";
    }

    private static Supplier<Timing> jdbc(Bench bench, String script) {
        bench.write("floor.sql", script.getBytes(StandardCharsets.UTF_8));
        List<String> command = List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                Folders.codeOf(PlainJdbc.class) + File.pathSeparator + Folders.codeOf(DuckDBDriver.class),
                PlainJdbc.class.getName(),
                "jdbc:duckdb:floor.duckdb",
                "floor.sql");
        return () -> bench.time("", command);
    }

    /** The first turn fills the caches, and is left out. */
    private void compare(String work, Runnable reset, Supplier<Timing> floor, Supplier<Timing> product) {
        List<Figures.Turn> turns = new ArrayList<>();
        for (int turn = 0; turn <= TURNS; turn++) {
            reset.run();
            Timing least = floor.get();
            reset.run();
            turns.add(new Figures.Turn(least, product.get()));
        }
        figures.addAgainstFloor(
                work,
                turns.stream()
                        .skip(1)
                        .sorted(Comparator.comparing(Figures.Turn::ratio))
                        .toList()
                        .get(TURNS / 2));
    }
}
