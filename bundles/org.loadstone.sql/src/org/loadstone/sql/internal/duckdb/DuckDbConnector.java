package org.loadstone.sql.internal.duckdb;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import org.duckdb.DuckDBDriver;
import org.loadstone.sql.connect.Session;
import org.loadstone.sql.dialect.BuiltIn;
import org.loadstone.sql.dialect.Connector;
import org.loadstone.sql.dialect.Endpoint;
import org.loadstone.sql.text.Sql;

public final class DuckDbConnector implements Connector {
    /** With one thread, and others that read ahead for it, a broken CSV file may hang DuckDB. */
    public static final String ALONE_IF_SINGLE =
            "set async_threads = if(current_setting('threads') = 1, 0, current_setting('async_threads'))";

    private static final String PREFIX = BuiltIn.DUCKDB.prefix();
    private static final int MOST_TASKS = 8;
    private static final int CORES = Runtime.getRuntime().availableProcessors();

    /** A process's first database takes five times as long to open as its second. */
    public static void preload() {
        try {
            new DuckDbConnector()
                    .connect(new Endpoint(PREFIX, Path.of(""), null, () -> null), ZoneId.of("UTC"))
                    .close();
        } catch (SQLException | LinkageError ignored) {
            // Connecting says what is wrong.
        }
    }

    @Override
    public int defaultParallel() {
        // One more than the cores, since a commit waits for the disk.
        return Math.min(MOST_TASKS, CORES + 1);
    }

    @Override
    public boolean isTransient(String url) {
        return path(url).isEmpty() || path(url).matches(":?memory:.*");
    }

    @Override
    public Optional<Path> heldFile(Endpoint endpoint) {
        return isTransient(endpoint.url())
                ? Optional.empty()
                : Optional.of(endpoint.base().resolve(path(endpoint.url())).normalize());
    }

    private static String path(String url) {
        return url.substring(PREFIX.length()).split(";", 2)[0];
    }

    @Override
    public Connection connect(Endpoint endpoint, ZoneId zone) throws SQLException {
        Properties options = new Properties();
        options.setProperty("autoinstall_known_extensions", "false");
        Optional<Path> file = heldFile(endpoint);
        int settings = endpoint.url().indexOf(';');
        String url = file.map(path ->
                        PREFIX + path + (settings < 0 ? "" : endpoint.url().substring(settings)))
                .orElse(endpoint.url());
        Connection connection = new DuckDBDriver().connect(url, options);
        try (Statement statement = connection.createStatement()) {
            statement.execute(
                    "set TimeZone = " + Sql.text(zone.getId()) + "; set Calendar = 'gregorian'; set file_search_path = "
                            + Sql.text(endpoint.base().toString()) + "; " + ALONE_IF_SINGLE);
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
        return connection;
    }

    @Override
    public void useOwnThreads(Connection connection, boolean used) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(used ? "reset external_threads" : "set external_threads = current_setting('threads')");
        }
    }

    @Override
    public void abort(Connection connection, Statement running) throws SQLException {
        if (running != null) {
            running.cancel();
        }
    }

    @Override
    public String enter(String schema) {
        return "set search_path = " + Sql.text(Sql.name(schema));
    }

    @Override
    public void check(Session session, String sql) throws SQLException {
        session.connection().prepareStatement(sql).close();
    }

    @Override
    public List<String> impatience() {
        return List.of();
    }
}
