package org.loadstone.tests.patch;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** What a reviewer reads on the command line. */
class PatchReviewTest extends TwoWorkspaces {
    private static final String LONG = "select " + "1 + ".repeat(60) + "1";

    private static String task(String lastLine, String more) {
        return "container c { task t { sql dw \"\"\"\n%s;\n%s\n\"\"\" %s } }".formatted(LONG, lastLine, more);
    }

    @Test
    void aChangeFarIntoLongSqlIsShown() {
        both(task("select 2", ""));
        dev.design(task("select 3", "when \"(" + LONG + ") = 61\""));

        assertThat(prod.ok("patch", "diff", exported("task:c/t")))
                .contains("sql changed:\n    - select 2\n    + select 3\n", "+ (" + LONG + ") = 61\n");
    }

    @Test
    void applyingAPatchAgainSaysThatNothingChanged() {
        both(table("varchar(10)", ""));
        dev.design(table("varchar(20)", ""));
        Path file = exported(TABLE);

        assertThat(prod.ok("patch", "diff", file)).contains("type changed from varchar(10) to varchar(20)");
        assertThat(prod.ok("patch", "apply", file)).doesNotContain("Nothing");
        assertThat(prod.ok("patch", "apply", file)).contains("completed. Nothing had to change.");
    }
}
