package org.loadstone.engine.load;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.loadstone.model.Column;
import org.loadstone.model.Load;
import org.loadstone.model.LoadType;
import org.loadstone.model.Table;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.TableName;
import org.loadstone.model.design.Tables;
import org.loadstone.plan.TaskTables;
import org.loadstone.sql.connect.Session;
import org.loadstone.sql.connect.SqlFailure;
import org.loadstone.sql.dialect.LiveSchema;
import org.loadstone.sql.dialect.LiveTable;
import org.loadstone.sql.file.FileLedger;
import org.loadstone.sql.rows.Misfits;
import org.loadstone.sql.text.Sql;

/** Brings a source's rows into a table in the way that its load type says. */
public final class Loader {
    private static final String STAGE = LiveSchema.OWN_PREFIX + "stage";
    private static final long WORTH_ANALYZING = 10_000;

    private final TaskContext context;
    private final Session session;
    private final Load load;
    private final Table table;
    private final String target;

    public Loader(TaskContext context) {
        this.context = context;
        this.session = context.target();
        this.load = context.task().getLoad();
        this.table = context.table(load.getTable());
        this.target = Sql.name(TableName.of(table));
    }

    /** Returns how many rows the source delivered. */
    public long load() {
        boolean fromFiles = context.connections().isFolder(TaskTables.sourceLocation(context.task()));
        try (Source source = fromFiles ? new FileSource(context, table) : new DatabaseSource(context, table)) {
            Delivery delivery = new Delivery(
                    context, source, table, load.getType() == LoadType.MERGE ? Tables.loadKey(load, table) : List.of());
            try {
                return switch (load.getType()) {
                    case APPEND -> delivery.intoTable();
                    case REPLACE -> replace(delivery, source);
                    case MERGE -> merge(delivery);
                };
            } catch (SqlFailure e) {
                throw delivery.explain(e);
            }
        }
    }

    private long replace(Delivery delivery, Source source) {
        String slice = load.getCondition() == null ? "" : " where " + Sql.enclosed(context.fill(load.getCondition()));
        boolean mustNotEmpty = source instanceof FileSource
                && !context.task().isAllowEmpty()
                && session.value("select 1 from " + target + slice + " limit 1").isPresent();
        boolean staged = mayReadTarget(source);
        long rows = staged ? delivery.intoTemporary(STAGE) : 0;
        session.execute(slice.isEmpty() ? session.dialect().syntax().clear(target) : "delete from " + target + slice);
        if (staged) {
            String columns = Sql.names(delivery.columns());
            session.execute("insert into " + target + " (" + columns + ") select " + columns + " from " + STAGE);
            session.execute("drop table " + STAGE);
        } else {
            rows = delivery.intoTable();
        }
        if (rows == 0 && mustNotEmpty) {
            throw new LoadstoneException(((FileSource) source)
                            .paths().stream().map(Path::toString).limit(3).collect(Collectors.joining(", "))
                    + " gave no rows, and would leave " + table.getName()
                    + " empty. If that can be right, add 'allow empty' to the task.");
        }
        if (!slice.isEmpty()) {
            checkInside(slice, rows);
        } else if (FileLedger.exists(context.schema())) {
            session.executeUnlogged(new FileLedger(session, context.schema(), TableName.of(table)).clearing());
        }
        return rows;
    }

    /** Whether clearing the target first could change what the source delivers, or block it. */
    private boolean mayReadTarget(Source source) {
        if (source instanceof FileSource) {
            return false;
        }
        if (source.session() != session) {
            return source.session().endpoint().url().equals(session.endpoint().url())
                    && source.session().dialect().bulk().hasNativeFormat();
        }
        TaskTables tables = context.member().tables();
        TableName written = context.schema().normal(TableName.of(table));
        for (TableName read : tables.reads()) {
            boolean opaque = context.schema().table(read).map(LiveTable::view).orElse(true);
            if (opaque || context.schema().normal(read).equals(written)) {
                return true;
            }
        }
        return tables.readsUnknown();
    }

    /** The slice was empty, so it now holds exactly the delivered rows that belong in it. */
    private void checkInside(String slice, long rows) {
        long inside = Long.parseLong(
                session.value("select count(*) from " + target + slice).orElseThrow());
        if (inside < rows) {
            throw new LoadstoneException((rows - inside) + " of the " + rows + " rows for " + table.getName()
                    + " fall outside the slice that the task replaces," + slice
                    + ". Filter the source by the same condition.");
        }
    }

    private long merge(Delivery delivery) {
        long rows = delivery.intoTemporary(STAGE);
        List<Column> key = Tables.loadKey(load, table);
        String keyNames = Sql.names(key);
        session.rows("select " + keyNames + " from " + STAGE + " group by " + keyNames
                        + " having count(*) > 1 order by " + keyNames + " limit 1")
                .forEach(values -> {
                    throw new LoadstoneException("The source has more than one row with the key "
                            + Misfits.pairs(
                                    key.stream()
                                            .map(column -> Names.bare(column.getName()))
                                            .toList(),
                                    values) + ", so it is not clear which belongs in " + table.getName()
                            + ". Deliver one row a key.");
                });
        if (rows > WORTH_ANALYZING) {
            session.dialect().syntax().afterFilling(STAGE).forEach(session::execute);
        }
        List<Column> others = delivery.columns().stream()
                .filter(column -> !key.contains(column))
                .toList();
        String update = others.isEmpty()
                ? ""
                : "\nwhen matched and (" + ColumnLists.differ(others, "t", "s") + ") then update set "
                        + ColumnLists.assign(others, "s");
        session.execute("merge into " + target + " as t using " + STAGE + " as s on " + ColumnLists.equal(key, "t", "s")
                + update + "\nwhen not matched then insert (" + Sql.names(delivery.columns()) + ") values ("
                + ColumnLists.of(delivery.columns(), "s") + ")");
        session.execute("drop table " + STAGE);
        return rows;
    }
}
