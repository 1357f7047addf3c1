package org.loadstone.repository;

import java.nio.ByteBuffer;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.UUID;
import org.loadstone.model.design.LoadstoneException;
import org.postgresql.Driver;

/** A repository in a schema of its own on a PostgreSQL server. */
final class PostgresBackend implements Backend {
    /** PostgreSQL's text cannot hold NUL, which a program's output may. A noncharacter escapes it. */
    private static final String ESCAPE = "\uFDD0";

    // The server's own defaults must not decide what a transaction sees, nor how long a vanished machine keeps its
    // locks.
    private static final String SESSION =
            "set default_transaction_isolation = 'read committed'; set statement_timeout = 0;"
                    + " set idle_session_timeout = 0; set idle_in_transaction_session_timeout = '10min';"
                    + " set tcp_keepalives_idle = 30; set tcp_keepalives_interval = 10; set tcp_keepalives_count = 3;"
                    + " set tcp_user_timeout = '60s'; set jit = off; set lock_timeout = '" + PATIENCE_SECONDS + "s'";

    private final Server server;
    private final long writeKey;

    PostgresBackend(Server server) {
        this.server = server;
        this.writeKey = key("");
    }

    /** An advisory lock's number. These are per database, and one database may hold several repositories. */
    long key(String name) {
        return ByteBuffer.wrap(Contents.digest(server.schema() + "\n" + name)).getLong() >>> 1;
    }

    @Override
    public String label() {
        return server.label();
    }

    @Override
    public Connection connect() throws SQLException {
        Properties options = new Properties();
        options.setProperty("tcpKeepAlive", "true");
        options.setProperty("assumeMinServerVersion", "10");
        options.setProperty("reWriteBatchedInserts", "true");
        options.setProperty("loginTimeout", "15");
        options.setProperty("socketTimeout", String.valueOf(PATIENCE_SECONDS + 30));
        options.setProperty("ApplicationName", "Loadstone repository");
        Optional.ofNullable(server.user()).ifPresent(user -> options.setProperty("user", user));
        Optional.ofNullable(server.password().get()).ifPresent(password -> options.setProperty("password", password));
        Connection connection = new Driver().connect(server.url(), options);
        try {
            Queries.execute(connection, SESSION + "; set search_path = " + Queries.name(server.schema()));
            return connection;
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    @Override
    public String user(Connection connection) throws SQLException {
        return Queries.texts(connection, "select session_user").get(0);
    }

    @Override
    public List<String> tables(Connection connection) throws SQLException {
        if (Queries.holds(
                connection,
                "select not has_schema_privilege(oid, 'usage') from pg_namespace where nspname = ?",
                server.schema())) {
            throw new LoadstoneException("The login " + user(connection) + " may not use the repository " + label()
                    + ". Ask its administrator for access.");
        }
        return Queries.texts(
                connection,
                "select relname from pg_class c join pg_namespace n on n.oid = relnamespace where nspname = ? and relkind = 'r' order by c.oid",
                server.schema());
    }

    @Override
    public void prepare(Connection connection) throws SQLException {
        if (!Queries.holds(connection, "select current_setting('server_encoding') = 'UTF8'")) {
            throw new LoadstoneException(
                    "The database of " + label() + " cannot hold all text. Use one with the encoding UTF8.");
        }
        // Even "if not exists" needs the right to create schemas, which the owner of one may lack.
        if (Queries.holds(connection, "select current_schema() is null")) {
            if (!Queries.holds(connection, "select has_database_privilege(current_database(), 'create')")) {
                throw new LoadstoneException(
                        "There is no repository in " + label() + ", and the login " + user(connection)
                                + " may not create its schema. Check the schema's name, or ask the database's administrator to create it for you.");
            }
            Queries.execute(connection, "create schema " + Queries.name(server.schema()));
        }
    }

    @Override
    public void lockForWriting(Connection connection) throws SQLException {
        Queries.execute(connection, "select pg_advisory_xact_lock(?)", writeKey);
    }

    @Override
    public void beginSnapshot(Connection connection) throws SQLException {
        connection.setAutoCommit(false);
        Queries.execute(connection, "set transaction isolation level repeatable read, read only");
    }

    @Override
    public boolean isLost(Connection connection) {
        try {
            return !connection.isValid(5);
        } catch (SQLException e) {
            return true;
        }
    }

    /** Text sorts by its bytes, as in SQLite, whatever the database's locale. */
    @Override
    public String script(String portable) {
        return portable.replaceAll("(?m)^( +\\S+) text\\b", "$1 text collate \"C\"")
                .replaceAll("(?m)^( +\\S+) blob\\b", "$1 bytea");
    }

    @Override
    public String encode(String text) {
        return text.replace(ESCAPE, ESCAPE + "1").replace("\0", ESCAPE + "0");
    }

    @Override
    public String decode(String stored) {
        return stored.replace(ESCAPE + "0", "\0").replace(ESCAPE + "1", ESCAPE);
    }

    @Override
    public String explain(Throwable failure) {
        if (!(failure instanceof SQLException sql)) {
            return failure.getMessage();
        }
        // A batch's own message quotes the rows.
        SQLException first =
                sql instanceof BatchUpdateException ? Objects.requireNonNullElse(sql.getNextException(), sql) : sql;
        String cause = first.getMessage()
                .lines()
                .findFirst()
                .orElse("")
                .replaceFirst("^(ERROR|FATAL|PANIC): ", "")
                .replaceFirst("\\.?$", ".");
        return switch (Objects.requireNonNullElse(first.getSQLState(), "")) {
            case "55P03" -> "someone else has been writing to it for " + PATIENCE_SECONDS + " seconds. Try again.";
            case "42501" -> cause + " Ask its administrator for the right.";
            case "28P01", "28000", "08004" ->
                cause + " Check the user, and the variable or file that holds the password.";
            case "53100" -> cause + " The server's disk is full. Make room, and try again.";
            case "08003", "08006" -> "the connection broke. " + cause;
            case "3D000" -> cause + " Create the database first, or correct the URL.";
            default ->
                cause.startsWith("could not write init file")
                        ? cause + " Most likely the server's disk is full."
                        : cause;
        };
    }

    @Override
    public Locks locks(Store store) {
        return new AdvisoryLocks(store, this, UUID.randomUUID().toString());
    }

    @Override
    public Logins logins() {
        return new PostgresLogins(server.schema());
    }
}
