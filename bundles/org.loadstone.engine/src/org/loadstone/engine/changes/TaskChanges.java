package org.loadstone.engine.changes;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.loadstone.engine.TaskMode;
import org.loadstone.engine.load.Tally;
import org.loadstone.engine.load.TaskContext;
import org.loadstone.engine.load.TaskLoads;
import org.loadstone.model.LoadType;
import org.loadstone.model.design.Loads;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.Mode;
import org.loadstone.model.design.TableName;
import org.loadstone.model.design.Wording;
import org.loadstone.plan.Outlet;
import org.loadstone.plan.PhysicalSource;
import org.loadstone.plan.PlanMember;
import org.loadstone.plan.Route;
import org.loadstone.plan.Sources;
import org.loadstone.repository.Committed;
import org.loadstone.repository.RefreshDates;
import org.loadstone.sql.capture.Position;
import org.loadstone.sql.connect.Session;
import org.loadstone.sql.dialect.OwnTable;
import org.loadstone.sql.text.Sql;

/** One try at a task: truncates for a full load, does the work once for each physical source, and passes its batches on. */
public final class TaskChanges {
    private final RunChanges run;
    private final Course course;
    private final PlanMember task;
    private final TaskMode mode;
    private final Tally tally = new Tally();
    private final Map<Channel, Batch> held = new LinkedHashMap<>();
    private boolean skipped;

    TaskChanges(RunChanges run, PlanMember task) {
        this.run = run;
        this.course = run.course();
        this.task = task;
        mode = course.mode(task);
    }

    /** Whether the work was left undone, there being nothing new. */
    public boolean wasSkipped() {
        return skipped;
    }

    /** @param rows those that the work delivered */
    public Committed work(long rows) {
        return new Committed(rows, mode.mode(), tally.rejected(), tally.unknown());
    }

    public void committed(long rows) {
        if (skipped
                || (rows == 0
                        && tally.deleted() == 0
                        && !Loads.of(task.task()).isEmpty()
                        && Loads.of(task.task()).stream().noneMatch(load -> load.getType() == LoadType.REPLACE)
                        && course.clearedBy(task).isEmpty())) {
            run.unchanged().wasQuiet(task);
        }
    }

    /** First in the task's transaction: finds the batches that its sources hold, and truncates for a full load. */
    public void receive(TaskContext context) {
        course.through(task).forEach(channel -> receive(channel, context).ifPresent(batch -> held.put(channel, batch)));
        mode.truncates().forEach(table -> truncate(table, context));
    }

    /** In the task's transaction. Returns the rows that the work delivered. */
    public long run(TaskContext context, ToLongFunction<TaskContext> work) {
        if (!course.flow().routes().isEmpty()) {
            course.clearedBy(task).stream()
                    .filter(table -> !mode.truncates().contains(table))
                    .forEach(table -> Batch.forgetAll(context.target(), context.schema(), table));
        }
        if (hasAppendedAll(context)) {
            context.notes().accept("No changes are staged that it has yet to append.");
            skipped = true;
            return 0;
        }
        held.keySet()
                .forEach(channel -> context.target()
                        .executeUnlogged("delete from " + context.schema().nameOf(OwnTable.RETRIES)
                                + " where channel = " + Sql.text(channel.id()) + " and task = "
                                + Sql.text(task.ref().key())));
        skipped = isUnchanged(context);
        long rows = skipped ? skip(context) : passes(context, work);
        held.forEach((channel, batch) -> handOn(channel, batch, context));
        return rows;
    }

    /** The batch that the task's source holds for a channel. */
    private Optional<Batch> receive(Channel channel, TaskContext context) {
        if (channel.isRead(task)) {
            return run.batch(channel);
        }
        Optional<Batch> batch = Batch.common(channel.route().hopsOf(task.ref()).stream()
                .map(hop -> inLocation(
                        hop.input().location(),
                        context,
                        session -> Batch.in(session, run.databases().schema(session.location()), hop.input(), channel)))
                .toList());
        if (course.isActive(channel)
                && course.modes().whyFull(channel).isPresent()
                && batch.filter(Batch::whole).isEmpty()) {
            throw new LoadstoneException("It must load in full, but its staging table does not hold all of "
                    + channel.label() + ": " + channel.route().reader().name()
                    + " did not run, or another run has staged other rows since. Start the plan afresh.");
        }
        return batch;
    }

    private <T> T inLocation(String location, TaskContext context, Function<Session, T> reading) {
        if (location.equals(context.target().location())) {
            return reading.apply(context.target());
        }
        try (Session session = run.databases().session(location)) {
            return reading.apply(session);
        }
    }

    /** Of several writers, the first to commit in the run truncates, and leaves a marker that says so. */
    private void truncate(TableName table, TaskContext context) {
        if (course.fillers().get(table).size() > 1) {
            String marker = Sql.text(run.run().token()) + ", " + Sql.text("truncate " + RefreshDates.nameOf(table));
            if (context.target()
                            .executeUnlogged("insert into " + context.schema().nameOf(OwnTable.COMMITS) + " values ("
                                    + marker + ", 0, 'FULL', 0, 0) on conflict do nothing")
                    == 0) {
                return;
            }
        }
        TaskLoads.truncate(context, task.flows().declared(table).orElseThrow());
        context.notes().accept("Truncated " + table + " for the full load.");
    }

    /** @throws LoadstoneException if it would double some rows and must not skip the others */
    private boolean hasAppendedAll(TaskContext context) {
        List<Channel> appending = course.through(task).stream()
                .filter(channel -> channel.endsIn(task) && channel.route().appends())
                .toList();
        int fresh = 0;
        int stale = 0;
        for (Channel channel : appending) {
            Batch batch = held.get(channel);
            Optional<Batch> taken = run.standing(channel).takenIn(context.target());
            if (batch != null
                    && taken.filter(old -> old.number() >= batch.number()).isPresent()) {
                stale++;
            } else if (batch != null) {
                fresh++;
                requireLatest(channel, batch, context);
                if (batch.whole()
                        && taken.isPresent()
                        && channel.route().ends().stream()
                                .anyMatch(end -> end.way() == Outlet.Way.APPENDS && isFilled(end.table(), context))) {
                    throw new LoadstoneException("It has already appended " + channel.label()
                            + ", and a full load would double those rows. Start the plan afresh.");
                }
            }
        }
        if (fresh > 0 && stale > 0) {
            throw new LoadstoneException(
                    "Its staging table holds new changes beside some that it has already appended. Run all the tasks that fill that table first.");
        }
        return !appending.isEmpty() && fresh == 0;
    }

    /** A later capture holds a batch's rows too, and could not be told that they have been appended. */
    private void requireLatest(Channel channel, Batch batch, TaskContext context) {
        if (channel.route().captured().isPresent()
                && inLocation(channel.origin(), context, run.standing(channel).primary()::position)
                        .flatMap(Position::pending)
                        .filter(pending -> pending > batch.number())
                        .isPresent()) {
            throw new LoadstoneException("The changes of " + channel.label()
                    + " have been captured again since these were staged, so appending them would double rows. Run "
                    + channel.route().reader().name() + " first, or start the plan afresh.");
        }
    }

    private static boolean isFilled(TableName table, TaskContext context) {
        return context.target()
                .value("select 1 from " + Sql.name(table) + " limit 1")
                .isPresent();
    }

    private boolean isUnchanged(TaskContext context) {
        if (mode.mode() == Mode.FULL || course.terms().isPast() || !Unchanged.isAsked(task)) {
            return false;
        }
        Set<TableName> captured = new HashSet<>();
        for (Channel channel : held.keySet()) {
            if (channel.route().captured().isEmpty() || !course.isActive(channel)) {
                continue;
            }
            if (inLocation(
                    channel.origin(),
                    context,
                    source -> run.standing(channel).primary().hasChanges(source))) {
                return false;
            }
            captured.addAll(channel.isRead(task) ? channel.route().sources() : List.of());
        }
        List<TableName> sources = Sources.of(task).dated();
        return !sources.isEmpty()
                && sources.stream()
                        .allMatch(source -> captured.contains(source)
                                || (course.flow().holdsChanges(source)
                                        ? inLocation(
                                                source.location(),
                                                context,
                                                session -> session.value(
                                                                "select 1 from " + Sql.name(source) + " limit 1")
                                                        .isEmpty())
                                        : run.unchanged().holds(task, source, run.run())));
    }

    /** What it staged last time must not pass for this run's changes. */
    private long skip(TaskContext context) {
        course.clearedBy(task).stream()
                .filter(course.flow()::holdsChanges)
                .forEach(table -> context.target()
                        .execute(context.target().dialect().syntax().clear(Sql.name(table))));
        context.notes().accept("Skipped, since its sources have no changes.");
        return 0;
    }

    private long passes(TaskContext context, ToLongFunction<TaskContext> work) {
        long rows = 0;
        for (PhysicalSource source : course.terms().passes(task)) {
            Pass pass = new Pass(run, task, source, held, tally, context);
            long delivered = work.applyAsLong(pass.context());
            if (source != null) {
                context.notes()
                        .accept("Source " + source.id() + ": " + Wording.count(delivered, "row") + ", "
                                + pass.mode().word() + ".");
            }
            rows += delivered;
        }
        return rows;
    }

    private void handOn(Channel channel, Batch batch, TaskContext context) {
        Set<TableName> tables = new HashSet<>(channel.endsIn(task) ? channel.ends() : List.of());
        for (Route.Hop hop : channel.route().hopsOf(task.ref())) {
            for (Outlet outlet : hop.outlets()) {
                if (outlet.way() == Outlet.Way.STAGES
                        && tables.add(outlet.table())
                        && Batch.in(context.target(), context.schema(), outlet.table(), channel)
                                .isPresent()) {
                    throw new LoadstoneException(
                            outlet.table()
                                    + " still holds the changes that this task staged before. Run the task that clears it first.");
                }
            }
        }
        tables.forEach(table -> batch.record(context.target(), context.schema(), table, channel));
    }
}
