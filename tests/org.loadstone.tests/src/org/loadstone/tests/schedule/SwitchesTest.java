package org.loadstone.tests.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.loadstone.tests.support.Site;

class SwitchesTest {
    private static final String DAILY = "schedule \"0 2 * * *\"";

    private final Site site = new Site();

    @BeforeEach
    void activate() {
        site.ok("config", "use", "dev");
    }

    private void save(String mark, String lines) {
        site.ok(
                "import",
                site.write(
                        "p.lode",
                        "configuration dev { " + mark + " connect dw \"jdbc:duckdb:dw.duckdb\" }"
                                + " container c { task t { sql dw \"select 1\" } } plan p { tasks c.* " + lines
                                + "\n}"));
    }

    private void assertSwitch(String state) {
        assertThat(site.ok("schedules")).containsPattern("(?m)^p .* " + state);
    }

    @Test
    void aScheduleThatComesBackIsOff() {
        save("", DAILY);
        site.ok("schedules", "enable", "p");
        save("", "schedule \"0 3 * * *\"");
        save("", DAILY);
        assertSwitch("on");
        save("", "// " + DAILY);
        save("", DAILY);
        assertSwitch("off");
        site.ok("schedules", "enable", "p");
        save("", "schedule \"0 3 * * *\"");
        assertSwitch("on");
        site.ok("delete", "plan:p");
        save("", DAILY);
        assertSwitch("off");
    }

    @Test
    void inProductionOnlyWhatWasDeployedCounts() {
        save("production", DAILY);
        site.ok("deploy");
        site.ok("schedules", "enable", "p");
        save("production", "");
        save("production", DAILY);
        site.ok("deploy");
        assertSwitch("on");
        save("production", "");
        site.ok("deploy");
        site.ok("deploy", "undo");
        save("production", DAILY);
        assertSwitch("on");
        save("production", "");
        site.ok("deploy");
        save("production", DAILY);
        site.ok("deploy");
        assertSwitch("off");
    }
}
