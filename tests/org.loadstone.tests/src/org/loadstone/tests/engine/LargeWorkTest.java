package org.loadstone.tests.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.loadstone.tests.support.Engine;
import org.loadstone.tests.support.OnEachEngine;
import org.loadstone.tests.support.Site;

/** What is done in another way once there are many rows or tasks. */
class LargeWorkTest {
    @ParameterizedTest
    @ValueSource(strings = {"n", "rowid"})
    void manyChangesInAnyOrderGiveTheSameRowsOnBothEngines(String number) {
        List<String> onDuckDb = changed(Engine.DUCKDB, number);
        assertThat(onDuckDb).isEqualTo(changed(Engine.POSTGRESQL, number)).contains("merged,601,name 601 new,");
        assertThat(onDuckDb.stream().collect(Collectors.groupingBy(row -> row.split(",")[0], Collectors.counting())))
                .isEqualTo(Map.of("merged", 700L, "updated", 600L, "doubled", 1300L, "versions", 800L, "closed", 100L));
    }

    private static List<String> changed(Engine engine, String number) {
        Site site = new Site(engine).deployed("""
                table dw.s { column id int COLUMNS }
                table dw.merged { column id int key COLUMNS }
                table dw.updated { column id int key COLUMNS }
                table dw.doubled { column id int COLUMNS }
                table dw.versions { dimension column sk bigint surrogate column id int key COLUMNS history
                  column valid_from timestamp valid from column valid_to timestamp valid to }
                task merged { copy dw.s into dw.merged merge }
                task updated { copy dw.s into dw.updated update }
                task doubled { copy dw.s into dw.doubled merge by (id) }
                task versions { copy dw.s into dw.versions dimension }""".replace("COLUMNS", "column name varchar column " + number + " int"));
        site.sql("""
                insert into s select i, 'name ' || i, nullif(i % 5, 0) from generate_series(1, 600) as g(i);
                insert into updated select * from s; insert into doubled select * from s union all select * from s""");
        site.ok("run", "p", "--at", "2024-01-01");
        site.sql("""
                delete from s;
                insert into s select i, 'name ' || i || case when i % 3 = 1 then ' new' else '' end, nullif(i % 5, i % 2)
                from generate_series(100, 700) as g(i) order by md5(cast(i as varchar))""");
        site.ok("run", "p", "--at", "2024-01-02");
        return site
                .sql(Stream.of("merged", "updated", "doubled", "versions")
                                .map(table -> "select '" + table + "' as t, id, name, " + number + " from " + table)
                                .collect(Collectors.joining(" union all "))
                        + " union all select 'closed', id, name, " + number
                        + " from versions where valid_to is not null")
                .stream()
                .sorted()
                .toList();
    }

    @Test
    void duckDbsThreadsRestThroughManySmallTasksUntilOneMayNeedThem() {
        String look = "query dw \"select current_setting('external_threads') as n\" into dw.%s replace";
        Site site = new Site("jdbc:duckdb:src.duckdb", "jdbc:duckdb:dw.duckdb;threads=4")
                .deployed("""
                table dw.before { column n int } table dw.later { column n int } table dw.t { column n int }
                task before { %s }
                task script { after before sql dw "set threads = 2" }
                task later { after script %s }
                """.formatted(look.formatted("before"), look.formatted("later"))
                        + IntStream.range(0, 100)
                                .mapToObj(i -> "task t" + i + " { after later query dw \"select " + i
                                        + " as n\" into dw.t append }")
                                .collect(Collectors.joining("\n")));
        site.ok("run", "p");
        assertThat(site.sql("select later.n, (select sum(n) from t) from later"))
                .containsExactly("1,4950");
        // A first task that is held up counts as large, so the rest is seen in one of a few runs.
        assertThat(Stream.generate(() -> site.ok("run", "p"))
                        .limit(5)
                        .anyMatch(any -> site.sql("select n from before").equals(List.of("4"))))
                .isTrue();
    }

    @OnEachEngine
    void rowsOfAnyLengthAndNumberReachDuckDb(Engine source) {
        Site site = new Site(source, Engine.DUCKDB).deployed("""
                table src.t { column id int column text varchar } table dw.t { column id int key column text varchar }
                task t { copy src.t into dw.t replace }""");
        site.sql(
                "src",
                "insert into t select i, repeat('x', case when i = 7 then 9000000 else 7000 end) from generate_series(1, 10000) as g(i)");
        site.ok("run", "p");
        assertThat(site.sql("select sum(id), sum(length(text)) from t")).containsExactly("50005000,78993000");
    }

    @OnEachEngine
    void aLargeFileArrivesWholeOrNotAtAll(Engine engine) throws IOException {
        Site site = new Site(engine).deployed("""
                table files.t { file "t.csv" column id int column text varchar } table dw.t { column id int column text varchar }
                task t { copy files.t into dw.t replace }""");
        site.write(
                "t.csv",
                IntStream.rangeClosed(1, 20_000)
                        .mapToObj(i -> i + "," + "x".repeat(1000))
                        .collect(Collectors.joining("\n", "id,text\n", "\n")));
        site.ok("run", "p");
        assertThat(site.sql("select id from t")).map(Integer::valueOf).isSorted();
        Files.writeString(site.folder().resolve("t.csv"), "1,\"open\n2,b\n", StandardOpenOption.APPEND);
        assertThat(site.refused("run", "p")).contains("t.csv:20002", "Close the quote");
        assertThat(site.sql("select sum(id), sum(length(text)) from t")).containsExactly("200010000,20000000");
    }
}
