package org.loadstone.tests.patch;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Names that pass from one object to another, and entries that are partly left out. */
class PatchHistoriesTest extends TwoWorkspaces {
    private static final String BASE =
            "container base { table dw.a { column x int } %s } container c extends base { %s }";
    private static final String OTHER = "table dw.b { column y int }";

    private void carryAll() {
        Path file = exported("--since", "2000-01-01", "--deleted");
        prod.ok("patch", "apply", file);
        assertThat(prod.ok("compare", "--with", dev.folder())).contains("no differences");
        assertThat(prod.ok("patch", "diff", file)).contains("no differences");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anObjectTakesTheNameOfADeletedOne(boolean targetHasBoth) {
        both(BASE.formatted(targetHasBoth ? OTHER : "", "table dw.a { column x date }"));
        dev.design(BASE.formatted(OTHER, "table dw.a { column x date } table dw.b { column y date }"));
        dev.ok("delete", "table:c/dw.a", "table:base/dw.a");
        dev.ok("rename", "table:base/dw.b", "a");
        carryAll();
        prod.ok("patch", "revert", "p1_");
        assertThat(prod.ok("show", "table:c/dw.a")).contains("x date");
        assertThat(prod.ok("show", "table:base/dw.a")).contains("x int");
    }

    @Test
    void anObjectTakesTheNameOfAHiddenOneAndTheHidingIsTakenBack() {
        both(BASE.formatted("", ""));
        dev.design(BASE.formatted("", "hide table dw.a table dw.a { column z int }"));
        carryAll();
        dev.design(BASE.formatted("", ""));
        carryAll();
    }

    @Test
    void aChangeFindsItsObjectThoughTheTargetGaveTheNameToAnother() {
        both(table("varchar", ""));
        prod.ok("rename", TABLE, "old");
        prod.ok("import", prod.write("t.lode", "container c { table dw.t { column other int } }"));
        dev.design(table("varchar", "column more int"));
        prod.ok("patch", "apply", exported(TABLE));
        assertThat(prod.ok("show", "table:c/dw.old")).contains("more");
        assertThat(prod.ok("show", TABLE)).doesNotContain("more");
    }

    @Test
    void anInactiveChildStaysOutUntilItIsActiveAgain() {
        both(table("varchar", ""));
        dev.design(table("varchar", "column early int column late int"));
        dev.ok("patch", "create", "p");
        dev.ok("patch", "add", "p", TABLE + "#early", TABLE + "#late");
        dev.ok("patch", "inactivate", "p", TABLE + "#late");
        assertThat(dev.ok("patch", "show", "p")).contains("columns/early, columns/late (inactive)");
        dev.ok("patch", "close", "p");
        prod.ok(
                "patch",
                "apply",
                dev.ok("patch", "export", "p", "-o", dev.folder()).strip());
        assertThat(prod.ok("patch", "revert", "p", "--dry-run")).contains("Would restore " + TABLE);
        assertThat(prod.ok("show", TABLE)).contains("early").doesNotContain("late");
        dev.ok("patch", "reopen", "p");
        dev.ok("patch", "inactivate", "p", TABLE + "#late", "--undo");
        assertThat(dev.ok("patch", "diff", "p@1", "p")).contains("column late added");
        dev.ok("patch", "inactivate", "p", TABLE + "#late", TABLE + "#early");
        assertThat(dev.ok("patch", "show", "p")).contains("inactive " + TABLE);
    }

    @Test
    void aTableIsSetAsideAndMadeAgainAsItWas() {
        both(table("varchar", ""));
        dev.ok("rename", TABLE, "old");
        prod.ok("patch", "apply", exported("table:c/dw.old"));
        dev.ok("import", dev.write("t.lode", table("varchar", "")));
        prod.ok("patch", "apply", exported(TABLE));
        assertThat(prod.ok("list", "table").lines()).containsExactly("table:c/dw.old", TABLE);
    }

    @Test
    void aCloneThatWasMergedIsNoConflictForTheReferenceItReplaces() {
        String design = "container base { table dw.a { column x varchar(%d) } } container c extends base { %s }";
        String clone = "table dw.a { column x varchar(%d) column mine int }";
        both(design.formatted(5, ""));
        dev.design(design.formatted(5, clone.formatted(5)));
        dev.design(design.formatted(9, clone.formatted(5))).ok("clones", "merge");
        dev.design(design.formatted(9, clone.formatted(12)));
        prod.design(design.formatted(9, ""));
        prod.ok("patch", "apply", exported("table:c/dw.a"));
        assertThat(prod.ok("show", "table:c/dw.a")).contains("varchar(12)", "mine");
    }

    @Test
    void aPatternKeepsItsChildAndMistakesAreNamed() {
        dev.design(BASE.formatted("", ""));
        dev.ok("patch", "create", "p");
        dev.ok("patch", "add", "p", "table:base/*#x");
        assertThat(dev.ok("patch", "show", "p")).contains("(only columns/x)");
        assertThat(dev.refused("patch", "add", "p", "table:c/dw.a#x")).contains("is a reference");
        assertThat(dev.refused("patch", "add", "p", "--since", "2030-01-01", "--until", "2020-01-01"))
                .contains("ends before");
        dev.ok("patch", "remove", "p", "table:dw.a#x");
        assertThat(dev.call("patch", "close", "p").err()).contains("holds nothing");
    }

    @Test
    void aPreviewCountsWhatCannotBeAppliedAndNewReferences() {
        dev.design(table("varchar", "") + " container d { reference table dw.t from c }");
        prod.design("container d {}");
        Path file = exported("table:d/dw.t");
        assertThat(prod.ok("patch", "diff", file))
                .contains(": 1 cannot be applied.")
                .doesNotContain("no differences");
        prod.design(table("varchar", "") + " container d {}");
        assertThat(prod.ok("patch", "diff", file)).contains(": 1 new reference.");
    }
}
