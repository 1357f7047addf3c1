package org.loadstone.tests.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.loadstone.tests.support.Site;

/** Keeps the benchmark's inputs in step with the product. */
class GeneratorsTest {
    @Test
    void theLargeDesignRunsAndItsHistoryCanBeRead() {
        Site site = new Site();
        site.ok("import", site.write("large.lode", LargeDesign.text(40, 1)));
        site.ok("deploy");
        site.ok("run", "nightly", "--at", "2024-01-01T00:00:00Z");
        LongHistory.repeat(site.folder(), 1, 2, Duration.ofDays(1));
        assertThat(site.sql("select count(*) from report_9")).containsExactly("100");
        assertThat(Site.byTask(site.json("runs", "show", 3), "status"))
                .hasSize(40)
                .containsEntry("map_9", "completed");
    }

    @Test
    void theOrdersLoadAndTheOtherDesignsAreValid() {
        Site site = new Site();
        Tpch.ORDERS.write(site.folder().resolve("orders.csv"), 1500);
        site.ok("import", site.write("orders.lode", LoadCases.design("jdbc:duckdb:a.duckdb")));
        assertThat(site.sql("files", "select count(*), min(orderkey) from orders"))
                .containsExactly("1500,1");
        Site copying = new Site();
        Function<Store, String> address = store -> store.newAddress(copying.folder());
        copying.ok(
                "import",
                copying.write(
                        "copies.lode",
                        CopyCases.design(List.of(Store.CSV, Store.WORKBOOK, Store.DUCKDB), address, address)));
        copying.ok("validate");
        Site other = new Site();
        other.ok("import", other.write("capture.lode", CaptureCases.design("jdbc:duckdb:a.duckdb")));
    }
}
