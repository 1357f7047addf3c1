package org.loadstone.sql.dialect;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.util.Optional;

/** How a kind of database is reached. */
public interface Connector {
    /** What its JDBC URLs start with. */
    String urlPrefix();

    /** How many tasks use it at once where the configuration does not say. */
    int defaultParallel();

    /** Whether the URL names a database that is gone once its last connection closes. */
    boolean isTransient(String url);

    /** The file that a connection holds to itself, if it does. */
    Optional<Path> heldFile(Endpoint endpoint);

    /** A connection in the given zone, whatever the machine's zone and locale. */
    Connection connect(Endpoint endpoint, ZoneId zone) throws SQLException;

    /** Aborts what a connection is running. Called from another thread. */
    void abort(Connection connection, Statement running) throws SQLException;
}
