package org.loadstone.sql.file;

import java.util.List;
import org.loadstone.model.design.TableName;
import org.loadstone.sql.connect.Session;
import org.loadstone.sql.dialect.LiveSchema;
import org.loadstone.sql.dialect.OwnTable;
import org.loadstone.sql.text.Sql;

/**
 * The files that have been appended to each table. It lives beside the tables, so that a file and its entry commit
 * together.
 */
public final class FileLedger {
    private final Session session;
    private final String ledger;
    private final String target;

    /** @param name relative to the location's folder */
    public record Entry(String task, String name, String hash, long bytes, long rows) {}

    public FileLedger(Session session, LiveSchema schema, TableName table) {
        this.session = session;
        this.ledger = schema.nameOf(OwnTable.FILES);
        this.target = schema.literal(table);
    }

    public static boolean exists(LiveSchema schema) {
        return schema.has(OwnTable.FILES);
    }

    public List<Entry> entries() {
        return session
                .rows("select task, name, hash, bytes, row_count from " + ledger + " where target = " + target)
                .stream()
                .map(row -> new Entry(
                        row.get(0), row.get(1), row.get(2), Long.parseLong(row.get(3)), Long.parseLong(row.get(4))))
                .toList();
    }

    public void add(Entry entry) {
        session.executeUnlogged("insert into " + ledger + " values (" + target + ", " + Sql.text(entry.task()) + ", "
                + Sql.text(entry.name()) + ", " + Sql.text(entry.hash()) + ", " + entry.bytes() + ", " + entry.rows()
                + ", current_timestamp)");
    }

    /** For a table that is built anew, and so no longer holds any file's rows. */
    public String clearing() {
        return "delete from " + ledger + " where target = " + target;
    }
}
