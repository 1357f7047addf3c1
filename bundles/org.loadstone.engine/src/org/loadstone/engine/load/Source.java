package org.loadstone.engine.load;

import java.util.List;
import org.loadstone.sql.connect.Session;
import org.loadstone.sql.rows.RowSet;

/** The rows that a task loads. */
interface Source extends AutoCloseable {
    /** As in "… delivers". */
    String label();

    /** Where a {@link #parts part} is evaluated: the target's own session if it can be. */
    Session session();

    /** Loaded one after another, in one transaction. */
    List<RowSet> parts();

    /** Called before the commit, with each part's number of rows. */
    default void loaded(List<Long> rows) {}

    @Override
    void close();
}
