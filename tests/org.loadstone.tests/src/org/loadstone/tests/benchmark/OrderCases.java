package org.loadstone.tests.benchmark;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.loadstone.tests.support.MariaDbServer;
import org.loadstone.tests.support.PostgresServer;

/** What grows with the rows: copies between engines, and the load types within each. */
final class OrderCases {
    private static final Map<String, String> TITLES = Map.of(
            "csv",
            "CSV",
            "parquet",
            "Parquet",
            "duck",
            "DuckDB",
            "pg",
            "PostgreSQL",
            "maria",
            "MariaDB",
            "lite",
            "SQLite");
    private static final List<String> WAREHOUSES = List.of("duck", "pg");
    /** Not in the order of the key, as real changes are not. */
    private static final String CHANGED =
            "select orderkey, custkey, status, ordered, priority, clerk, ship_priority, remark,"
                    + " case when orderkey % 10 = 0 then total + STEP else total end as total from orders order by custkey";

    /** In an order in which each finds the rows that it should. */
    private static final List<Load> LOADS = List.of(
            new Load("`append`", "select * from orders", "appended append"),
            new Load("`append if empty`", "select * from orders", "kept append if empty"),
            new Load("`replace`", "select * from orders", "kept replace"),
            new Load(
                    "`replace where`, of half",
                    "select * from orders where status = 'F'",
                    "kept replace where \"status = 'F'\""),
            new Load("`update`, a tenth changed", CHANGED.replace("STEP", "1"), "kept update"),
            new Load("`delete`, of a tenth", "select orderkey from orders where orderkey % 10 = 1", "kept delete"),
            new Load("`merge`, a tenth changed and a tenth new", CHANGED.replace("STEP", "2"), "kept merge"),
            new Load("`dimension`, all new", "select * from orders", "versions dimension"),
            new Load("`dimension`, a tenth changed", CHANGED.replace("STEP", "1"), "versions dimension"));

    private record Load(String title, String query, String into) {}

    private final int rows;
    private final Figures.Section figures;
    private Bench bench;

    OrderCases(int rows, Figures.Section figures) {
        this.rows = rows;
        this.figures = figures;
    }

    /** The first two fill the tables that the others read. */
    private static List<List<String>> pairs() {
        return Stream.of(
                        "csv duck",
                        "csv pg",
                        "duck duck2",
                        "duck pg",
                        "pg duck",
                        "pg pg2",
                        "duck parquet",
                        "parquet duck",
                        "parquet pg",
                        "pg csv",
                        "maria duck",
                        "maria pg",
                        "lite duck",
                        "lite pg")
                .map(pair -> List.of(pair.split(" ")))
                .toList();
    }

    static String design(String postgres, String secondPostgres, String mariaDb) {
        StringBuilder design = new StringBuilder("""
                location csv location parquet location duck location duck2 location pg location pg2 location maria location lite
                configuration dev { connect csv "." connect parquet "." connect duck "jdbc:duckdb:duck.duckdb"
                  connect duck2 "jdbc:duckdb:duck2.duckdb" connect pg "%s" connect pg2 "%s"
                  connect maria "%s" connect lite "jdbc:sqlite:lite.db" }
                container tpch {
                  table csv.orders { file "orders.csv" delimiter "|" COLUMNS }
                  table csv.copied { file "copied.csv" COLUMNS }
                  table parquet.orders { file "orders.parquet" COLUMNS }
                  table maria.orders { external COLUMNS } table lite.orders { external COLUMNS }
                  table duck.orders { COLUMNS } table pg.orders { COLUMNS }
                """.formatted(postgres, secondPostgres, mariaDb));
        for (List<String> pair : pairs()) {
            String target = target(pair);
            if (target.contains(".from_")) {
                design.append("table " + target + " { COLUMNS }\n");
            }
            design.append("task %s { copy %s.orders into %s replace }\n"
                    .formatted(String.join("_", pair), pair.get(0), target));
        }
        for (String engine : WAREHOUSES) {
            design.append("""
                    table @.appended { COLUMNS } table @.kept { COLUMNS }
                    table @.versions { dimension column order_sk bigint surrogate %s
                      column valid_from timestamp valid from column valid_to timestamp valid to }
                    """.formatted(TpchOrders.COLUMNS.replace("(12,2)", "(12,2) history"))
                    .replace("@", engine));
            LOADS.forEach(load -> design.append("task %s { query %s \"%s\" into %2$s.%s }\n"
                    .formatted(task(engine, load), engine, load.query(), load.into())));
        }
        return design.append("}").toString().replace("COLUMNS", TpchOrders.COLUMNS);
    }

    private static String target(List<String> pair) {
        String from = pair.get(0);
        String to = pair.get(1);
        return to
                + (from.equals("csv") || to.equals("parquet")
                        ? ".orders"
                        : to.equals("csv") ? ".copied" : ".from_" + from);
    }

    private static String task(String engine, Load load) {
        return engine + "_load_" + LOADS.indexOf(load);
    }

    private void fill() {
        if (bench == null) {
            bench = new Bench();
            TpchOrders.write(bench.folder().resolve("orders.csv"), rows);
            String mariaDb = MariaDbServer.shared().newDatabase();
            TpchOrders.insert(mariaDb, rows);
            TpchOrders.insert("jdbc:sqlite:" + bench.folder().resolve("lite.db"), rows);
            bench.importDesign(design(
                    PostgresServer.shared().newDatabase(),
                    PostgresServer.shared().newDatabase(),
                    mariaDb));
            bench.run("deploy");
            pairs().stream().limit(WAREHOUSES.size()).forEach(this::copy);
        }
    }

    private void copy(List<String> pair) {
        figures.add(
                pair.stream()
                        .map(location -> TITLES.get(location.replace("2", "")))
                        .collect(Collectors.joining(" to ")),
                bench.expect(DesignCases.count(rows) + " rows", "run", "task:" + String.join("_", pair)));
    }

    void copyBetweenEngines() {
        fill();
        pairs().stream().skip(WAREHOUSES.size()).forEach(this::copy);
    }

    void loadInEveryWay() {
        fill();
        for (String engine : WAREHOUSES) {
            LOADS.forEach(load -> figures.add(
                    load.title() + ", in " + TITLES.get(engine),
                    bench.expect(" rows", "run", "task:" + task(engine, load))));
        }
    }
}
