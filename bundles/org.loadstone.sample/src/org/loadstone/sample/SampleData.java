package org.loadstone.sample;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAdjusters;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Generates the sample's CSV files, the same ones every time. */
final class SampleData {
    private static final long SEED = 7;
    private static final int CUSTOMERS = 800;
    private static final LocalDate FIRST_DAY = LocalDate.of(2024, 1, 1);
    private static final int QUARTERS = 8;
    private static final int RETURN_EVERY = 50;
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);
    private static final List<String> SEGMENTS = List.of("Household", "Household", "Student", "Business");
    private static final List<String> STORES = List.of(
            "Harbour,West", "Old Town,Centre", "Station,Centre", "Riverside,East", "Hilltop,North", "Airport,South");
    private static final List<String> SIZES = List.of("small", "medium", "large");
    private static final List<List<String>> GOODS = List.of(
            List.of("Kitchen", "Kettle", "Frying pan", "Cutting board", "Teapot"),
            List.of("Garden", "Watering can", "Planter", "Spade", "Bird feeder"),
            List.of("Outdoors", "Backpack", "Lantern", "Flask", "Hammock"),
            List.of("Stationery", "Notebook", "Desk tray", "Sketch pad", "Folder"),
            List.of("Textiles", "Blanket", "Cushion", "Towel", "Rug"));

    private final Path folder;
    private final Random random = new Random(SEED);
    private final List<BigDecimal> prices = new ArrayList<>();
    private final List<String> returns = new ArrayList<>();
    private int lines;

    SampleData(Path folder) {
        this.folder = folder;
    }

    void write() throws IOException {
        write(
                "stores.csv",
                "store_id,name,region",
                IntStream.range(0, STORES.size())
                        .mapToObj(i -> row(i + 1, STORES.get(i)))
                        .toList());
        write("products.csv", "product_id,name,category,list_price", products());
        write(
                "customers.csv",
                "customer_id,name,segment,postal_code",
                IntStream.rangeClosed(1, CUSTOMERS).mapToObj(this::customer).toList());
        write("stock.csv", "counted_on,store_id,product_id,units", stock());
        for (int quarter = 0; quarter < QUARTERS; quarter++) {
            LocalDate start = FIRST_DAY.plusMonths(3L * quarter);
            write(
                    "sales_" + start.getYear() + "q" + (quarter % 4 + 1) + ".csv",
                    "line_id,sold_at,store_id,customer_id,product_id,quantity,unit_price",
                    sales(start, quarter));
        }
        write("costs.csv", "product_id,changed_on,unit_cost", costs());
        returns.add(row(returns.size() + 1, 1, "2024-02-30", 1));
        returns.add(row(returns.size() + 1, 2, FIRST_DAY, 0));
        write("returns.csv", "return_id,line_id,returned_on,quantity", returns);
    }

    /** The last product has none, so its returns meet the unknown member. */
    private List<String> costs() {
        List<String> rows = new ArrayList<>();
        for (int product = 1; product < prices.size(); product++) {
            for (int year = 0; year < QUARTERS / 4; year++) {
                BigDecimal share = BigDecimal.valueOf(55 + 5 * year, 2);
                rows.add(row(
                        product,
                        FIRST_DAY.plusYears(year),
                        prices.get(product - 1).multiply(share).setScale(2, RoundingMode.HALF_UP)));
            }
        }
        return rows;
    }

    private List<String> products() {
        List<String> rows = new ArrayList<>();
        for (List<String> category : GOODS) {
            for (String good : category.subList(1, category.size())) {
                int euros = 3 + random.nextInt(25);
                for (int size = 0; size < SIZES.size(); size++) {
                    prices.add(BigDecimal.valueOf(euros * (size + 2) / 2 * 100L + 90, 2));
                    rows.add(row(
                            prices.size(),
                            "\"" + good + ", " + SIZES.get(size) + "\"",
                            category.get(0),
                            prices.get(prices.size() - 1)));
                }
            }
        }
        return rows;
    }

    private String customer(int id) {
        return row(
                id,
                "Customer " + id,
                SEGMENTS.get(random.nextInt(SEGMENTS.size())),
                String.format(Locale.ROOT, "%04d", 100 + random.nextInt(9000)));
    }

    private List<String> stock() {
        List<String> rows = new ArrayList<>();
        for (int month = 0; month < 3 * QUARTERS; month++) {
            for (int store = 1; store <= STORES.size(); store++) {
                for (int product = 1; product <= prices.size(); product++) {
                    rows.add(row(FIRST_DAY.plusMonths(month), store, product, random.nextInt(40)));
                }
            }
        }
        return rows;
    }

    private List<String> sales(LocalDate start, int quarter) {
        List<String> rows = new ArrayList<>();
        start.datesUntil(start.plusMonths(3)).forEach(day -> {
            int busy = 25 + quarter * 2 + (day.getMonth() == Month.DECEMBER ? 20 : 0) + random.nextInt(15);
            for (int i = 0; i < busy; i++) {
                int product = random.nextInt(prices.size());
                String customer = random.nextInt(5) == 0 ? "" : Integer.toString(1 + random.nextInt(CUSTOMERS));
                LocalDateTime time = day.atTime(9, 0).plusSeconds(random.nextInt(11 * 3600));
                rows.add(row(
                        ++lines,
                        TIME.format(time),
                        1 + random.nextInt(STORES.size()),
                        customer,
                        product + 1,
                        1 + random.nextInt(3),
                        prices.get(product)));
                if (lines % RETURN_EVERY == 0) {
                    returns.add(row(returns.size() + 1, lines, day.with(TemporalAdjusters.lastDayOfMonth()), 1));
                }
            }
        });
        return rows;
    }

    private static String row(Object... fields) {
        return Stream.of(fields).map(String::valueOf).collect(Collectors.joining(","));
    }

    private void write(String name, String header, List<String> rows) throws IOException {
        Files.writeString(folder.resolve(name), header + "\n" + String.join("\n", rows) + "\n");
    }
}
