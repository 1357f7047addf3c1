package org.loadstone.tests.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.tests.support.Engine;
import org.loadstone.tests.support.Site;

class CriticalPathTest {
    private static final String DIAMOND = """
            task start { sql dw "select 1" }
            task quick { after start sql dw "select 1" }
            task quicker { after quick sql dw "select 1" }
            task slow { after start sql dw "select pg_sleep(1)" }
            task finish { after quicker after slow sql dw "select 1" }
            """;

    private static List<String> path(Site site, int run) {
        List<String> names = new ArrayList<>();
        site.json("runs", "show", run)
                .get("criticalPath")
                .forEach(ref -> names.add(ObjectRef.parse(ref.asText()).name()));
        return names;
    }

    @Test
    void itFollowsTheLongestTimeAndNotTheMostTasks() {
        Site site = new Site(Engine.POSTGRESQL).planned(DIAMOND);
        site.ok("run", "p");
        assertThat(path(site, 1)).containsExactly("start", "slow", "finish");
        assertThat(site.ok("runs", "show", 1)).contains("Critical path, ", ": start -> slow -> finish");
    }

    @Test
    void itEndsAtAFailureAndOutlivesThePlan() {
        Site site = new Site().planned("""
                task a { sql dw "select 1" }
                task b { after a sql dw "select error('no')" }
                task c { after b sql dw "select 1" }""");
        site.refused("run", "p");
        assertThat(path(site, 1)).containsExactly("a", "b");
        site.ok("delete", "plan:p");
        assertThat(path(site, 1)).hasSize(1);
    }
}
