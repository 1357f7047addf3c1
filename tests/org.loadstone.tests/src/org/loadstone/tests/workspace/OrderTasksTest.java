package org.loadstone.tests.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Ownership;
import org.loadstone.tests.support.Site;
import org.loadstone.workspace.OrderTasks;
import org.loadstone.workspace.Workspace;

class OrderTasksTest {
    private static final ObjectRef FIRST = ObjectRef.parse("task:other/first");
    private static final ObjectRef THEN = ObjectRef.parse("task:custom/second");

    private final Site site = new Site().design("""
            container other { task first { sql dw "select 1" } }
            container base { task second { sql dw "select 2" } }
            container custom extends base {}""");

    @Test
    void takingAWaitBackRestoresTheReference() {
        try (Workspace workspace = Workspace.open(site.folder())) {
            OrderTasks order = new OrderTasks(workspace);
            OrderTasks.Saved saved = order.add(FIRST, THEN);
            assertThat(site.ok("show", THEN)).contains("after other.first");
            order.takeBack(saved);
            assertThat(workspace.design().require(THEN).ownership()).isEqualTo(Ownership.REFERENCE);
        }
    }

    @Test
    void aLaterChangeIsNotLost() {
        try (Workspace workspace = Workspace.open(site.folder())) {
            OrderTasks order = new OrderTasks(workspace);
            OrderTasks.Saved saved = order.add(FIRST, THEN);
            order.remove(FIRST, THEN);
            assertThat(site.ok("show", THEN)).doesNotContain("after");
            assertThatThrownBy(() -> order.takeBack(saved)).hasMessageContaining("changed again");
        }
    }
}
