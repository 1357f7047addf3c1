package org.loadstone.engine.load;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import org.loadstone.model.Column;
import org.loadstone.model.Load;
import org.loadstone.model.LoadType;
import org.loadstone.model.LodePackage.Literals;
import org.loadstone.model.Table;
import org.loadstone.model.design.Loads;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.TableName;
import org.loadstone.model.design.Tables;
import org.loadstone.plan.Parameters;
import org.loadstone.sql.connect.Session;
import org.loadstone.sql.connect.SqlFailure;
import org.loadstone.sql.file.FileLedger;
import org.loadstone.sql.rows.Intake;
import org.loadstone.sql.text.ColumnLists;
import org.loadstone.sql.text.Ddl;
import org.loadstone.sql.text.Placeholders;
import org.loadstone.sql.text.Sql;

/** Brings a source's rows into one table in the way that the load type says. */
final class Loader {
    private final TaskContext context;
    private final Session session;
    private final Load load;
    private final Source source;
    private final Table table;
    private final String target;
    private final String stageName;
    private final Unresolved unresolved;
    private Delivery delivery;
    private Stage stage;

    Loader(TaskContext context, Load load, Source source, String stageName) {
        this.context = context;
        this.session = context.target();
        this.load = load;
        this.source = source;
        this.table = context.table(load.getTable());
        this.target = Sql.name(TableName.of(table));
        this.stageName = stageName;
        this.unresolved = new Unresolved(context, load);
    }

    /** Takes the rows into a temporary table, if told to or if they cannot go straight to the target. */
    void receive(boolean alwaysStage) {
        if (load.getType() == LoadType.APPEND && load.isIfEmpty() && hasRows("")) {
            context.notes().accept(table.getName() + " already has rows, so nothing was appended.");
            return;
        }
        delivery = new Delivery(
                context, source, Intake.of(load, table), context.schema().table(TableName.of(table)));
        boolean screened = Screening.isNeeded(load, table);
        boolean direct =
                load.getType() == LoadType.APPEND || (load.getType() == LoadType.REPLACE && !source.mayRead(table));
        if (alwaysStage || screened || !direct || isWeighed() || unresolved.needsStage()) {
            long rows = explained(
                    () -> screened ? delivery.intoScreening(stageName) : delivery.intoTemporary(stageName, null));
            stage = new Stage(session, stageName, delivery.columns(), rows);
        }
    }

    /** Returns how many rows the source delivered. */
    long apply() {
        if (delivery == null || delivery.columns().isEmpty()) {
            return 0;
        }
        return explained(() -> {
            long delivered = stage == null ? 0 : stage.rows();
            if (Screening.isNeeded(load, table)) {
                stage = new Screening(context, load, stage, delivery.fileOrigins()).run();
            }
            if (isWeighed()) {
                context.upkeep().beforeChanging(context, table, changes());
            }
            Optional<Deletes> deletes =
                    Optional.of(load).filter(Loads::takesDeletes).map(any -> new Deletes(context, load, stage));
            deletes.ifPresent(Deletes::apply);
            unresolved.makeRoom(stage);
            long written = write();
            deletes.ifPresent(Deletes::unmark);
            unresolved.countUnknown(stage);
            if (stage == null) {
                return written;
            }
            session.execute("drop table " + stageName);
            return delivered;
        });
    }

    /** In place of {@link #apply}, for rows that are staged. */
    long handOver(BiConsumer<Load, Stage> receiver) {
        if (stage != null && !stage.columns().isEmpty()) {
            receiver.accept(
                    load,
                    Screening.isNeeded(load, table)
                            ? new Screening(context, load, stage, delivery.fileOrigins()).run()
                            : stage);
            session.execute("drop table " + stageName);
        }
        return 0;
    }

    /** A whole replace changes every row, so there is nothing to weigh. */
    private boolean isWeighed() {
        return Upkeep.weighs(context.member()) && (load.getType() != LoadType.REPLACE || load.getCondition() != null);
    }

    /** How many of the staged rows the table does not hold as they are. */
    private long changes() {
        List<Column> key = Loads.key(load, table);
        if (key.isEmpty() || load.getType() == LoadType.DELETE) {
            return stage.rows();
        }
        List<Column> stored =
                stage.columns().stream().filter(Tables.columns(table)::contains).toList();
        return Long.parseLong(session.value("select count(*) from " + stageName
                        + " as s where not exists (select 1 from " + target + " as t where "
                        + ColumnLists.equal(key, "t", "s") + " and not (" + ColumnLists.differ(stored, "t", "s") + "))")
                .orElseThrow());
    }

    /** Removes all rows of a table, in the task's transaction. Its indexes and statistics are seen to. */
    static void clear(TaskContext context, Table table) {
        Session session = context.target();
        if (table.getFile() != null) {
            // A file's scratch table starts empty.
            return;
        }
        context.upkeep().beforeClearing(context, table);
        ActionRun.ofTable(context, table, Literals.TABLE__TRUNCATE_ACTION, Map.of())
                .ifPresentOrElse(
                        action -> Scripts.run(session, action),
                        // Capture triggers cannot tell which rows a truncation took.
                        () -> session.execute(
                                Tables.capturesDeletes(table)
                                        ? "delete from " + Ddl.name(table)
                                        : session.dialect().syntax().clear(Ddl.name(table))));
        if (FileLedger.exists(context.schema())) {
            session.executeUnlogged(new FileLedger(session, context.schema(), TableName.of(table)).clearing());
        }
    }

    private long explained(LongSupplier work) {
        try {
            return work.getAsLong();
        } catch (SqlFailure e) {
            throw delivery.explain(e);
        }
    }

    private long write() {
        List<Column> key = Loads.key(load, table);
        return switch (load.getType()) {
            case APPEND -> add();
            case REPLACE -> context.increment().isLaterPass() && !isSlicedBySource() ? addBeside() : replace();
            case MERGE -> new KeyedWrites(context, table, stage, key).merge();
            case UPDATE -> new KeyedWrites(context, table, stage, key).update();
            case DELETE -> new KeyedWrites(context, table, stage, key).delete();
            case DIMENSION -> new DimensionLoad(context, load, table, stage).run();
        };
    }

    private boolean isSlicedBySource() {
        return load.getCondition() != null
                && Placeholders.names(load.getCondition()).contains(Parameters.SOURCE_ID);
    }

    /** The first of several physical sources has cleared the rows. */
    private long addBeside() {
        if (load.getCondition() == null) {
            return add();
        }
        String slice = " where " + Sql.enclosed(context.fill(load.getCondition()));
        long before = Long.parseLong(
                session.value("select count(*) from " + target + slice).orElseThrow());
        long rows = add();
        checkInside(slice, before + rows);
        return rows;
    }

    private long add() {
        String columns = Sql.names(delivery.columns());
        return stage == null
                ? delivery.intoTable()
                : session.execute(session.dialect().syntax().insertInto(target, columns) + " select " + columns
                        + " from " + stageName);
    }

    private boolean hasRows(String slice) {
        return session.value("select 1 from " + target + slice + " limit 1").isPresent();
    }

    private long replace() {
        if (context.member().sharesTruncation(TableName.of(table))) {
            return add();
        }
        String slice = load.getCondition() == null ? "" : " where " + Sql.enclosed(context.fill(load.getCondition()));
        boolean mustNotEmpty = !source.files().isEmpty() && !context.task().isAllowEmpty() && hasRows(slice);
        if (slice.isEmpty()) {
            clear(context, table);
        } else {
            session.execute("delete from " + target + slice);
        }
        boolean confined = !slice.isEmpty()
                && stage == null
                && delivery.confine(context.fill(load.getCondition()), "falls " + outside(slice));
        long rows = add();
        if (rows == 0 && mustNotEmpty) {
            throw new LoadstoneException(
                    source.files().stream().map(Path::toString).limit(3).collect(Collectors.joining(", "))
                            + " gave no rows to load, and would leave " + table.getName()
                            + " empty. If that can be right, add 'allow empty' to the task.");
        }
        if (!slice.isEmpty() && !confined) {
            checkInside(slice, rows);
        }
        return rows;
    }

    /** The slice was empty, so it now holds exactly the delivered rows that belong in it. */
    private void checkInside(String slice, long rows) {
        long inside = Long.parseLong(
                session.value("select count(*) from " + target + slice).orElseThrow());
        if (inside < rows) {
            throw new LoadstoneException(
                    (rows - inside) + " of the " + rows + " rows for " + table.getName() + " fall " + outside(slice));
        }
    }

    private static String outside(String slice) {
        return "outside the slice that the task replaces," + slice + ". Filter the source by the same condition.";
    }
}
