package org.loadstone.plan;

import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.TableName;
import org.loadstone.plan.internal.TaskOrder;

/**
 * Why a task waits for another.
 *
 * @param table what they share, or null if only {@code after} links them
 */
public record Wait(ObjectRef task, Cause cause, TableName table) {
    public enum Cause {
        AFTER,
        PHASE,
        READS,
        REPLACED,
        ALSO_WRITES,
        REFERENCES
    }

    /** Finishes "waits for the task, …". */
    public String reason() {
        return switch (cause) {
            case AFTER -> "which it names in 'after'";
            case PHASE -> "which also uses " + table + " and is in an earlier phase";
            case READS -> "which writes " + table + ", which it reads";
            case REPLACED -> "which replaces " + table + " before it writes there";
            case ALSO_WRITES -> "which also writes " + table;
            case REFERENCES -> "which writes " + table + ", which its target references";
        };
    }

    /** Whether an {@code after} line of the waiting task names the other one. */
    public static boolean names(ObjectRef waiting, String after, ObjectRef other) {
        return TaskOrder.named(waiting.container(), after).equals(other);
    }
}
