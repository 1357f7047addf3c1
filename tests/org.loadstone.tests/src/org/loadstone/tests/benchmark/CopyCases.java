package org.loadstone.tests.benchmark;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.loadstone.tests.support.SourceEngine;

/** A copy from each kind of source into each kind of target. */
final class CopyCases {
    private CopyCases() {}

    static String design(List<Store> stores, Function<Store, String> sources, Function<Store, String> targets) {
        StringBuilder design = new StringBuilder();
        StringBuilder connections = new StringBuilder();
        StringBuilder objects = new StringBuilder();
        for (Store from : stores) {
            design.append("location from_" + from + "\n");
            connections.append("connect from_" + from + " \"" + sources.apply(from) + "\"\n");
            objects.append(table("from_" + from, "orders", from, from.isTarget() ? "" : "external"));
            if (from.isTarget()) {
                design.append("location to_" + from + "\n");
                connections.append("connect to_" + from + " \"" + targets.apply(from) + "\"\n");
                objects.append(
                        "task fill_%s { copy from_csv.generated into from_%1$s.orders replace }\n".formatted(from));
            }
            for (Store to : stores.stream().filter(Store::isTarget).toList()) {
                objects.append(table("to_" + to, "of_" + from, to, ""));
                objects.append(
                        "task %s_%s { copy from_%1$s.orders into to_%2$s.of_%1$s replace }\n".formatted(from, to));
            }
        }
        return design + "configuration dev {\n" + connections + "}\ncontainer tpch {\n"
                + "table from_csv.generated { file \"generated.csv\" delimiter \"|\" " + Tpch.ORDERS.columns() + " }\n"
                + objects + "}";
    }

    private static String table(String location, String name, Store store, String ofDatabase) {
        return "table " + location + "." + name + " { "
                + store.file(name).map(file -> "file \"" + file + "\"").orElse(ofDatabase) + " " + Tpch.ORDERS.columns()
                + " }\n";
    }

    /** Trino is left to {@link #withTrino}, since it takes rows far more slowly. */
    static void run(int rows, Figures.Matrix figures) {
        List<Store> stores =
                Stream.of(Store.values()).filter(store -> store != Store.TRINO).toList();
        Bench bench = filled(stores, rows);
        bench.write("orders.xlsx", Tpch.ORDERS.workbook(rows));
        bench.run(
                "sql", "from_duckdb", "copy orders to '" + bench.folder().resolve("orders.jsonl") + "' (format json)");
        for (Store from : stores) {
            stores.stream()
                    .filter(Store::isTarget)
                    .forEach(to -> figures.add(from.title(), to.title(), copy(bench, from, to, rows)));
        }
    }

    static void withTrino(int rows, Figures.Section figures) {
        List<Store> stores = List.of(Store.CSV, Store.DUCKDB, Store.POSTGRESQL, Store.TRINO);
        Bench bench = filled(stores, rows);
        for (Store from : stores) {
            stores.stream()
                    .filter(to -> from == Store.TRINO || to == Store.TRINO)
                    .forEach(to -> figures.add(from.title() + " to " + to.title(), copy(bench, from, to, rows)));
        }
    }

    private static Timing copy(Bench bench, Store from, Store to, int rows) {
        return bench.expect(DesignCases.count(rows) + " rows", "run", "task:" + from + "_" + to);
    }

    private static Bench filled(List<Store> stores, int rows) {
        Bench bench = new Bench().with("LOADSTONE_OPTS", "-Xmx256m");
        Map<Store, String> sources = new EnumMap<>(Store.class);
        stores.forEach(store -> sources.put(store, store.newAddress(bench.folder())));
        SourceEngine.dropInH2(bench.folder().resolve("drivers"));
        Tpch.ORDERS.write(bench.folder().resolve("generated.csv"), rows);
        stores.stream()
                .filter(List.of(Store.MARIADB, Store.SQLITE, Store.H2)::contains)
                .forEach(store -> Tpch.ORDERS.insert(sources.get(store), rows));
        bench.importDesign(design(stores, sources::get, store -> store.newAddress(bench.folder())));
        bench.run("deploy");
        stores.stream().filter(Store::isTarget).forEach(store -> bench.run("run", "task:fill_" + store));
        return bench;
    }
}
