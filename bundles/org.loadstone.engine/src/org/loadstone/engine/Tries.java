package org.loadstone.engine;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.core.runtime.OperationCanceledException;
import org.loadstone.engine.load.ParameterValues;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Wording;
import org.loadstone.plan.PlanMember;
import org.loadstone.plan.TaskPolicy;
import org.loadstone.plan.TaskTables;
import org.loadstone.repository.Attempt;
import org.loadstone.repository.Run;
import org.loadstone.repository.Status;
import org.loadstone.sql.connect.Connections;
import org.loadstone.sql.connect.Session;
import org.loadstone.sql.connect.SqlFailure;
import org.loadstone.sql.text.SqlSpot;

/** Makes one try at a task, if its condition holds, and says what follows from it. */
final class Tries {
    /** A pooled connection may have died with the one that failed. */
    private static final int MARKER_READS = 8;

    private final Run run;
    private final TaskRunner runner;
    private final ParameterValues values;
    private final Connections connections;
    private final CommitMarkers markers;
    private final Journal journal;
    private final Map<ObjectRef, Integer> failures = new ConcurrentHashMap<>();

    /** @param pause if the task is to be tried again, after how long; the outcome is then not final */
    record Result(Attempt attempt, Outcome outcome, Optional<Duration> pause) {}

    Tries(
            Run run,
            TaskRunner runner,
            ParameterValues values,
            Connections connections,
            CommitMarkers markers,
            Journal journal) {
        this.journal = journal;
        this.run = run;
        this.runner = runner;
        this.values = values;
        this.connections = connections;
        this.markers = markers;
    }

    /** Never throws. */
    Result next(PlanMember task) {
        StatementLog statements = new StatementLog();
        boolean restarted = journal.hasTried(task.ref());
        Result result = next(task, journal.started(task, statements), restarted, statements);
        journal.ended(task.ref(), result.attempt());
        if (runner.needsHistory(task)) {
            journal.flush();
        }
        return result;
    }

    private Result next(PlanMember task, Attempt started, boolean restarted, StatementLog statements) {
        try {
            Optional<Attempt> earlier = failures.containsKey(task.ref()) ? committed(task, started) : Optional.empty();
            Attempt attempt = earlier.orElseGet(() -> attempt(task, started, restarted, statements));
            if (attempt.status() == Status.FAILED) {
                // The answer to a commit can be lost, and then the task has taken effect after all.
                return afterFailure(task, attempt);
            }
            Outcome outcome = switch (attempt.status()) {
                case COMPLETED -> Outcome.COMPLETED;
                case SKIPPED -> Outcome.PASSED;
                default -> Outcome.FAILED;
            };
            return new Result(attempt, outcome, Optional.empty());
        } catch (OperationCanceledException e) {
            return new Result(
                    started.ended(Status.STOPPED, 0, null, statements.text()), Outcome.FAILED, Optional.empty());
        } catch (LoadstoneException e) {
            return failed(
                    task,
                    started.ended(
                            Status.FAILED,
                            0,
                            "It was not tried again, since it cannot be told whether the last try committed: "
                                    + e.getMessage(),
                            ""),
                    false);
        }
    }

    private Attempt attempt(PlanMember task, Attempt started, boolean restarted, StatementLog statements) {
        try {
            if (task.task().getCondition() != null && !holds(task, statements)) {
                return started.ended(Status.SKIPPED, 0, "Its condition does not hold.", statements.text());
            }
        } catch (LoadstoneException e) {
            return started.ended(Status.FAILED, 0, "Its condition failed: " + e.getMessage(), statements.text());
        }
        Optional<String> unrecorded = runner.needsHistory(task) ? journal.flush() : Optional.empty();
        return unrecorded
                .map(why -> started.ended(
                        Status.FAILED,
                        0,
                        "It was not started, because the repository could not record that. " + why,
                        null))
                .orElseGet(() -> runner.run(task, started, restarted, statements));
    }

    private boolean holds(PlanMember task, StatementLog statements) {
        String query = SqlSpot.asCondition(values.fill(task.task().getCondition(), task, run));
        statements.add(query);
        return connections.within(task.task().getTimeout(), () -> {
            try (Session session = connections.session(TaskTables.targetLocation(task.task()))) {
                // Never committed, so that a condition changes nothing.
                session.begin();
                return session.value(query).isPresent();
            }
        });
    }

    private Result afterFailure(PlanMember task, Attempt attempt) {
        try {
            return committed(task, attempt)
                    .map(completed -> new Result(completed, Outcome.COMPLETED, Optional.<Duration>empty()))
                    .orElseGet(() -> failed(task, attempt, true));
        } catch (LoadstoneException | OperationCanceledException unknown) {
            return failed(task, attempt, false);
        }
    }

    private Optional<Attempt> committed(PlanMember task, Attempt attempt) {
        for (int read = 1; ; read++) {
            try {
                return markers.read(run, task)
                        .map(work ->
                                attempt.completed(work, "It had committed, though no answer came.", attempt.sql()));
            } catch (SqlFailure e) {
                if (read == MARKER_READS) {
                    throw e;
                }
            }
        }
    }

    /** @param undone whether the task is known not to have committed; if not, the run cannot complete without it */
    private Result failed(PlanMember task, Attempt attempt, boolean undone) {
        TaskPolicy policy = new TaskPolicy(task.task());
        int failed = failures.merge(task.ref(), 1, Integer::sum);
        if (failed <= policy.retries()) {
            Duration pause = policy.backoff(failed);
            String next = "Try " + (failed + 1) + " of " + (policy.retries() + 1) + " follows"
                    + (pause.isZero() ? "." : " in " + Wording.duration(pause) + ".");
            return new Result(noted(attempt, next), Outcome.FAILED, Optional.of(pause));
        }
        return undone && task.task().isContinueOnError()
                ? new Result(
                        noted(attempt, "The run goes on: the task has 'continue on error'."),
                        Outcome.TOLERATED,
                        Optional.empty())
                : new Result(attempt, Outcome.FAILED, Optional.empty());
    }

    private static Attempt noted(Attempt attempt, String note) {
        return attempt.ended(
                attempt.status(),
                0,
                attempt.message().map(error -> error + "\n").orElse("") + note,
                attempt.sql());
    }
}
