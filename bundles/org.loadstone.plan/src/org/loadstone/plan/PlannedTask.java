package org.loadstone.plan;

import java.util.List;
import org.loadstone.model.Task;
import org.loadstone.model.design.ObjectRef;

/** A task in its place in a plan. */
public record PlannedTask(PlanMember member, List<Wait> waits) {
    public ObjectRef ref() {
        return member.ref();
    }

    public Task task() {
        return member.task();
    }
}
