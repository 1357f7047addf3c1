package org.loadstone.repository;

import org.loadstone.model.design.Mode;

/**
 * What a task did, as its commit marker tells it. The history is written later, and may never have heard of it.
 *
 * @param mode null if the task did no work of its own
 * @param unknownMembers the rows that were given a dimension's unknown member
 */
public record Committed(long rows, Mode mode, long rejected, long unknownMembers) {
    /** A task that counts as done, though this run has not run it. */
    public static final Committed NOTHING = new Committed(0, null, 0, 0);
}
