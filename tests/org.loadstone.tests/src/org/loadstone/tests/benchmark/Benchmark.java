package org.loadstone.tests.benchmark;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.loadstone.tests.support.Storage;

/** Times the features at a usual size and at ten times that, and prints the tables. {@code releng/benchmark} starts it. */
public final class Benchmark {
    private static final int TASKS = 500;
    private static final int ORDERS = 50_000;
    private static final int TRINO_ORDERS = 5_000;
    private static final int CAPTURED_ROWS = 1_000_000;

    private final Figures figures = new Figures();
    private final List<DesignCases> designs = sizes(TASKS).stream()
            .map(tasks ->
                    new DesignCases(tasks, Storage.EMBEDDED, section("%,d and %,d tasks, with as many tables", TASKS)))
            .toList();

    private Benchmark() {}

    public static void main(String[] arguments) {
        Benchmark benchmark = new Benchmark();
        Map<String, Runnable> cases = benchmark.cases();
        List<String> named = List.of(arguments);
        if (!cases.keySet().containsAll(named)) {
            System.err.println("The cases are " + String.join(", ", cases.keySet()) + ".");
            System.exit(2);
        }
        List<String> failed = new ArrayList<>();
        cases.forEach((name, work) -> {
            try {
                if (named.isEmpty() || named.contains(name)) {
                    work.run();
                }
            } catch (AssertionError | RuntimeException failure) {
                System.err.println(failure);
                failed.add(name);
            }
        });
        System.out.print(benchmark.figures.tables());
        failed.forEach(name -> System.err.println("The case '" + name + "' failed."));
        System.exit(failed.isEmpty() ? 0 : 1);
    }

    private Map<String, Runnable> cases() {
        Map<String, Runnable> cases = new LinkedHashMap<>();
        cases.put("floors", () -> new FloorCases(figures).run());
        cases.put("design", () -> designs.forEach(DesignCases::read));
        cases.put("patch", () -> designs.forEach(DesignCases::patch));
        cases.put("deploy", () -> designs.forEach(DesignCases::deployTwice));
        cases.put("history", () -> designs.forEach(DesignCases::readHistory));
        cases.put("catalog", () -> designs.forEach(DesignCases::publish));
        cases.put(
                "shared",
                () -> sizes(TASKS)
                        .forEach(tasks -> new DesignCases(
                                        tasks,
                                        Storage.SHARED,
                                        section("%,d and %,d tasks, in a shared repository", TASKS))
                                .share()));
        cases.put("workbench", () -> {
            WorkbenchCases workbench = new WorkbenchCases(section("The workbench, on those %,d and %,d tasks", TASKS));
            designs.forEach(workbench::work);
        });
        cases.put("engines", () -> sizes(ORDERS).forEach(rows -> CopyCases.run(rows, figures.copies())));
        cases.put(
                "loads",
                () -> sizes(ORDERS).forEach(rows -> LoadCases.run(rows, section("%,d and %,d TPC-H orders", ORDERS))));
        cases.put(
                "capture",
                () -> sizes(CAPTURED_ROWS)
                        .forEach(rows -> new CaptureCases(
                                        rows, section("%,d and %,d captured rows, in a 256 MB heap", CAPTURED_ROWS))
                                .run()));
        if (System.getenv("LOADSTONE_TRINO") != null) {
            cases.put(
                    "trino",
                    () -> sizes(TRINO_ORDERS)
                            .forEach(rows -> CopyCases.withTrino(
                                    rows, section("%,d and %,d TPC-H orders, with Trino", TRINO_ORDERS))));
        }
        return cases;
    }

    private Figures.Section section(String title, int usual) {
        return figures.section(String.format(Locale.ROOT, title, usual, usual * 10));
    }

    private static List<Integer> sizes(int usual) {
        return List.of(usual, usual * 10);
    }
}
