package org.loadstone.engine.data;

import java.util.List;
import java.util.Optional;
import org.eclipse.core.runtime.IProgressMonitor;
import org.loadstone.model.Column;
import org.loadstone.model.DesignObject;
import org.loadstone.model.Table;
import org.loadstone.model.design.Design;
import org.loadstone.model.design.Kind;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.TableName;
import org.loadstone.model.design.Tables;
import org.loadstone.sql.connect.Connections;
import org.loadstone.sql.connect.Session;
import org.loadstone.sql.connect.SqlFailure;
import org.loadstone.sql.dialect.LiveSchema;
import org.loadstone.sql.dialect.LiveTable;
import org.loadstone.sql.file.FileTables;
import org.loadstone.sql.file.SourceFiles;
import org.loadstone.sql.text.Sql;
import org.loadstone.workspace.Workspace;

/** Reads one page of a table, a view or a file. It holds the database only while it does. */
public final class ReadPage {
    private final Workspace workspace;

    /** @param hasMore whether there is a row after this page */
    public record Page(ResultTable content, long offset, boolean hasMore) {}

    public ReadPage(Workspace workspace) {
        this.workspace = workspace;
    }

    /**
     * Rows come in the order of the table's key or, without one, as they are stored.
     *
     * @param configuration null for the active one
     */
    public Page read(String configuration, ObjectRef ref, long offset, int size, IProgressMonitor monitor) {
        Design design = workspace.design();
        Optional<Table> rejects = design.scope(ref.container()).stream()
                .flatMap(scope -> scope.rejectTables().stream())
                .filter(table -> ref.kind() == Kind.TABLE && Names.same(table.getName(), ref.name()))
                .findFirst();
        if (!(rejects.map(DesignObject.class::cast)
                        .orElseGet(() -> design.require(ref).document().object())
                instanceof Table table)) {
            throw new LoadstoneException(ref + " has no rows. Name a table.");
        }
        String location = TableName.of(table).location();
        try (Connections connections =
                        workspace.connect(workspace.configuration(design, configuration), Connections.UTC, monitor);
                Session session = connections.session(location);
                FileTables files = new FileTables(session)) {
            String all = table.getFile() == null
                    ? stored(table, session)
                    : files.select(table, SourceFiles.of(table, connections.folder(location)));
            try {
                return page(session, all, offset, size);
            } catch (SqlFailure e) {
                throw files.explain(e);
            }
        }
    }

    static Page page(Session session, String query, long offset, int size) {
        List<List<String>> rows = session.rows(query + " limit " + (size + 1) + " offset " + offset);
        ResultTable content = new ResultTable(
                session.dialect().types().describe(session, query), rows.subList(0, Math.min(size, rows.size())));
        return new Page(content, offset, rows.size() > size);
    }

    private static String stored(Table table, Session session) {
        LiveTable live = LiveSchema.read(session)
                .table(TableName.of(table))
                .orElseThrow(() -> new LoadstoneException(table.getName() + " does not exist in the database. "
                        + (table.isExternal() ? "Check its name and its connection." : "Deploy it first.")));
        List<Column> key = Tables.primaryKey(table).stream()
                .filter(column -> live.column(column).isPresent())
                .toList();
        return "select * from " + Sql.name(TableName.of(table)) + (key.isEmpty() ? "" : " order by " + Sql.names(key));
    }
}
