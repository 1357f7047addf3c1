package org.loadstone.tests.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.loadstone.tests.support.Engine;
import org.loadstone.tests.support.OnEachEngine;
import org.loadstone.tests.support.Site;

class LoadTypesTest {
    private static final String TABLES = """
            table dw.s { column id int column day int column name varchar }
            table dw.t { column id int key column day int column name varchar column note varchar default "'new'" }
            """;

    private static Site loading(Engine engine, String load) {
        Site site = new Site(engine).deployed(TABLES + "task load { copy dw.s into dw.t " + load + " }");
        site.sql("insert into t values (1, 1, 'old', 'kept'), (2, 2, 'old', 'kept')");
        return site;
    }

    private static List<String> after(Site site, String rows) {
        site.sql("delete from s; insert into s values " + rows);
        site.ok("run", "p", "--fresh");
        return site.sql("select * from t order by id");
    }

    private static String refusing(Site site, String rows) {
        List<String> before = site.sql("select * from t order by id");
        site.sql("delete from s; insert into s values " + rows);
        String message = site.refused("run", "p", "--fresh");
        assertThat(site.sql("select * from t order by id")).isEqualTo(before);
        return message;
    }

    @OnEachEngine
    void appendAddsRows(Engine engine) {
        Site site = loading(engine, "append");
        assertThat(after(site, "(3, 3, 'x')")).containsExactly("1,1,old,kept", "2,2,old,kept", "3,3,x,new");
        assertThat(refusing(site, "(4711, 0, 'x'), (4711, 0, 'y')")).contains("4711");
    }

    @OnEachEngine
    void replaceSwapsAllRows(Engine engine) {
        Site site = loading(engine, "replace");
        assertThat(after(site, "(2, 5, 'x')")).containsExactly("2,5,x,new");
        assertThat(refusing(site, "(null, 9, 'x')")).contains("NULL does not fit column id");
    }

    @OnEachEngine
    void replaceWhereSwapsOneSliceAndRefusesRowsOutsideIt(Engine engine) {
        Site site = loading(engine, "replace where \"day = 2 -- the slice\"");
        assertThat(after(site, "(3, 2, 'x')")).containsExactly("1,1,old,kept", "3,2,x,new");
        assertThat(refusing(site, "(4, 2, 'x'), (5, 1, 'x'), (6, null, 'x')")).contains("outside the slice");
    }

    @OnEachEngine
    void mergeUpdatesDeliveredColumnsAndRefusesUnclearKeys(Engine engine) {
        Site site = loading(engine, "merge");
        assertThat(after(site, "(2, 2, null), (3, 3, 'x')")).containsExactly("1,1,old,kept", "2,2,,kept", "3,3,x,new");
        assertThat(refusing(site, "(4711, 1, 'a'), (4711, 1, 'b')")).contains("more than one row", "id = '4711'");
        assertThat(refusing(site, "(null, 1, 'a')")).contains("NULL does not fit column id", "part of the key");
    }

    @OnEachEngine
    void mergeByOtherColumns(Engine engine) {
        assertThat(after(loading(engine, "merge by (day)"), "(7, 1, 'x')"))
                .containsExactly("2,2,old,kept", "7,1,x,kept");
    }

    @OnEachEngine
    void aQueryMayReplaceWhatItReadsEvenThroughAViewThatTheDesignLacks(Engine engine) {
        Site site = new Site(engine).deployed("table dw.u { column n int }");
        site.sql("create view behind as select * from u");
        site.deployed("""
                table dw.t { column n int } table dw.u { column n int }
                task direct { query dw "select n + 1 as n from t;" into dw.t replace }
                task hidden { query dw "select n + 1 as n from behind" into dw.u replace }""");
        site.sql("insert into t values (1); insert into u values (5)");
        site.ok("run", "p");
        assertThat(site.sql("select t.n, u.n from t, u")).containsExactly("2,6");
    }

    @OnEachEngine
    void aScriptIsOneTransactionAndLeavesNothingInTheSession(Engine engine) {
        Site site = new Site(engine).deployed("""
                table dw.t { column n int }
                task a { sql dw "create temp table w as select 1 as n; insert into t select n from w" }
                task b { sql dw "create temp table w as select 2 as n; insert into t select n from w; insert into t values ('x')" }""");
        assertThat(site.refused("run", "p")).doesNotContain("already exists");
        assertThat(site.sql("select n from t")).containsExactly("1");
    }

    @OnEachEngine
    void updateChangesOnlyRowsThatExist(Engine engine) {
        Site site = loading(engine, "update");
        assertThat(after(site, "(2, 5, null), (3, 3, 'x')")).containsExactly("1,1,old,kept", "2,5,,kept");
        assertThat(refusing(site, "(1, 1, 'a'), (1, 1, 'b')")).contains("more than one row");
    }

    @OnEachEngine
    void deleteRemovesTheDeliveredKeys(Engine engine) {
        assertThat(after(loading(engine, "delete by (day)"), "(7, 2, 'x'), (8, 2, 'y'), (9, 9, 'z')"))
                .containsExactly("1,1,old,kept");
    }

    @OnEachEngine
    void appendIfEmptyLeavesAFilledTableAlone(Engine engine) {
        Site site = loading(engine, "append if empty");
        assertThat(after(site, "(3, 3, 'x')")).hasSize(2);
        site.sql("delete from t");
        assertThat(after(site, "(3, 3, 'x')")).containsExactly("3,3,x,new");
    }

    @Test
    void aReplaceKeepsWhatItReadsThroughAFunctionAPartitionOrASecondLocation() {
        Site site = new Site(Engine.POSTGRESQL);
        String url = site.ok("show", "configuration:dev").replaceFirst("(?s).*connect dw \"(.*?)\".*", "$1");
        site.sql("""
                create table a (n int); create table b (n int) partition by list (n); create table part partition of b default; create table c (n int);
                insert into a values (1); insert into b values (2); insert into c values (3);
                create function rows_of_a() returns setof a language sql as 'table a'""");
        site.planned("""
                table dw.a { column n int } table dw.b { column n int } table dw.c { column n int }
                task a { query dw "select * from rows_of_a()" into dw.a replace }
                task b { query dw "select * from part" into dw.b replace }
                task c { query src "select * from c" into dw.c replace }""");
        site.ok(
                "import",
                site.write(
                        "twice.lode",
                        "configuration dev { connect dw \"" + url + "\" connect src \"" + url
                                + "&currentSchema=public\" }"));
        site.ok("deploy");
        site.ok("run", "p");
        assertThat(site.sql("select * from a, b, c")).containsExactly("1,2,3");
    }

    @Test
    void aQueryMayHaveItsOwnOrderLimitOrComment() {
        Site site = new Site();
        String body =
                "table dw.s { column a int } table dw.t { column a int } task t { query dw \"%s\" into dw.t replace }";
        site.deployed(body.formatted("from s")).sql("insert into s values (1), (2)");
        for (String query : List.of(
                "from s order by a limit 1 -- first",
                "with x as (from s limit 2) select min(a) as a from x;",
                "select a from s union select a from s order by 1 limit 1",
                "select n as a from s pivot (count(*) for a in (2 as n))")) {
            site.planned(body.formatted(query)).ok("run", "p");
            assertThat(site.sql("select a from t")).as(query).containsExactly("1");
        }
        site.planned(body.formatted("select 1 as a from (pivot s on a using count(*))"));
        assertThat(site.refused("run", "p")).contains("pivot, list the values");
    }
}
