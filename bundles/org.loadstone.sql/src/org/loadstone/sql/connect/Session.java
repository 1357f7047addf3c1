package org.loadstone.sql.connect;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.eclipse.core.runtime.OperationCanceledException;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.ScratchFolder;
import org.loadstone.sql.dialect.Dialect;
import org.loadstone.sql.dialect.Emulation;
import org.loadstone.sql.dialect.Endpoint;
import org.loadstone.sql.dialect.Errors;
import org.loadstone.sql.dialect.ResultColumn;

/**
 * One connection to a location, for one thread at a time. Closing it rolls back and hands it back to its
 * {@link Connections}. Failures are {@link SqlFailure}s or, once the operation is cancelled,
 * {@link OperationCanceledException}s.
 */
public final class Session implements AutoCloseable {
    private static final int FETCH_ROWS = 5000;

    private final Database database;
    private final Connection connection;
    /** Null where the database has transactions of its own. */
    private final Emulation.Transactions emulated;

    private volatile Statement running;
    private Consumer<String> log = sql -> {};
    private volatile boolean reusable = true;
    private Thread user;
    private volatile long usedSince;
    private boolean entered;
    private Rehearsal rehearsal;
    private boolean altering;
    private volatile SQLException lastError;
    private boolean dropped;
    private final Map<String, PreparedStatement> prepared = new HashMap<>();

    public interface Call<T> {
        T on(Connection connection) throws SQLException;
    }

    public interface RowReader {
        void read(ResultSet row) throws SQLException;
    }

    Session(Database database, Connection connection) {
        this.database = database;
        this.connection = connection;
        emulated = database.dialect().emulation().map(found -> found.open(this)).orElse(null);
    }

    /** The {@link Names#key key} of the location's name. */
    public String location() {
        return database.location();
    }

    public Dialect dialect() {
        return database.dialect();
    }

    public Endpoint endpoint() {
        return database.endpoint();
    }

    public ScratchFolder scratch() {
        return database.scratch();
    }

    public Schemas schemas() {
        return database.schemas();
    }

    /** SQL with the configuration's names for the design's schemas. Whatever goes past this class's own methods needs it. */
    public String physical(String sql) {
        return dialect().spell(schemas().toDatabase(sql));
    }

    /** As {@link #physical}, for a query that is to see what the open transaction has written. */
    public String reading(String query) throws SQLException {
        return emulated == null ? physical(query) : emulated.reading(physical(query));
    }

    public Optional<Emulation.Transactions> emulated() {
        return Optional.ofNullable(emulated);
    }

    /** Makes the configuration's schema the default one, and tells whether it could: it may not exist yet. */
    boolean enterSchema() {
        Optional<String> own = schemas().own().filter(any -> !entered);
        if (own.isEmpty()) {
            return true;
        }
        entered = dialect().catalogue().hasSchema(this, own.get());
        if (entered) {
            dialect().connector().enter(this, own.get());
        }
        return entered;
    }

    public ZoneId zone() {
        return database.zone();
    }

    public Connection connection() {
        return connection;
    }

    /** Gets each statement that changes something, until the session is closed. */
    public void logTo(Consumer<String> statements) {
        log = statements;
    }

    public void log(String sql) {
        log.accept(physical(sql));
    }

    /** Shares another session's log. */
    public void logWith(Session other) {
        log = sql -> other.log.accept(sql);
    }

    /** Keeps it from being used again. Users' scripts may leave settings and temporary tables behind. */
    public void discardAfterUse() {
        reusable &= rehearsal != null;
        altering = true;
        // A script may set their number itself.
        database.wakeThreads();
    }

    /** Until it is closed, it only checks its statements, in a transaction that is never committed. */
    public Rehearsal rehearse() {
        begin();
        dialect().connector().impatience().forEach(this::send);
        rehearsal = new Rehearsal(this);
        return rehearsal;
    }

    public Optional<Rehearsal> rehearsal() {
        return Optional.ofNullable(rehearsal);
    }

    public <T> T call(Call<T> call) {
        checkCancelled();
        try {
            return call.on(connection);
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    public RuntimeException failure(SQLException error) {
        checkCancelled();
        // All that a dropped connection says is that it is closed. What broke it tells the user more.
        lastError = dropped && lastError != null ? lastError : error;
        SqlFailure failure = new SqlFailure(dialect().errors(), lastError, location());
        if (failure.kind() == Errors.Cause.LOST) {
            reusable = false;
            database.dropIdle();
        }
        return failure;
    }

    public void checkCancelled() {
        database.checkCancelled();
    }

    /** A statement that cancelling aborts, and that takes its SQL as it is. */
    public Statement statement() throws SQLException {
        Statement statement = connection.createStatement();
        statement.setEscapeProcessing(false);
        statement.setFetchSize(FETCH_ROWS);
        return watch(statement);
    }

    public Statement watch(Statement statement) {
        running = statement;
        return statement;
    }

    /** Runs and logs one statement, and returns how many rows it changed. */
    public long execute(String sql) {
        log(sql);
        return executeUnlogged(sql);
    }

    public long executeUnlogged(String sql) {
        if (rehearsal == null) {
            return send(sql);
        }
        rehearsal.execute(sql);
        return 0;
    }

    /** For a statement of our own that every task sends, which the database then plans only once. */
    public void executeAgain(String sql, Object... values) {

        call(unused -> {
            if (!prepared.containsKey(sql)) {
                prepared.put(sql, connection.prepareStatement(physical(sql)));
            }
            PreparedStatement statement = prepared.get(sql);
            watch(statement);
            for (int i = 0; i < values.length; i++) {
                statement.setObject(i + 1, values[i]);
            }
            return statement.executeUpdate();
        });
    }

    /** @param query reads nothing but tables, so that its columns follow from theirs */
    public List<ResultColumn> describePlain(String query) {
        Supplier<List<ResultColumn>> describe = () -> dialect().types().describePlain(this, query);
        return altering || rehearsal != null
                ? describe.get()
                : database.knownResults()
                        .map(known -> known.of(query, describe))
                        .orElseGet(describe);
    }

    private void tellAlterations() {
        if (altering) {
            KnownResults.altered();
        }
    }

    long send(String sql) {
        if (emulated != null) {
            return call(unused -> emulated.execute(physical(sql)));
        }
        altering |= KnownResults.mayAlter(sql);
        return call(unused -> {
            try (Statement statement = statement()) {
                // Fetched in pieces, a query that is run for its effects would stop after the first.
                statement.setFetchSize(0);
                return statement.execute(physical(sql)) ? 0 : Math.max(0, statement.getLargeUpdateCount());
            } finally {
                tellAlterations();
            }
        });
    }

    public void forEachRow(String query, RowReader reader) {
        if (rehearsal != null) {
            rehearsal.check(query);
            return;
        }
        call(unused -> {
            try (Statement statement = statement()) {
                ResultSet rows = statement.executeQuery(reading(query));
                while (rows.next()) {
                    reader.read(rows);
                }
                return null;
            }
        });
    }

    /** All rows of a small result as text, with null for NULL. */
    public List<List<String>> rows(String query) {
        if (rehearsal != null) {
            return rehearsal.rows(query);
        }
        List<List<String>> rows = new ArrayList<>();
        List<ResultColumn> columns = new ArrayList<>();
        forEachRow(query, row -> {
            if (rows.isEmpty()) {
                columns.addAll(columns(row.getMetaData()));
            }
            rows.add(texts(row, columns));
        });
        return rows;
    }

    /** The first value of a result, unless there is none or it is NULL. */
    public Optional<String> value(String query) {
        return rows(query).stream().findFirst().map(row -> row.get(0));
    }

    public List<ResultColumn> columns(ResultSetMetaData result) throws SQLException {
        List<ResultColumn> columns = new ArrayList<>();
        for (int i = 1; i <= result.getColumnCount(); i++) {
            columns.add(
                    new ResultColumn(result.getColumnLabel(i), dialect().types().of(result, i)));
        }
        return columns;
    }

    /** The current row as text, with null for NULL. */
    public List<String> texts(ResultSet row, List<ResultColumn> columns) throws SQLException {
        List<String> texts = new ArrayList<>(columns.size());
        for (int i = 0; i < columns.size(); i++) {
            texts.add(dialect().types().text(row, i + 1, columns.get(i).type()));
        }
        return texts;
    }

    public void begin() {
        if (emulated != null) {
            emulated.begin();
            return;
        }
        call(unused -> {
            connection.setAutoCommit(false);
            return null;
        });
    }

    public void commit() {
        call(unused -> {
            if (emulated != null) {
                emulated.commit();
                return null;
            }
            connection.commit();
            tellAlterations();
            connection.setAutoCommit(true);
            return null;
        });
    }

    /** Undoes the open transaction, if there is one. A connection that cannot is dropped, which undoes it too. */
    public void rollback() {
        if (emulated != null) {
            emulated.rollback();
            return;
        }
        try {
            if (!connection.getAutoCommit()) {
                connection.rollback();
                connection.setAutoCommit(true);
            }
        } catch (SQLException e) {
            reusable = false;
            dropped = true;
            disconnect();
        }
    }

    @Override
    public void close() {
        rollback();
        log = sql -> {};
        running = null;
        rehearsal = null;
        tellAlterations();
        altering = false;
        usedBy(null);
        database.release(this, reusable);
    }

    synchronized void usedBy(Thread thread) {
        user = thread;
        usedSince = System.nanoTime();
    }

    boolean isUsedLongerThan(Duration time) {
        return System.nanoTime() - usedSince > time.toNanos();
    }

    /** It is not used again, since the abort may arrive late, and would then hit another task's statement. */
    synchronized void abortFor(Thread thread) {
        if (user == thread) {
            reusable = false;
            abort();
        }
    }

    void abort() {
        try {
            dialect().connector().abort(connection, running);
        } catch (SQLException ignored) {
            // The statement has ended by itself, or the next call will reach it.
        }
    }

    void disconnect() {
        try {
            connection.close();
        } catch (SQLException ignored) {
            // What was committed stays so, and the database undoes the rest.
        }
    }
}
