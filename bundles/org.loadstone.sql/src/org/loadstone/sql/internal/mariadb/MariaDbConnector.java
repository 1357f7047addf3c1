package org.loadstone.sql.internal.mariadb;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Properties;
import org.loadstone.sql.connect.Session;
import org.loadstone.sql.dialect.BuiltIn;
import org.loadstone.sql.dialect.Endpoint;
import org.loadstone.sql.internal.jdbc.JdbcConnector;
import org.loadstone.sql.text.Sql;
import org.mariadb.jdbc.Driver;

final class MariaDbConnector extends JdbcConnector {
    private static final int UNKNOWN_TIME_ZONE = 1298;

    /** Names and strings are quoted as the standard has it, and a date that was stored is read however wrong it is.
     * Users' {@code ||} keeps the meaning that their server gives it. */
    private static final String SQL_MODE =
            "set session sql_mode = concat('ANSI_QUOTES,NO_BACKSLASH_ESCAPES,STRICT_ALL_TABLES,ALLOW_INVALID_DATES',"
                    + " if(@@sql_mode like '%PIPES_AS_CONCAT%', ',PIPES_AS_CONCAT', ''))";

    /** At these limits the server cuts a result short, with a warning at most. */
    private static final String NO_LIMITS =
            "set session group_concat_max_len = 1073741824, sql_select_limit = 18446744073709551615"
                    + " /*M! , max_recursive_iterations = 4294967295 */";

    static {
        // The driver would print every error that we report ourselves.
        System.setProperty("mariadb.logging.disable", "true");
    }

    MariaDbConnector() {
        super(new Driver());
    }

    @Override
    public Connection connect(Endpoint endpoint, ZoneId zone) throws SQLException {
        Properties options = new Properties();
        options.setProperty("allowLocalInfile", "false");
        options.setProperty("tinyInt1isBit", "false");
        options.setProperty("yearIsDateType", "false");
        Connection connection =
                connect(endpoint, endpoint.url().replaceFirst("^jdbc:mysql:", BuiltIn.MARIADB.prefix()), options);
        try (Statement statement = connection.createStatement()) {
            statement.execute(
                    SQL_MODE + ", time_zone = " + Sql.text(named(zone)) + ", innodb_lock_wait_timeout = 3600");
            statement.execute(NO_LIMITS);
            // The cache would give a subquery's answer for 'a' to 'A' too, though it compares their bytes.
            statement.execute("set session net_write_timeout = 3600 /*M! , optimizer_switch = 'subquery_cache=off' */");
            // At a stricter level, copying rows into an image would lock them against the source's own writers.
            statement.execute("set session transaction isolation level read committed");
        } catch (SQLException e) {
            connection.close();
            throw e.getErrorCode() != UNKNOWN_TIME_ZONE
                    ? e
                    : new SQLException(
                            "the server does not know the plan's time zone, " + zone
                                    + ". Have its time zone tables loaded with mariadb-tzinfo-to-sql, or run the plan in UTC.",
                            e);
        }
        return connection;
    }

    /** A server knows offsets without its time zone tables. */
    private static String named(ZoneId zone) {
        return zone.normalized() instanceof ZoneOffset offset ? offset.getId().replace("Z", "+00:00") : zone.getId();
    }

    @Override
    public void abort(Connection connection, Statement running) throws SQLException {
        connection.unwrap(org.mariadb.jdbc.Connection.class).cancelCurrentQuery();
    }

    @Override
    public String enter(String schema) {
        return "use " + Sql.name(schema);
    }

    @Override
    public void enter(Session session, String schema) {
        session.executeUnlogged(enter(schema));
    }

    @Override
    public List<String> preamble() {
        return List.of(SQL_MODE);
    }

    @Override
    public boolean undoesDefinitions() {
        return false;
    }

    @Override
    public List<String> impatience() {
        return List.of("set session lock_wait_timeout = 1");
    }
}
