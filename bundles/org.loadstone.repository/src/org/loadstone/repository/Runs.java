package org.loadstone.repository;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.ObjectRef;

/** The history of runs. Only the holder of a run's {@link #lock} writes to that run. */
public final class Runs {
    /** A backfill writes its next runs ahead, and deletes those that it does not come to. */
    private static final String HAS_STARTED = "status <> 'WAITING'";

    private static final int TOKENS_A_QUERY = 500;

    private final Store store;

    static final class StopRequest {
        private long runId;
    }

    Runs(Store store) {
        this.store = store;
    }

    /** Takes the right to run a plan or task in a configuration, unless someone has it. Each instance of a plan has its own. */
    public Optional<RunLock> lock(ObjectRef subject, String configuration, String instance) {
        // Under the write lock, so that a look at whether a run is alive is never taken for a rival run.
        return store.inTransaction(() -> store.locks().take(lockName(subject, configuration, instance), ""));
    }

    static String lockName(ObjectRef subject, String configuration, String instance) {
        String name = subject.key() + " " + Names.key(configuration) + " " + Run.keyOf(instance);
        String readable = name.replaceAll("[^a-z0-9_]+", "-");
        return readable.substring(0, Math.min(readable.length(), 100)) + "-" + Integer.toHexString(name.hashCode());
    }

    /** False for a user who may only read. */
    public boolean canLock() {
        return new Policies(store).keepsHistory();
    }

    /**
     * Returns once it is sure that this process still has the run's lock. It waits for a repository that cannot be reached.
     *
     * @throws LockLost if it has not
     */
    public void confirm(Run run, BooleanSupplier cancelled) {
        store.locks().confirm(run.lockName(), cancelled);
    }

    /** Does bookkeeping that may be repeated, and waits for a repository that has gone away meanwhile. */
    public void insist(Run run, BooleanSupplier cancelled, Runnable work) {
        store.insist(run.lockName(), cancelled, work);
    }

    /** Changes whenever a transaction fails. What was written in that one may or may not be there. */
    public int setbacks() {
        return store.setbacks();
    }

    /** A transaction that commits only while this process has the run's lock. */
    public void write(Run run, Runnable work) {
        store.write(() -> {
            store.locks().require(run.lockName());
            work.run();
        });
    }

    public Run start(Run.Terms terms, List<RunParameter> parameters) {
        return store.inTransaction(() -> {
            long id = store.first(Run.class, "order by id desc").map(Run::id).orElse(0L) + 1;
            Run run = new Run(id, terms, store.user());
            store.insert(run);
            parameters.forEach(parameter -> store.insert(parameter.of(id)));
            return run;
        });
    }

    public void setStatus(Run run, Status status) {
        write(run, () -> {
            run.set(status, status == Status.RUNNING ? null : System.currentTimeMillis());
            store.update(run);
            stopRequest(run).ifPresent(store::delete);
        });
    }

    public void record(Collection<Attempt> added, Collection<Attempt> changed) {
        store.write(() -> {
            added.forEach(store::insert);
            changed.forEach(store::update);
        });
    }

    /** Adds to a run's history the commits that it lacks. @param committed the rows by the task's key, as its markers tell */
    public void recordCommitted(Run run, Map<String, Committed> committed) {
        List<Attempt> known = committed.isEmpty() ? List.of() : attempts(run);
        Map<ObjectRef, Status> latest = new HashMap<>();
        known.forEach(attempt -> latest.put(attempt.task(), attempt.status()));
        int ordinal = known.stream().mapToInt(Attempt::ordinal).max().orElse(-1);
        for (ObjectRef task : run.tasks()) {
            if (committed.containsKey(task.key()) && latest.get(task) != Status.COMPLETED) {
                store.insert(Attempt.started(run.id(), ++ordinal, task, 0)
                        .completed(committed.get(task.key()), "It had already committed.", null));
            }
        }
    }

    public void inTransaction(Runnable work) {
        store.write(work);
    }

    /** Marks the runs that a dead process left running as stopped. The caller holds their lock. */
    public void closeOrphans(ObjectRef subject, String configuration, String instance) {
        store.write(() -> {
            for (Run run : store.select(
                    Run.class,
                    "where subject_key = ? and configuration = ? and instance = ? and status = ?",
                    subject.key(),
                    Names.key(configuration),
                    Run.keyOf(instance),
                    Status.RUNNING.name())) {
                attempts(run).stream()
                        .filter(attempt -> attempt.status() == Status.RUNNING)
                        .forEach(attempt ->
                                store.update(attempt.ended(Status.STOPPED, 0, Attempt.ORPHANED, attempt.sql())));
                setStatus(run, Status.STOPPED);
            }
        });
    }

    /** Of the runs with these tokens, those that will never be resumed, and whose history is therefore final. */
    public List<Run> over(List<String> tokens) {
        List<Run> found = new ArrayList<>();
        for (int from = 0; from < tokens.size(); from += TOKENS_A_QUERY) {
            List<String> some = tokens.subList(from, Math.min(tokens.size(), from + TOKENS_A_QUERY));
            found.addAll(store.select(
                    Run.class,
                    "where token in (" + marks(some.size()) + ") and (status in ('COMPLETED', 'ABANDONED')"
                            + " or partial and backfill_id is null and status <> 'RUNNING')",
                    some.toArray()));
        }
        return found;
    }

    public Optional<Run> find(long id) {
        return store.first(Run.class, "where id = ?", id).map(this::current);
    }

    /** Newest first. */
    public List<Run> recent(int limit) {
        return store.select(Run.class, "where " + HAS_STARTED + " order by id desc limit ?", limit).stream()
                .map(this::current)
                .toList();
    }

    /**
     * The runs of any of these, newest first.
     *
     * @param configuration null for all
     */
    public List<Run> ofSubjects(Collection<ObjectRef> subjects, String configuration, int limit) {
        return newest(
                "subject_key in (" + marks(subjects.size()) + ")",
                subjects.stream().map(ObjectRef::key),
                configuration,
                limit);
    }

    /** Likewise, those that came to any of these tasks. */
    public List<Run> ofTasks(Collection<ObjectRef> tasks, String configuration, int limit) {
        return newest(
                "exists (select 1 from attempt where run_id = id and " + isAnyOf(tasks) + ")",
                tasks.stream().map(task -> Queries.lower(task.toString())),
                configuration,
                limit);
    }

    /** Oldest first. */
    public List<Attempt> attempts(Run run, Collection<ObjectRef> tasks) {
        return store.select(
                Attempt.class,
                "where run_id = ? and " + isAnyOf(tasks) + " order by ordinal",
                Stream.concat(Stream.of(run.id()), tasks.stream().map(task -> Queries.lower(task.toString())))
                        .toArray());
    }

    /** Each task's newest attempt of each status in a configuration, oldest first. An operator's word is no attempt. */
    public List<Attempt> newestAttempts(String configuration) {
        return store.select(
                Attempt.class,
                "where (run_id, ordinal) in (select run_id, ordinal from (select run_id, ordinal, row_number() over"
                        + " (partition by task, status order by started_at desc, run_id desc, ordinal desc) as place from attempt"
                        + " where operator is null and run_id in (select id from run where configuration = ?)) as ranked"
                        + " where place = 1) order by started_at, run_id, ordinal",
                Names.key(configuration));
    }

    private static String isAnyOf(Collection<ObjectRef> tasks) {
        return "lower(task) in (" + marks(tasks.size()) + ")";
    }

    private static String marks(int count) {
        return count == 0 ? "null" : String.join(", ", Collections.nCopies(count, "?"));
    }

    private List<Run> newest(String condition, Stream<String> values, String configuration, int limit) {
        return store
                .select(
                        Run.class,
                        "where " + HAS_STARTED + " and " + condition
                                + (configuration == null ? "" : " and configuration = ?") + " order by id desc limit ?",
                        Stream.of(values, Stream.ofNullable(configuration).map(Names::key), Stream.of(limit))
                                .flatMap(part -> part)
                                .toArray())
                .stream()
                .map(this::current)
                .toList();
    }

    private Run current(Run run) {
        if (run.status() != Status.RUNNING) {
            return run;
        }
        return store.inTransaction(() -> {
            boolean dead = !store.locks().isHeld(run.lockName());
            if (dead && canLock()) {
                closeOrphans(run.subject(), run.configuration(), run.instance().orElse(null));
            }
            Run now = store.first(Run.class, "where id = ?", run.id()).orElse(run);
            if (dead && now.status() == Status.RUNNING) {
                now.note(Status.STOPPED);
            }
            return now;
        });
    }

    public Optional<Run> running(ObjectRef subject, String configuration, String instance) {
        return store.first(
                        Run.class,
                        "where subject_key = ? and configuration = ? and instance = ? and status = ?",
                        subject.key(),
                        Names.key(configuration),
                        Run.keyOf(instance),
                        Status.RUNNING.name())
                .map(this::current)
                .filter(run -> run.status() == Status.RUNNING);
    }

    public boolean hasAny(String configuration) {
        return store.first(Run.class, "where configuration = ?", Names.key(configuration))
                .isPresent();
    }

    /** The last run of a whole plan. */
    public Optional<Run> last(ObjectRef plan, String configuration, String instance) {
        return store.first(
                Run.class,
                "where subject_key = ? and configuration = ? and instance = ? and not partial order by id desc",
                plan.key(),
                Names.key(configuration),
                Run.keyOf(instance));
    }

    /** The newest run of a whole plan, of whichever instance. A backfill counts only if there is no other, lest it hide a failure. */
    public Optional<Run> latest(ObjectRef plan, String configuration) {
        return newest(plan, configuration, "not partial")
                .or(() -> newest(plan, configuration, "backfill_id is not null"));
    }

    private Optional<Run> newest(ObjectRef plan, String configuration, String condition) {
        return store.first(
                Run.class,
                "where subject_key = ? and configuration = ? and " + condition + " order by id desc",
                plan.key(),
                Names.key(configuration));
    }

    /** The runs of single tasks or parts of plans, in the same configuration, that began after the run last stopped. */
    public List<Run> partialSince(Run run) {
        return store.select(
                Run.class,
                "where partial and configuration = ? and id > ? and started_at >= ?",
                run.configuration(),
                run.id(),
                run.endedAt().orElse(run.startedAt()).toEpochMilli());
    }

    /** The other runs in a configuration that ended after a run began, or have yet to end. */
    public List<Run> sinceStartOf(long id, String configuration) {
        return store.select(
                Run.class,
                "where configuration = ? and id <> ? and (ended_at is null or ended_at >= (select started_at from run where id = ?))",
                Names.key(configuration),
                id,
                id);
    }

    /** Oldest first. */
    public List<Attempt> attempts(Run run) {
        return store.select(Attempt.class, "where run_id = ? order by ordinal", run.id());
    }

    public boolean hasAttemptAfter(Run run, int ordinal) {
        return store.first(Attempt.class, "where run_id = ? and ordinal > ?", run.id(), ordinal)
                .isPresent();
    }

    /** The completed attempts of a run that took at least so long. */
    public List<Attempt> slowAttempts(Run run, Duration least) {
        return store.select(
                Attempt.class,
                "where run_id = ? and status = ? and ended_at - started_at >= ?",
                run.id(),
                Status.COMPLETED.name(),
                least.toMillis());
    }

    public List<RunParameter> parameters(Run run) {
        return store.select(RunParameter.class, "where run_id = ?", run.id());
    }

    /** Asks the process that is running it to stop. */
    public void requestStop(Run run) {
        store.write(() -> {
            if (stopRequest(run).isEmpty()) {
                StopRequest request = new StopRequest();
                request.runId = run.id();
                store.insert(request);
            }
        });
    }

    /** @throws LockLost if this process has lost the run */
    public boolean isStopRequested(Run run) {
        boolean requested =
                stopRequest(run).filter(request -> request.runId == run.id()).isPresent();
        store.locks().require(run.lockName());
        return requested;
    }

    private Optional<StopRequest> stopRequest(Run run) {
        return store.first(StopRequest.class, "where run_id = ?", run.id());
    }
}
