package org.loadstone.tests.benchmark;

import java.util.List;

/** Each load type, within each engine. */
final class LoadCases {
    private static final List<Store> WAREHOUSES = List.of(Store.DUCKDB, Store.POSTGRESQL);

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

    private LoadCases() {}

    static String design(String warehouse) {
        StringBuilder design =
                new StringBuilder("""
                location files location dw configuration dev { connect files "." connect dw "%s" }
                container tpch {
                table files.orders { file "orders.csv" delimiter "|" COLUMNS }
                table dw.orders { COLUMNS } table dw.appended { COLUMNS } table dw.kept { COLUMNS }
                table dw.versions { dimension column order_sk bigint surrogate %s
                  column valid_from timestamp valid from column valid_to timestamp valid to }
                task fill { copy files.orders into dw.orders replace }
                """.formatted(warehouse, Tpch.ORDERS.columns().replace("(12,2)", "(12,2) history")));
        LOADS.forEach(load -> design.append("task load_%d { query dw \"%s\" into dw.%s }\n"
                .formatted(LOADS.indexOf(load), load.query(), load.into())));
        return design.append("}").toString().replace("COLUMNS", Tpch.ORDERS.columns());
    }

    static void run(int rows, Figures.Section figures) {
        for (Store engine : WAREHOUSES) {
            Bench bench = new Bench();
            Tpch.ORDERS.write(bench.folder().resolve("orders.csv"), rows);
            bench.importDesign(design(engine.newAddress(bench.folder())));
            bench.run("deploy");
            bench.run("run", "task:fill");
            LOADS.forEach(load -> figures.add(
                    load.title() + ", in " + engine.title(),
                    bench.expect(" rows", "run", "task:load_" + LOADS.indexOf(load))));
        }
    }
}
