package org.loadstone.repository;

import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import org.loadstone.model.design.Mode;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Wording;

/** One try at a task within a run. Immutable. */
public final class Attempt {
    static final String ORPHANED = "Its process ended unexpectedly.";

    private long runId;
    private int ordinal;
    private String task;
    private long revisionId;
    private String operator;
    private String status;
    private long rowCount;
    private long startedAt;
    private Long endedAt;
    private String mode;
    private long rejected;
    private long unknownMembers;
    private String message;
    private String statements;

    /** For EclipseLink. */
    Attempt() {}

    /** @param ordinal counts the attempts of the whole run */
    public static Attempt started(long run, int ordinal, ObjectRef task, long revision) {
        Attempt attempt = new Attempt();
        attempt.runId = run;
        attempt.ordinal = ordinal;
        attempt.task = task.toString();
        attempt.revisionId = revision;
        attempt.status = Status.RUNNING.name();
        attempt.startedAt = System.currentTimeMillis();
        return attempt;
    }

    /** Still running, with the SQL that it has sent so far. */
    public Attempt sent(String sql) {
        Attempt attempt = new Attempt();
        attempt.runId = runId;
        attempt.ordinal = ordinal;
        attempt.task = task;
        attempt.revisionId = revisionId;
        attempt.startedAt = startedAt;
        attempt.status = status;
        attempt.mode = mode;
        attempt.statements = sql;
        return attempt;
    }

    /** @param note the error, or what else the user should know; may be null */
    public Attempt ended(Status outcome, long rows, String note, String sql) {
        Attempt attempt = sent(sql);
        attempt.endedAt = System.currentTimeMillis();
        attempt.status = outcome.name();
        attempt.rowCount = rows;
        attempt.message = note;
        return attempt;
    }

    /** As it ended, with more in its log. */
    public Attempt amended(String note, String sql) {
        Attempt attempt = ended(status(), rowCount, note, sql);
        attempt.endedAt = endedAt;
        attempt.rejected = rejected;
        attempt.unknownMembers = unknownMembers;
        return attempt;
    }

    /** Whether its process died while it ran. */
    public boolean isOrphaned() {
        return status() == Status.STOPPED && ORPHANED.equals(message);
    }

    /** Still running, with how it loads. */
    public Attempt loading(Mode how) {
        Attempt attempt = sent(statements);
        attempt.mode = how.name();
        return attempt;
    }

    /** @param note what else the user should know; may be null */
    public Attempt completed(Committed work, String note, String sql) {
        Attempt attempt = ended(Status.COMPLETED, work.rows(), note, sql);
        attempt.mode = work.mode() == null ? null : work.mode().name();
        attempt.rejected = work.rejected();
        attempt.unknownMembers = work.unknownMembers();
        return attempt;
    }

    /** What a completed one did. */
    public Committed work() {
        return new Committed(rowCount, mode().orElse(null), rejected, unknownMembers);
    }

    /** Empty if it never came to its work. */
    public Optional<Mode> mode() {
        return Optional.ofNullable(mode).map(Mode::valueOf);
    }

    public long rejected() {
        return rejected;
    }

    /** How many rows it gave a dimension's unknown member. */
    public long unknownMembers() {
        return unknownMembers;
    }

    /** An operator's word in place of a try: {@code WAITING} requeues the task, and {@code COMPLETED} marks it done. */
    public Attempt byOperator(Status outcome, String user, String reason) {
        Attempt attempt = ended(outcome, 0, reason, "");
        attempt.operator = user;
        return attempt;
    }

    /** Who requeued the task or marked it completed, if this is no try of its own. */
    public Optional<String> operator() {
        return Optional.ofNullable(operator);
    }

    /** The operator's own words. */
    public Optional<String> reason() {
        return operator().map(user -> message);
    }

    public long runId() {
        return runId;
    }

    public int ordinal() {
        return ordinal;
    }

    public ObjectRef task() {
        return ObjectRef.parse(task);
    }

    /** The revision of the task that ran. */
    public long revision() {
        return revisionId;
    }

    public Status status() {
        return Status.valueOf(status);
    }

    /** What the source delivered or, for a script, how many rows it changed. */
    public long rows() {
        return rowCount;
    }

    public Instant startedAt() {
        return Instant.ofEpochMilli(startedAt);
    }

    public Optional<Instant> endedAt() {
        return Optional.ofNullable(endedAt).map(Instant::ofEpochMilli);
    }

    /** Up to now if it has not ended. */
    public Duration duration() {
        return Duration.ofMillis((endedAt == null ? System.currentTimeMillis() : endedAt) - startedAt);
    }

    public Optional<String> message() {
        if (operator != null) {
            return Optional.of((status() == Status.COMPLETED ? "Marked completed" : "Requeued") + " by " + operator
                    + " at " + Wording.localTime(startedAt()) + (message == null ? "." : ": " + message));
        }
        return Optional.ofNullable(message);
    }

    public String sql() {
        return Objects.requireNonNullElse(statements, "");
    }
}
