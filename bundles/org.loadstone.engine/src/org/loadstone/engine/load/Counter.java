package org.loadstone.engine.load;

import java.util.Optional;
import org.loadstone.model.design.TableName;
import org.loadstone.sql.connect.Session;
import org.loadstone.sql.dialect.OwnTable;
import org.loadstone.sql.text.Sql;

/**
 * The last number given out for a table's surrogates or by a sequence. It is a row beside the targets and not a database
 * sequence, so that it rolls back with the task, and so that concurrent loads of one dimension take turns.
 */
final class Counter {
    private final Session session;
    private final String table;
    private final String values;
    private final boolean exists;

    Counter(TaskContext context, TableName target, String name) {
        session = context.target();
        table = context.schema().nameOf(OwnTable.COUNTERS);
        values = context.schema().literal(target) + ", " + Sql.text(name);
        exists = context.schema().has(OwnTable.COUNTERS);
    }

    /** Locks it until the task ends. Empty if it has never been used. */
    Optional<Long> last() {
        if (!exists) {
            return Optional.empty();
        }
        session.executeUnlogged("insert into " + table + " values (" + values + ", null) on conflict do nothing");
        set("last_number");
        return session.value("select last_number from " + table + " where (target, name) = (" + values + ")")
                .map(Long::valueOf);
    }

    void advanceTo(long number) {
        if (exists) {
            set(Long.toString(number));
        }
    }

    private void set(String number) {
        session.executeUnlogged(
                "update " + table + " set last_number = " + number + " where (target, name) = (" + values + ")");
    }
}
