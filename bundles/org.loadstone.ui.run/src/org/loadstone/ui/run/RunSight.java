package org.loadstone.ui.run;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.loadstone.engine.CriticalPath;
import org.loadstone.engine.RunState;
import org.loadstone.engine.TaskState;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.plan.ExecutionPlan;
import org.loadstone.repository.Run;
import org.loadstone.repository.Status;

/**
 * The runs of a workspace at one moment, and the one that is on show.
 *
 * @param recent newest first
 * @param lastRuns the last whole run of each plan, or else its last in a backfill, in the active configuration
 * @param plan the tasks of the run on show or, if a plan that never ran is on show, of that plan
 * @param tasks by their reference, in the plan's order
 */
public record RunSight(
        List<Run> recent,
        Map<ObjectRef, Run> lastRuns,
        Optional<RunState> state,
        Optional<ExecutionPlan> plan,
        Map<ObjectRef, TaskState> tasks,
        CriticalPath critical) {
    static final RunSight NOTHING =
            new RunSight(List.of(), Map.of(), Optional.empty(), Optional.empty(), Map.of(), CriticalPath.NONE);

    public Optional<Run> run() {
        return state.map(RunState::run);
    }

    /** The plan or the task on show. */
    public Optional<ObjectRef> subject() {
        return plan.map(ExecutionPlan::subject);
    }

    public boolean isRunning() {
        return run().filter(run -> run.status() == Status.RUNNING).isPresent();
    }
}
