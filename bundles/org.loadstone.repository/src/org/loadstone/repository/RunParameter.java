package org.loadstone.repository;

import org.loadstone.model.design.ObjectRef;

/** A parameter's value, frozen for a run. */
public final class RunParameter {
    /** In place of a task, for a value that the user gave for the whole run. */
    public static final String GIVEN = "";

    long runId;
    private String task;
    private String name;
    private String content;

    /** For EclipseLink. */
    RunParameter() {}

    /** @param task the {@link ObjectRef#key key} of the task that uses it, or {@link #GIVEN} */
    public RunParameter(String task, String name, String value) {
        this.task = task;
        this.name = name;
        this.content = value;
    }

    RunParameter of(long run) {
        runId = run;
        return this;
    }

    public String task() {
        return task;
    }

    public String name() {
        return name;
    }

    public String value() {
        return content;
    }
}
