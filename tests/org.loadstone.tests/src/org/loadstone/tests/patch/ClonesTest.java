package org.loadstone.tests.patch;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.loadstone.tests.support.Site;

class ClonesTest {
    private static String design(String base, String clone) {
        return "predefined container base { table dw.t { column id int " + base
                + " } } container c extends base { table dw.t { column id int " + clone + " } }";
    }

    @Test
    void aNewReleaseOfTheBaseIsMergedIntoItsClones() {
        Site site = new Site().design(design("column a varchar(5)", "column a varchar(5) column mine int"));
        assertThat(site.ok("clones")).contains("up to date");
        site.design(design("column a varchar(9) column b int", "column a varchar(5) column mine int"));
        assertThat(site.ok("clones")).contains("the original has changed");
        site.ok("clones", "merge");
        assertThat(site.ok("show", "table:c/dw.t")).contains("a varchar(9)", "b int", "mine int");
        assertThat(site.ok("clones")).contains("up to date");
        assertThat(site.ok("compare", "table:c/dw.t"))
                .contains("column mine added")
                .doesNotContain("column b");
    }

    @Test
    void aConflictIsSettledOnce() {
        Site site = new Site()
                .design(design("column a varchar(5)", "column a varchar(7)"))
                .design(design("column a varchar(9)", "column a varchar(7)"));
        assertThat(site.refused("clones", "merge")).contains("conflict", "Nothing was merged");
        site.ok("clones", "merge", "--take", "ours");
        site.design(design("column a varchar(9) column b int", "column a varchar(7)"))
                .ok("clones", "merge");
        assertThat(site.ok("show", "table:c/dw.t")).contains("a varchar(7)", "b int");
    }

    @Test
    void aCloneGoesBackToAReferenceAndAReferenceIsHiddenInItsContainerOnly() {
        Site site = new Site().design(design("", "column mine int") + " container d extends base {}");
        site.ok("delete", "table:c/dw.t");
        assertThat(site.ok("list", "table")).contains("table:c/dw.t  (reference)");
        site.ok("delete", "table:c/dw.t");
        assertThat(site.ok("list", "table").lines()).containsExactly("table:base/dw.t", "table:d/dw.t  (reference)");
        site.ok("reference", "table:base/dw.t", "--container", "c");
        assertThat(site.ok("show", "container:c")).isEqualTo("container c extends base {}\n");
    }
}
