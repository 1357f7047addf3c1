package org.loadstone.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.nio.file.Path;
import org.eclipse.core.runtime.NullProgressMonitor;
import org.junit.jupiter.api.Test;
import org.loadstone.engine.data.DataQuery;
import org.loadstone.engine.data.ReadPage;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.patch.WorkingPatches;
import org.loadstone.sql.file.SourceFiles;
import org.loadstone.tests.support.Folders;
import org.loadstone.tests.support.Site;
import org.loadstone.workspace.Diagnostics;
import org.loadstone.workspace.Workspace;

class SampleTest {
    @Test
    void theDemoLoadsExactlyWhatItsFilesHoldAndCanBeRepeated() {
        Site site = new Site();
        Path demo = Folders.scratch();
        String printed = site.ok("demo", demo, "--no-workbench");
        assertThat(printed).contains("load_web_orders  completed  8 rows (incremental)", "Removed 1 row");
        assertThat(site.ok("demo", demo, "--no-workbench")).endsWith(printed.substring(printed.indexOf("category ")));
        BigDecimal inFiles = SourceFiles.matching(demo.resolve("data"), "sales_*.csv").stream()
                .flatMap(file -> Folders.read(file).lines().skip(1))
                .map(line -> line.split(","))
                .map(fields -> new BigDecimal(fields[5]).multiply(new BigDecimal(fields[6])))
                .reduce(BigDecimal.ZERO, BigDecimal::add);
        BigDecimal shown = printed.substring(printed.indexOf("category "))
                .lines()
                .skip(1)
                .map(line -> new BigDecimal(line.substring(line.lastIndexOf(' ') + 1)))
                .reduce(BigDecimal.ZERO, BigDecimal::add);
        assertThat(shown).isPositive().isEqualTo(inFiles);
        try (Workspace workspace = Workspace.open(demo)) {
            assertThat(Diagnostics.validate(workspace)).isEmpty();
            assertThat(new WorkingPatches(workspace).close("refunds")).isEmpty();
            ReadPage.Page page = new ReadPage(workspace)
                    .read(null, DataQuery.of(ObjectRef.parse("table:dw.store_d")), 4, 5, new NullProgressMonitor());
            assertThat(page.content().rows()).extracting(row -> row.get(0)).containsExactly("5", "6");
            assertThat(page.hasMore()).isFalse();
        }
    }

    @Test
    void returnsAreCostedAsOfTheirSaleAndTheWrongOnesRejected() {
        Site site = new Site();
        Path demo = Folders.scratch();
        site.ok("demo", demo, "--no-workbench");
        site.ok(
                "import",
                site.write(
                        "demo.lode",
                        "location dw\nconfiguration dev { connect dw \"jdbc:duckdb:%s\" }"
                                .formatted(demo.resolve("warehouse.duckdb"))));
        assertThat(site.sql("select count(*) from rejected_rows where run_id = 1"))
                .containsExactly("2");
        assertThat(site.sql("""
                select distinct case when r.product_id = 60 then r.cost_sk = -1
                  else r.cost = c.unit_cost and s.day >= c.valid_from and s.day < coalesce(c.valid_to, 'infinity') end
                from return_f r join cost_d c using (cost_sk)
                join stg_return g using (return_id) join sales_f s using (line_id)
                """)).containsExactly("true");
    }

    @Test
    void aRunWithAnEarlierPlanTimeMissesNoneOfTheShopsChanges() {
        Site sample = new Site().elsewhere();
        sample.ok("demo", sample.folder(), "--no-workbench");
        sample.ok("run", "nightly", "--at", "2024-01-31T02:00");
        assertThat(sample.ok("reconcile", "nightly")).contains("agrees with its source: 2,008 rows");
    }

    @Test
    void theDemoLeavesOtherFoldersAlone() {
        Site site = new Site();
        assertThat(site.refused("demo", site.folder(), "--no-workbench")).contains("is not the sample");
    }
}
