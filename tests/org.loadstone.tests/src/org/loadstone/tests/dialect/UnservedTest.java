package org.loadstone.tests.dialect;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.loadstone.tests.support.Engine;
import org.loadstone.tests.support.Site;
import org.loadstone.tests.support.SourceEngine;

/** What a database cannot serve holds up only the plans and the deployment steps that need it. */
class UnservedTest {
    @ParameterizedTest
    @EnumSource
    void otherPlansDeployAndRun(SourceEngine engine) {
        Site site = engine.site(Engine.DUCKDB);
        site.sql("src", "create table t (n int); insert into t values (1)");
        site.design("""
                container c {
                  table src.t { external column n int } table src.ours { column n int } table dw.t { column n int }
                  task good { copy src.t into dw.t replace }
                  task first { sql src "delete from t" } task second { sql src "delete from t" }
                  task reader { copy src.ours into dw.t replace }
                }
                container d extends c {}
                plan good { tasks c.good } plan inherited { tasks d.second } plan reading { tasks c.reader }""");
        assertThat(site.refused("validate")).contains("task:c/first", "task:c/second", "table:c/src.ours");
        assertThat(site.refused("deploy"))
                .contains("task:c/first needs", "task:c/second needs", "table:c/src.ours needs");
        site.ok("run", "good");
        assertThat(site.sql("from t")).containsExactly("1");
        assertThat(site.refused("run", "inherited"))
                .contains("task:c/second needs")
                .doesNotContain("first");
        assertThat(site.refused("run", "task:c/first")).contains("cannot be a target");
        assertThat(site.refused("run", "reading")).contains("table:c/src.ours needs");
        assertThat(site.sql("src", "select n from t")).containsExactly("1");
    }

    @Test
    void aCaptureThatCannotBeMadeIsRefusedAlone() {
        Site site = SourceEngine.H2.site(Engine.DUCKDB);
        site.sql("src", "create table t (n int primary key)");
        site.planned("table src.t { external capture with triggers column n int key }"
                + " table dw.t { column n int } task t { sql dw \"insert into t values (1)\" }");
        assertThat(site.refused("deploy")).contains("cannot capture changes", "Remove 'capture'");
        site.ok("run", "p");
    }
}
