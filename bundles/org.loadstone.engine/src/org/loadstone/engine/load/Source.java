package org.loadstone.engine.load;

import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.loadstone.model.Table;
import org.loadstone.sql.connect.Session;
import org.loadstone.sql.rows.RowSet;

/** The rows that a load takes. */
interface Source extends AutoCloseable {
    /** As in "… delivers". */
    String label();

    /** Where a {@link #parts part} is evaluated: the target's own session if it can be. */
    Session session();

    /** Loaded one after another, in one transaction. */
    List<RowSet> parts();

    /** Whether clearing the table first could change what it delivers, or block it. */
    boolean mayRead(Table table);

    /** Called before {@link #parts}: it may leave out the rows for which a condition on its columns does not hold. */
    default void mayNarrow(String condition) {}

    /** Whether {@link #loaded} needs each part's own number of rows, so that no two may be read together. */
    default boolean countsParts() {
        return false;
    }

    /** Called before the commit, with each statement's number of rows. */
    default void loaded(List<Long> rows) {}

    /** The files that are to blame if it delivers no rows. */
    default Collection<Path> files() {
        return List.of();
    }

    /** Reads its parts once more, after the task's transaction was rolled back. */
    Optional<String> examine(Function<Session, Optional<String>> examination);

    @Override
    void close();
}
