package org.loadstone.sql.connect;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import org.loadstone.sql.dialect.Connector;

/**
 * An embedded database's own threads. They take over the steps of even the smallest statement while its sender spins,
 * which costs a run of small tasks a seventh of its time. So they may rest until there is other work.
 */
final class OwnThreads {
    /** How many operations of this process hold each file, and so share its threads. */
    private static final Map<Path, Integer> HOLDERS = new HashMap<>();

    private final Path file;
    private final Connection hold;
    private final Connector connector;
    private volatile boolean resting;

    OwnThreads(Path file, Connection hold, Connector connector) {
        this.file = file;
        this.hold = hold;
        this.connector = connector;
        synchronized (HOLDERS) {
            HOLDERS.merge(file, 1, Integer::sum);
            // Another operation may have let them rest.
            use(true);
        }
    }

    /** Only while this operation runs no statement, since stopping a thread waits for its work. */
    void rest() {
        synchronized (HOLDERS) {
            resting = HOLDERS.get(file) == 1 && use(false);
        }
    }

    void wake() {
        if (resting) {
            synchronized (HOLDERS) {
                resting = resting && !use(true);
            }
        }
    }

    private boolean use(boolean used) {
        try {
            connector.useOwnThreads(hold, used);
            return true;
        } catch (SQLException ignored) {
            // Statements give the same results either way.
            return false;
        }
    }

    /** Before the hold is closed. */
    void release() {
        synchronized (HOLDERS) {
            resting = false;
            HOLDERS.computeIfPresent(file, (any, count) -> count == 1 ? null : count - 1);
        }
    }
}
