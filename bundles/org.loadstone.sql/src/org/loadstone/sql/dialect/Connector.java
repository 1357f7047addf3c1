package org.loadstone.sql.dialect;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.loadstone.sql.connect.Session;

/** How a kind of database is reached. */
public interface Connector {

    /** How many tasks use it at once where the configuration does not say. */
    default int defaultParallel() {
        return 4;
    }

    /** Whether the URL names a database that is gone once its last connection closes. */
    default boolean isTransient(String url) {
        return false;
    }

    /** The file that a connection holds to itself, if it does. */
    default Optional<Path> heldFile(Endpoint endpoint) {
        return Optional.empty();
    }

    /** Has the database in a {@link #heldFile} work on its own threads too, or only on those that send it statements. */
    default void useOwnThreads(Connection connection, boolean used) throws SQLException {}

    /** A connection in the given zone, whatever the machine's zone and locale. */
    Connection connect(Endpoint endpoint, ZoneId zone) throws SQLException;

    /** Aborts what a connection is running. Called from another thread. */
    void abort(Connection connection, Statement running) throws SQLException;

    /** The statement after which names without a schema mean those of the given one. */
    String enter(String schema);

    default void enter(Session session, String schema) {
        session.executeUnlogged(enter(schema));
    }

    /** The statements that a saved script starts with, so that it means the same to the database's own client. */
    default List<String> preamble() {
        return List.of();
    }

    /** Whether a rollback takes back the making and dropping of tables. */
    default boolean undoesDefinitions() {
        return true;
    }

    /** Has the database check a query or a change of rows against its catalogue, without running it. */
    void check(Session session, String sql) throws SQLException;

    /** The statements after which the open transaction gives up where it would wait for a lock. */
    List<String> impatience();
}
