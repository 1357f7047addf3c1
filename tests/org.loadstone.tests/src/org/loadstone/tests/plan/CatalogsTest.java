package org.loadstone.tests.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.TableName;
import org.loadstone.plan.PlanMember;
import org.loadstone.plan.Sources;
import org.loadstone.sql.dialect.Catalogs;
import org.loadstone.tests.support.Site;
import org.loadstone.workspace.Workspace;

/** {@code catalog.schema.table} is the design's table only in the location's own catalog. */
class CatalogsTest {
    private static final String TABLES = "table dw.t { column n int } table dw.u { column n int }";

    private final Site site = new Site("jdbc:duckdb:src.duckdb", "jdbc:duckdb:House.v2.duckdb");

    @ParameterizedTest
    @CsvSource({"house, dw.t.n, 1", "archive, dw.archive.main.t.n, 0"})
    void lineageAndOrderTellThemApart(String catalog, String source, int waits) {
        site.planned(TABLES + " task fill { sql dw \"insert into t values (1)\" }"
                + " task read { query dw \"select n from " + catalog + ".main.t\" into dw.u replace }");
        assertThat(site.json("lineage", "dw.u.n").at("/edges/0/source").asText().replace("`", ""))
                .isEqualTo(source);
        assertThat(site.json("plan", "show", "p").at("/tasks/1/after")).hasSize(waits);
    }

    @Test
    void aNamesakeMakesNoCycleAndLendsNoColumns() {
        site.planned(TABLES + """
                task stage { query dw "select * from erp.main.t" into dw.u replace }
                task load { query dw "select erp.main.u.m as n from erp.main.u, house.main.u where house.main.u.n > 0" into dw.t replace }""");
        assertThat(Site.byTask(site.json("plan", "show", "p"), "name").keySet()).containsExactly("stage", "load");
        assertThat(site.ok("lineage", "dw.t.n")).contains("erp.main").doesNotContainPattern("Sources:\\s+dw.u");
    }

    @Test
    void aNamesakeIsNoCapturedSource() {
        String body = "table src.o { external capture with triggers column n int key } " + TABLES
                + " task load { query src \"select n from %s.main.o\" into dw.u append }";
        assertThat(List.of("src", "erp"))
                .map(catalog -> {
                    site.planned(body.formatted(catalog));
                    try (Workspace workspace = Workspace.open(site.folder())) {
                        PlanMember task = workspace
                                .planner(workspace.design())
                                .memberOfAnyPlan(ObjectRef.parse("task:c/load"), null);
                        return Sources.read(task).contains(TableName.parse("src.o"));
                    }
                })
                .containsExactly(true, false);
    }

    @ParameterizedTest
    @CsvSource({
        "jdbc:duckdb:../a.b/house.duckdb",
        "jdbc:postgresql://db:5432/house?ssl=true",
        "jdbc:postgresql:house",
        "jdbc:trino://db:8080/house/dw",
        "jdbc:sqlserver://db;databaseName=House;encrypt=true"
    })
    void theUrlNamesTheOwnCatalog(String url) {
        try (Workspace workspace = Workspace.open(new Site("jdbc:duckdb:src.duckdb", url).folder())) {
            assertThat(Catalogs.of(workspace.design(), "dw")).containsExactly("house");
        }
    }
}
