package org.loadstone.engine;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.loadstone.model.Configuration;
import org.loadstone.model.design.Design;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Problem;
import org.loadstone.plan.ExecutionPlan;
import org.loadstone.plan.Planner;
import org.loadstone.repository.Attempt;
import org.loadstone.repository.Run;
import org.loadstone.repository.Runs;
import org.loadstone.repository.Status;
import org.loadstone.workspace.DocumentHistory;
import org.loadstone.workspace.Workspace;

/** The runs of a workspace, whichever process started them. */
public final class RunHistory {
    private final Workspace workspace;
    private final Runs runs;

    public RunHistory(Workspace workspace) {
        this.workspace = workspace;
        this.runs = workspace.repository().runs();
    }

    /** Newest first. */
    public List<Run> recent(int limit) {
        return runs.recent(limit);
    }

    /** The last run of a whole plan, or of one of its instances. */
    public Optional<Run> last(ObjectRef plan, String configuration, String instance) {
        return runs.last(plan, configuration, instance);
    }

    /** The newest whole run of a plan, of whichever instance; failing that, its newest in a backfill. */
    public Optional<Run> latest(ObjectRef plan, String configuration) {
        return runs.latest(plan, configuration);
    }

    /** The run of a plan or a task, or of part of it, that is going on now. There is at most one for each instance. */
    public Optional<Run> running(ObjectRef subject, String configuration, String instance) {
        return runs.running(subject, configuration, instance);
    }

    /** A run's tasks, ordered by the design that its configuration follows. A run does not record who waited for whom. */
    public ExecutionPlan plan(Run run, Design saved) {
        Design design = new RunDesign(
                        workspace,
                        saved,
                        saved.topLevel()
                                .find(Configuration.class, run.configuration())
                                .orElse(null))
                .design();
        if (design.member(run.subject()).isEmpty()) {
            return new ExecutionPlan(run.subject(), run.zone(), List.of(), List.of());
        }
        Planner plain = workspace.planner(design);
        Planner planner = plain.forInstance(
                run.subject(),
                run.instance()
                        .filter(name -> plain.instances(run.subject()).stream()
                                .anyMatch(instance -> Names.same(instance.getName(), name)))
                        .orElse(null));
        Configuration configuration =
                design.topLevel().find(Configuration.class, run.configuration()).orElse(null);
        if (run.isPartial()) {
            ExecutionPlan whole = planner.plan(run.subject(), configuration);
            if (whole.problems().stream().noneMatch(Problem::isError)) {
                return whole.only(run.tasks());
            }
        }
        return planner.plan(run.subject(), run.tasks(), configuration);
    }

    public RunState state(long id) {
        Run run = require(id);
        Map<ObjectRef, Attempt> latest = new HashMap<>();
        shown(runs.attempts(run)).forEach(attempt -> latest.put(attempt.task(), attempt));
        Status unstarted = run.status() == Status.RUNNING ? Status.WAITING : Status.SKIPPED;
        return new RunState(
                run,
                run.tasks().stream()
                        .map(task -> latest.containsKey(task)
                                ? TaskState.of(task, latest.get(task))
                                : new TaskState(task, unstarted, Optional.empty()))
                        .toList());
    }

    /** Whether any task's history has grown. */
    public boolean hasChangedSince(RunState state) {
        return runs.hasAttemptAfter(
                state.run(),
                state.tasks().stream()
                        .flatMap(task -> task.attempt().stream())
                        .mapToInt(Attempt::ordinal)
                        .max()
                        .orElse(-1));
    }

    /** Every try at every task, oldest first. */
    public List<Attempt> attempts(long id) {
        return shown(runs.attempts(require(id)));
    }

    /** A task that the user may not read shows its outcome, but neither its SQL nor what it printed. */
    List<Attempt> shown(List<Attempt> attempts) {
        Predicate<ObjectRef> readable = new DocumentHistory(workspace).readable();
        return attempts.stream()
                .map(attempt ->
                        readable.test(attempt.task()) ? attempt : attempt.amended("You may not read this task.", ""))
                .toList();
    }

    /** Asks a run to abort its statements and end. It does so within a second or two. */
    public void stop(long id) {
        Run run = require(id);
        workspace.access().requireCompile(run.subject(), run.configuration(), "stop");
        if (run.status() != Status.RUNNING) {
            throw new LoadstoneException(
                    "Run " + id + " is not running: it is " + run.status().word() + ".");
        }
        runs.requestStop(run);
    }

    private Run require(long id) {
        return runs.find(id)
                .orElseThrow(() -> new LoadstoneException("There is no run " + id + ". 'loadstone runs' lists them."));
    }
}
