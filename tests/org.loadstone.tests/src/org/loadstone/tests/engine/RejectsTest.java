package org.loadstone.tests.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.loadstone.tests.support.Engine;
import org.loadstone.tests.support.OnEachEngine;
import org.loadstone.tests.support.Site;

class RejectsTest {
    private static final String TARGET = """
            table dw.shop { column id int key }
            table dw.t { column id int not null column code varchar(3) column shop int references dw.shop column n int default "1" constraint positive check "id > 0 and n > 0" }
            """;

    @OnEachEngine
    void eachKindOfBadRowIsKeptWithItsReasonOriginAndValues(Engine engine) {
        Site site = new Site(engine).deployed(TARGET + """
                table files.t { file "t.csv" column id int column code varchar column shop int }
                task load { copy files.t into dw.t replace rejects into dw.bad limit 5 }""");
        site.sql("insert into shop values (1)");
        site.write("t.csv", "id,code,shop\n1,\"a\nb\",1\n1.6,\"q\"\"\",1\n\n3,toolong,\n,x,\n5,x,9\n-6,x,\n7,x,\n");
        JsonNode run = site.json("run", "p");
        assertThat(Site.byTask(run, "message")).containsEntry("load", "Rejected 5 rows into dw.bad.");
        assertThat(Site.byTask(run, "rows")).containsEntry("load", "7");
        assertThat(site.sql("select id from t order by id")).containsExactly("1", "7");
        List<String> rejects = site.json(
                        "sql", "dw", "select origin || ' ' || reason || ' ' || row_values from bad order by 1")
                .get("rows")
                .valueStream()
                .map(row -> row.get(0).asText())
                .toList();
        assertThat(rejects)
                .satisfiesExactly(
                        row -> assertThat(row)
                                .contains(
                                        "t.csv:4 ",
                                        "column id",
                                        "{\"id\": \"1.6\", \"code\": \"q\\\"\", \"shop\": \"1\"}"),
                        row -> assertThat(row).contains("t.csv:6 ", "at most 3 characters", "toolong"),
                        row -> assertThat(row).contains("t.csv:7 ", "must have a value"),
                        row -> assertThat(row).contains("t.csv:8 ", "not in dw.shop", "\"shop\": \"9\""),
                        row -> assertThat(row).contains("t.csv:9 ", "check positive"));
        site.write("t.csv", "id,code,shop\n" + "x,a,\n".repeat(6) + "9,a,\n");
        assertThat(site.refused("run", "p")).contains("6 rows", "limit of 5", "t.csv:2");
        assertThat(site.sql("select (select sum(id) from t), (select count(*) from bad)"))
                .containsExactly("8,5");
    }

    @ParameterizedTest
    @CsvSource({"POSTGRESQL,DUCKDB", "DUCKDB,POSTGRESQL", "POSTGRESQL,POSTGRESQL"})
    void rowsOfAnotherDatabaseAreNamedByTheirKey(Engine from, Engine to) {
        Site site = new Site(from, to).deployed(TARGET + """
                table src.s { column k int key column id varchar }
                task load { copy src.s into dw.t append rejects into dw.bad limit 1 }""");
        site.sql("src", "insert into s values (1, '1'), (2, 'two')");
        site.ok("run", "p");
        assertThat(site.sql("select origin, (select count(*) from t) from bad")).containsExactly("src.s with k = 2,1");
    }

    @OnEachEngine
    void withoutRejectsAFailedCheckFailsTheTask(Engine engine) {
        Site site =
                new Site(engine).deployed(TARGET + "task load { query dw \"select -4711 as id\" into dw.t append }");
        assertThat(site.refused("run", "p")).contains("id = -4711", "check positive");
        assertThat(site.sql("select * from t")).isEmpty();
    }

    @OnEachEngine
    void aMappingsSourceAndTargetRejectWithinOneLimit(Engine engine) {
        Site site = new Site(engine).deployed(TARGET + """
                table files.t { file "t.csv" column id int column code varchar }
                task load { mapping {
                  source s from files.t
                  filter f from s where "id <> 4"
                  target dw.t from f replace rejects into dw.bad limit 2
                } }""");
        site.write("t.csv", "id,code\n1,a\nx,b\n3,toolong\n4,d\n");
        site.ok("run", "p");
        assertThat(site.sql("select id from t")).containsExactly("1");
        assertThat(site.sql("select count(*), count(*) filter (where origin like '%t.csv:3') from bad"))
                .containsExactly("2,1");
        site.write("t.csv", "id,code\n2,a\nx,b\ny,c\n3,toolong\n");
        assertThat(site.refused("run", "p")).contains("3 rows", "limit of 2");
        assertThat(site.sql("select id from t")).containsExactly("1");
    }

    @OnEachEngine
    void aRejectedRowTakesThoseThatReferenceItAlong(Engine engine) {
        Site site = new Site(engine).deployed("""
                table dw.e { column id int key column boss int references dw.e }
                task load {
                  query dw "select * from (values (1, null), (2, 1), (3, 99), (4, 3), (5, 4)) as v (id, boss)"
                  into dw.e merge rejects into dw.bad limit 3
                }""");
        site.ok("run", "p");
        assertThat(site.sql("select id from e order by id")).containsExactly("1", "2");
    }
}
