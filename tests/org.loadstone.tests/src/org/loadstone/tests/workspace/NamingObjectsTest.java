package org.loadstone.tests.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.loadstone.tests.support.Site;

/** What may be left out of an object's name on the command line. */
class NamingObjectsTest {
    private final Site site = new Site();

    @Test
    void aTaskOrATableNeedsNoKindWhereNoOtherFits() {
        site.deployed("""
                table dw.t { column n int }
                task fill { mapping { constant one { n = "7" } target dw.t from one replace } }""");
        site.ok("run", "p");

        assertThat(site.ok("preview", "fill", "one")).isEqualTo("n\n7\n");
        assertThat(site.ok("data", "dw.t")).isEqualTo("n\n7\n");
        assertThat(site.ok("stage", "dw.t", "--into", "src")).contains("table:c/src.stg_t");
        assertThat(site.ok("retries", "dismiss", "fill")).contains("Dismissed 0 rows");
        assertThat(site.refused("retries", "fil")).contains("Did you mean task:c/fill?");
    }

    @Test
    void aDeletedObjectNeedsNoContainerWhereOnlyOneHadIt() {
        site.deployed("table dw.t { column n int }");
        long revision =
                site.json("history", "table:dw.t").get(0).get("revision").asLong();
        site.ok("delete", "table:dw.t");

        assertThat(site.ok("history", "table:dw.t")).contains("created", "deleted");
        assertThat(site.ok("show", "table:dw.t", "--revision", revision)).contains("column n int");
        assertThat(site.ok("deploy", "history", "table:dw.t")).contains("create");
        site.ok("patch", "create", "gone");
        site.ok("patch", "add", "gone", "table:dw.t");
        assertThat(site.ok("patch", "show", "gone")).contains("table:c/dw.t");
        site.ok("restore", "table:dw.t", revision);
        assertThat(site.ok("show", "table:c/dw.t")).contains("column n int");

        site.design("container c {} container d { table dw.t { column m int } }");
        assertThat(site.json("history", "table:dw.t")).hasSize(1);
        site.ok("delete", "table:dw.t");
        assertThat(site.refused("history", "table:dw.t")).contains("table:c/dw.t or table:d/dw.t");
    }
}
