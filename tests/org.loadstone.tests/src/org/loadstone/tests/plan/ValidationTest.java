package org.loadstone.tests.plan;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.loadstone.lang.Lode;
import org.loadstone.tests.support.Engine;
import org.loadstone.tests.support.Site;
import org.loadstone.workspace.SaveDesign;
import org.loadstone.workspace.Workspace;

class ValidationTest {
    private static final String TABLES =
            "table dw.a { column id int key column name varchar } table dw.b { column id int key column name varchar }\n";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            task t { copy dw.aa into dw.b append } | Unknown table 'dw.aa'. Did you mean 'dw.a'?
            task t { sql wd "delete from a" } | Unknown location 'wd'
            task t { phase facts sql dw "delete from a" } | Did you mean 'fact'?
            task load { after laod sql dw "delete from a" } | Did you mean 'load'?
            task t { tags x sql dw "delete from a" } | Unknown tag 'x'
            task t { query dw "select name from a" into dw.b append } | does not deliver the column 'id'
            task t { query dw "with q as (select id as ids from a) select * from q" into dw.b append } | It delivers 'ids'
            task t { query dw "select id, upper(name) from a" into dw.b append } | without a name
            task t { query dw "delete from a" into dw.b append } | one query that changes nothing
            task t { copy dw.a } | has no target
            task t { } | does nothing
            task t { copy dw.a into dw.b merge by (nme) } | Did you mean 'name'?
            task t { copy dw.a into dw.b replace where "true) or (true" } | one SQL expression
            task t { sql dw "delete from a; commit" } | cannot hold 'commit'
            task t { sql dw "call go()" } | 'reads' and 'writes'
            task t { sql dw "delete from a where id = ${idd}" parameter id int = "1" } | Did you mean 'id'?
            parameter d date = "31/01/2024" | is not a value of parameter 'd'
            table dw.c { column x int column X int } | Duplicate column 'X'
            table dw.c { column x int index i (y) } | Unknown column 'y'
            table dw.c { column x int references dw.z } | Unknown table 'dw.z'
            table dw.c { column x int } task t { query dw "select 1 as x" into dw.c merge } | no key to merge by
            table dw.v { view "select * from w" } table dw.w { view "select * from v" } | dw.v -> dw.w -> dw.v
            subject area s { facts dw.a exclude tasks nope } | Unknown task 'nope'
            """)
    void namesTheFileTheLineAndTheRemedy(String body, String expected) {
        assertThat(new Site().planned(TABLES + body).refused("validate").lines())
                .anySatisfy(line -> assertThat(line).contains("design.lode:4:", ": error: ", expected));
    }

    @Test
    void aChangedObjectIsLocatedInItsOwnText() {
        Site site = new Site().planned(TABLES);
        try (Workspace workspace = Workspace.open(site.folder())) {
            new SaveDesign(workspace).save("c", Lode.read("task t { into dw.b append copy dw.x }"), null);
        }
        assertThat(site.refused("validate")).contains("task:c/t:2:8: error:");
    }

    @Test
    void errorsBlockOnlyWhatTheyAffect() {
        Site site = new Site().design("""
                container c {
                  table dw.good { column id int }
                  table dw.bad { column id int index i (nope) }
                  table dw.over_bad { view "select * from bad" }
                  task good { sql dw "insert into good values (1)" }
                  task bad { sql dw "insert into bad values (1)" }
                }
                plan good { tasks c.good }
                plan bad { tasks c.* }""");
        assertThat(site.refused("deploy")).contains("Created dw.good", "Refused dw.bad", "Refused dw.over_bad");
        assertThat(site.refused("run", "bad")).contains("Unknown column 'nope'");
        site.ok("run", "good");
        assertThat(site.sql("select count(*) from good")).containsExactly("1");
    }

    @Test
    void anUndeclaredTableIsAWarningAndStillCountsForOrder() {
        Site site = new Site().deployed("""
                table dw.t { column n int }
                task a_use { query dw "select n from scratch" into dw.t replace }
                task b_make { sql dw "drop table if exists scratch; create table scratch as select 7 as n" }""");
        assertThat(site.ok("validate")).contains("warning", "does not declare table dw.scratch", "0 errors");
        site.ok("run", "p");
        assertThat(site.sql("select n from t")).containsExactly("7");
    }

    @Test
    void unparsableSqlRunsOnceItsTablesAreDeclared() {
        Site site = new Site(Engine.POSTGRESQL).deployed("""
                table dw.t { column n int }
                task t { sql dw "do $$ begin insert into t values (5); end $$" writes dw.t }""");
        site.ok("run", "p");
        assertThat(site.sql("select n from t")).containsExactly("5");
    }
}
