package org.loadstone.plan;

import org.loadstone.model.Task;
import org.loadstone.model.design.Kind;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.ObjectRef;

/**
 * A task that is in a plan or a subject area.
 *
 * @param reason why, as a phrase
 */
public record PlanMember(
        ObjectRef ref, Flows flows, Task task, Parameters parameters, TaskTables tables, String reason) {
    public String name() {
        return Names.bare(task.getName());
    }

    public PlanMember because(String other) {
        return new PlanMember(ref, flows, task, parameters, tables, other);
    }

    /** The revision of the task's document. */
    public long revision() {
        return flows.scope()
                .member(Kind.TASK, task.getName())
                .orElseThrow()
                .document()
                .revision();
    }
}
