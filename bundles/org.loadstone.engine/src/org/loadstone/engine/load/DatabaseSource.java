package org.loadstone.engine.load;

import java.util.List;
import org.loadstone.model.Column;
import org.loadstone.model.Copy;
import org.loadstone.model.Query;
import org.loadstone.model.Table;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.TableName;
import org.loadstone.model.design.Tables;
import org.loadstone.plan.TaskTables;
import org.loadstone.sql.connect.Session;
import org.loadstone.sql.rows.RowSet;
import org.loadstone.sql.text.Sql;
import org.loadstone.sql.text.SqlStatement;

/** A table or a query in a database. */
final class DatabaseSource implements Source {
    private final Session session;
    private final boolean borrowed;
    private final String label;
    private final String query;
    private final List<String> key;

    DatabaseSource(TaskContext context, Table target) {
        if (context.task().getWork() instanceof Copy copy) {
            Table table = context.table(copy.getTable());
            if (table.getFile() != null) {
                context.connections().folder(TableName.of(table).location());
            }
            List<Column> shared = Tables.columns(table).stream()
                    .filter(column -> column.isKey()
                            || Tables.column(target, column.getName()).isPresent())
                    .toList();
            label = table.getName();
            query = "select " + (shared.isEmpty() ? "*" : Sql.names(shared)) + " from " + Sql.name(TableName.of(table));
            key = names(Tables.key(table).isEmpty() ? Tables.key(target) : Tables.key(table));
        } else {
            label = "the query";
            query = SqlStatement.single(context.fill(((Query) context.task().getWork()).getSql()));
            key = names(Tables.key(target));
        }
        String location = TaskTables.sourceLocation(context.task());
        borrowed = location.equals(context.target().location());
        session = borrowed ? context.target() : context.connections().session(location);
        if (!borrowed) {
            session.logTo(context.target()::log);
        }
    }

    private static List<String> names(List<Column> columns) {
        return columns.stream().map(column -> Names.folded(column.getName())).toList();
    }

    @Override
    public String label() {
        return label;
    }

    @Override
    public Session session() {
        return session;
    }

    @Override
    public List<RowSet> parts() {
        return List.of(RowSet.ofQuery(session, query, label, key, List.of()));
    }

    @Override
    public void close() {
        if (!borrowed) {
            session.close();
        }
    }
}
