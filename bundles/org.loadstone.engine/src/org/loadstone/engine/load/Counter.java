package org.loadstone.engine.load;

import java.util.Optional;
import org.loadstone.sql.connect.Session;
import org.loadstone.sql.text.Sql;

/**
 * The last number given out for a surrogate or a sequence. It is a row beside the targets and not a database sequence,
 * so that it rolls back with the task, and so that concurrent loads of one dimension take turns.
 */
final class Counter {
    private final Session session;
    private final String table;
    private final String name;
    private final boolean exists;

    Counter(TaskContext context, String name) {
        this.session = context.target();
        this.table = context.schema().own(OwnTable.COUNTERS.tableName());
        this.name = Sql.text(name);
        this.exists = context.schema().hasOwn(OwnTable.COUNTERS.tableName());
    }

    /** Locks it until the task ends. Empty if it has never been used. */
    Optional<Long> last() {
        if (!exists) {
            return Optional.empty();
        }
        session.executeUnlogged("insert into " + table + " values (" + name + ", null) on conflict do nothing");
        session.executeUnlogged("update " + table + " set last_number = last_number where name = " + name);
        return session.value("select last_number from " + table + " where name = " + name)
                .map(Long::valueOf);
    }

    void advanceTo(long number) {
        if (exists) {
            session.executeUnlogged("update " + table + " set last_number = " + number + " where name = " + name);
        }
    }
}
