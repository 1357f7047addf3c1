package org.loadstone.tests.dialect;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.loadstone.tests.support.Engine;
import org.loadstone.tests.support.MariaDbServer;
import org.loadstone.tests.support.OnEachEngine;
import org.loadstone.tests.support.Site;
import org.loadstone.tests.support.SourceEngine;

/** What the databases that are only read can hold arrives unchanged, or is refused with its row. */
class SourceValuesTest {
    /** Reverses the table {@code t}, and copies it into one of the same declaration. */
    private static void copyAsReversed(Site site) {
        site.ok("reverse", "src", "--container", "c");
        String columns = site.ok("show", "table:c/src.t")
                .lines()
                .filter(line -> line.contains("column"))
                .collect(Collectors.joining("\n"));
        site.deployed("table src.t { external\n" + columns + "} table dw.t {\n" + columns
                        + "} task t { copy src.t into dw.t replace }")
                .ok("run", "p");
    }

    @OnEachEngine
    void mariaDbsTypesArriveWhole(Engine engine) {
        Site site = SourceEngine.MARIADB.site(engine);
        site.sql("src", """
                create table t (id int unsigned primary key, huge bigint unsigned, least bigint, exact decimal(38,20), single float,
                  twice double, flag tinyint(1), one bit(1), many bit(64), size enum('s', 'm'), tags set('a', 'b'), doc json,
                  bytes blob, born year, skipped datetime(6), moment timestamp(3) null, span time(6), words text, old varchar(5) charset latin1,
                  guid uuid);
                insert into t values (4294967295, 18446744073709551615, -9223372036854775808, 123456789012345678.00000000000000000001,
                  1234567.875, 0.30000000000000004, 1, b'1', 18446744073709551615, 'm', 'a,b', '{"a": 1}', x'00ff5c0a', 2024,
                  '2024-03-10 02:30:00.000001', '2024-10-27 00:30:00.5', '23:59:59.999999', '😀 a\\\\b\\t', 'é',
                  '123e4567-e89b-12d3-a456-426614174000');
                insert into t (id) values (1)""");
        copyAsReversed(site);
        assertThat(site.sql("select * from t order by id"))
                .containsExactly(
                        "1" + ",".repeat(19),
                        "4294967295,18446744073709551615,-9223372036854775808,123456789012345678.00000000000000000001,1234567.9,"
                                + "0.30000000000000004,true,true,18446744073709551615,m,\"a,b\",\"{\"\"a\"\": 1}\",\\x00ff5c0a,2024,"
                                + "2024-03-10 02:30:00.000001,2024-10-27 00:30:00.5+00,23:59:59.999999,😀 a\\b\t,é,"
                                + "123e4567-e89b-12d3-a456-426614174000");
        assertThat(site.ok("show", "table:c/src.t"))
                .containsIgnoringWhitespaces("doc json")
                .containsIgnoringWhitespaces("flag boolean");
        assertThat(site.sql("src", "select skipped, many from t where id > 1"))
                .containsExactly("2024-03-10 02:30:00.000001,18446744073709551615");
    }

    @Test
    void whatOnlyMariaDbCanHoldIsRefusedOrKeptAsText() {
        Site site = SourceEngine.MARIADB.site(Engine.DUCKDB);
        site.sql("src", """
                create table odd (id int, zero date, feb datetime, never timestamp null, hours time, two tinyint(1), wide decimal(65,30), huge bigint unsigned);
                insert into odd values (7, '0000-00-00', '2024-02-31', '0000-00-00', '838:59:59', 2, 0.000000000000000000000000000001, 9223372036854775808)""");
        record Odd(String column, String type, String value) {}
        List<Odd> misfits = List.of(
                new Odd("zero", "date", "0000-00-00"),
                new Odd("feb", "timestamp", "2024-02-31 00:00:00"),
                new Odd("never", "timestamptz", "0000-00-00 00:00:00"),
                new Odd("hours", "time", "838:59:59"),
                new Odd("two", "boolean", "2"),
                new Odd("wide", "decimal(38,10)", "0.000000000000000000000000000001"),
                new Odd("huge", "bigint", "9223372036854775808"));
        String load =
                "table dw.%1$s { column id int column v %3$s } task %1$s { query src \"select id, %2$s as v from odd\" into dw.%1$s replace }\n";
        site.deployed(load.formatted("as_text", "zero", "varchar")
                + misfits.stream()
                        .map(odd -> load.formatted("t_" + odd.column(), odd.column(), odd.type()))
                        .collect(Collectors.joining()));
        Map<String, String> messages = Site.byTask(site.json("run", "p"), "message");
        misfits.forEach(odd -> assertThat(messages.get("t_" + odd.column()))
                .contains("id = '7'", "the value '" + odd.value() + "' does not fit"));
        assertThat(site.sql("select v from as_text")).containsExactly("0000-00-00");
    }

    @Test
    void mariaDbsTimesFollowThePlansZone() {
        Site site = SourceEngine.MARIADB.site(Engine.DUCKDB);
        // Berlin's clocks show 02:30 at both of these.
        site.sql("src", """
                create table t (id int, zoned timestamp null, wall datetime);
                insert into t values (1, '2024-10-27 00:30', '2024-07-01 12:00'), (2, '2024-10-27 01:30', '2024-07-01 11:59')""");
        String design = """
                container c { table dw.t { column id int column zoned timestamptz column wall timestamptz column shown timestamp column due boolean }
                  task t { query src "select *, zoned as shown, wall >= ${plan_time} as due from t" into dw.t replace } }
                plan p { tasks c.* zone "%s" }""";
        site.design(design.formatted(MariaDbServer.ZONE)).ok("deploy");
        site.ok("run", "p", "--at", "2024-07-01T10:00:00Z");
        assertThat(site.sql("from t order by id"))
                .containsExactly(
                        "1,2024-10-27 00:30:00+00,2024-07-01 10:00:00+00,2024-10-27 02:30:00,true",
                        "2,2024-10-27 01:30:00+00,2024-07-01 09:59:00+00,2024-10-27 02:30:00,false");
        assertThat(site.design(design.formatted("Asia/Tokyo")).refused("run", "p"))
                .contains("does not know the plan's time zone, Asia/Tokyo");
    }

    @Test
    void mySqlsOwnQuotingKeepsItsMeaningAndValuesStayText() {
        Site site = new Site(
                MariaDbServer.shared().newDatabase().replace("mariadb", "mysql"), Engine.DUCKDB.newDatabase("dw"));
        site.sql("src", "create table t (`it's` int); insert into t values (1)");
        site.deployed("""
                parameter p varchar = "x"
                table src.t { external column `it's` int }
                table dw.t { column a varchar column b varchar column c varchar column d int }
                task t { reads src.t query src \"""
                  select concat('a\\'', ${p}) as a, 'b\\\\${p}' as b, # it's ${p}
                    /* /* */ ${p} as c, `it's`--1 as d from t where 'a_b' like 'a\\_b' and 'axb' not like 'a\\_b'
                \""" into dw.t replace }""");
        site.ok("run", "p", "-p", "p=\\' or `\n");
        assertThat(site.sql("select replace(concat_ws('|', a, b, c, d), chr(10), '$') from t"))
                .containsExactly("a'\\' or `$|b\\\\' or `$|\\' or `$|2");
    }

    @OnEachEngine
    void sqlitesValuesArriveAsWhatTheyAreOrAreRejected(Engine engine) {
        Site site = SourceEngine.SQLITE.site(engine);
        site.sql("src", """
                create table t (id integer primary key, n bigint, price decimal(10,2), r real, day date, seen datetime, ok boolean, bytes blob, anything);
                insert into t values (1, 9223372036854775807, 19.99, 0.1 + 0.2, '2024-02-29', '2024-03-10T02:30:00.5', 1, x'00ff', 7),
                  (2, '12', 20, 1e300, null, '2024-01-01 00:00', 'false', null, '007')""");
        copyAsReversed(site);
        assertThat(site.sql("select * from t order by id"))
                .containsExactly(
                        "1,9223372036854775807,19.99,0.30000000000000004,2024-02-29,2024-03-10 02:30:00.5,true,\\x00ff,7",
                        "2,12,20.00,1E+300,,2024-01-01 00:00:00,false,,007");
        for (String misfit : List.of(
                "n = 'many'",
                "n = 1.5",
                "price = 0.125",
                "r = 'n/a'",
                "day = 20240229",
                "seen = 1704067200",
                "bytes = 'text'")) {
            site.sql(
                    "src",
                    "delete from t where id = 9; insert into t (id) values (9); update t set " + misfit
                            + " where id = 9");
            assertThat(site.refused("run", "p", "--fresh"))
                    .contains("src.t with id = '9'", "'" + misfit.replaceAll(".* = |'", "") + "' does not fit");
        }
        site.sql("src", "update t set bytes = null, anything = cast(x'ff' as text) where id = 9");
        assertThat(site.refused("run", "p", "--fresh")).contains("id = '9'", "anything is not valid UTF-8");
        assertThat(site.sql("select count(*) from t")).containsExactly("2");
    }

    @Test
    void aMissingSqliteFileOrColumnIsAnError() throws IOException {
        Site site = SourceEngine.SQLITE.site(Engine.DUCKDB);
        site.sql("src", "create table t (id integer); insert into t values (1)");
        site.deployed(
                "table src.t { external column id int column v varchar } table dw.t { column id int column v varchar }"
                        + " task t { copy src.t into dw.t replace }");
        assertThat(site.refused("run", "p")).contains("no such column: t.v");
        Files.delete(site.folder().resolve("src.db"));
        assertThat(site.refused("ping", "src")).contains("there is no file", "src.db");
        assertThat(site.refused("run", "p")).contains("there is no file");
        assertThat(site.folder().resolve("src.db")).doesNotExist();
    }

    @OnEachEngine
    void aDroppedInDriversTypesAndNamesArrive(Engine engine) {
        Site site = SourceEngine.H2.site(engine);
        site.sql("src", """
                create table t (id bigint primary key, "Mixed Case" varchar(9), exact numeric(30,10), single real, ok boolean, born date,
                  skipped timestamp, zoned timestamp with time zone, bytes varbinary(4), guid uuid, words clob);
                insert into t values (1, 'x', 12345678901234567890.0000000001, 0.1, true, date '1582-10-10', timestamp '2024-03-10 02:30:00',
                  timestamp with time zone '2024-01-01 00:00:00+05:30', x'00ff', '123e4567-e89b-12d3-a456-426614174000', '😀');
                insert into t (id) values (2)""");
        copyAsReversed(site);
        assertThat(site.sql("select * from t order by id"))
                .containsExactly(
                        "1,x,12345678901234567890.0000000001,0.1,true,1582-10-10,2024-03-10 02:30:00,2023-12-31 18:30:00+00,\\x00ff,"
                                + "123e4567-e89b-12d3-a456-426614174000,😀",
                        "2" + ",".repeat(10));
    }

    @Test
    void aDroppedInDriversOtherSchemasAreReachedAndItsQuotingIsNotGuessed() {
        Site site = SourceEngine.H2.site(Engine.DUCKDB);
        site.sql("src", "create schema app; create table app.\"low\" (\"id\" int); insert into app.\"low\" values (5)");
        site.deployed(
                        "table src.app.low { external column id int } table dw.t { column id int } task t { copy src.app.low into dw.t replace }")
                .ok("run", "p");
        assertThat(site.sql("from t")).containsExactly("5");
        site.planned("parameter p varchar = \"x\" table dw.t { column id int }"
                + " task t { reads src.app.low query src \"select array[${p}][1] as id\" into dw.t replace }");
        assertThat(site.refused("run", "p")).contains("a value might be read as SQL");
    }

    @Test
    void aUrlWithoutADriverSaysWhereItsJarGoes() {
        Site site = new Site("jdbc:h2:mem:absent", Engine.DUCKDB.newDatabase("dw"));
        assertThat(site.ok("validate")).contains("warning", "No driver takes this URL");
        assertThat(site.refused("ping", "src")).contains("'drivers' folder");
        site.write("drivers/h2.jar", "<html>Sign in to download</html>");
        assertThat(site.refused("ping", "src")).contains("h2.jar", "cannot be loaded");
    }

    @Test
    void onlyComparisonsThatMeanTheSameArePushedDown() {
        Site site = SourceEngine.MARIADB.site(Engine.DUCKDB);
        site.sql(
                "src",
                "create table t (id int, code varchar(5), day date);"
                        + " insert into t values (1, 'a', '2024-01-02'), (2, 'A', '2024-01-02'), (3, 'A', '2023-01-01'), (9, 'A', '2024-01-02')");
        site.deployed("""
                parameter since date = "2024/1/1"
                table src.t { external column id int column code varchar column day date } table dw.t { column id int }
                task t { mapping { source s from src.t filter f from s where "id < 5 and code <> 'a' and day >= ${since}" target dw.t from f replace } }""");
        assertThat(Site.byTask(site.json("run", "p"), "sql").get("t"))
                .contains("t.\"id\" < 5", "t.\"day\" >= (date '2024-01-01')")
                .doesNotContain("t.\"code\" <>");
        assertThat(site.sql("from t")).containsExactly("2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"[nmae]", "`nmae`", "\"nmae\""})
    void sqliteTakesNoMisspeltNameForAString(String name) {
        Site site = SourceEngine.SQLITE.site(Engine.DUCKDB);
        site.sql("src", "create table t (name text, \"a\"\"`'b\" text); insert into t values ('x', '\"`')");
        String design =
                "table dw.t { column a varchar } task t { reads src.t query src \"\"\"select %s as a from t\"\"\" into dw.t replace }";
        site.deployed(design.formatted("[name] || \"a\"\"`'b\" || '\"'")).ok("run", "p");
        assertThat(site.planned(design.formatted(name)).refused("run", "p")).contains("no such column: nmae");
        assertThat(site.sql("select a = 'x\"`\"' from t")).containsExactly("true");
    }

    @Test
    void mariaDbsSettingsCutNoResultShortAndKeepTheMeaningOfPipes() {
        Site site = new Site(
                MariaDbServer.shared().newDatabase() + "&sessionVariables=sql_mode=ANSI,sql_select_limit=1",
                Engine.DUCKDB.newDatabase("dw"));
        site.deployed("""
table dw.t { column n int column piped varchar }
task t { query src "with recursive r (n) as (select 1 union all select n + 1 from r where n < 5000) select n, '1' || '2' as piped from r"
  into dw.t replace }""").ok("run", "p");
        assertThat(site.sql("select count(*), max(piped) from t")).containsExactly("5000,12");
    }
}
