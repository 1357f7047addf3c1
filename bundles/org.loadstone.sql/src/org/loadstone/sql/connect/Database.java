package org.loadstone.sql.connect;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.OperationCanceledException;
import org.loadstone.model.Binding;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.ScratchFolder;
import org.loadstone.model.design.Secrets;
import org.loadstone.sql.dialect.Dialect;
import org.loadstone.sql.dialect.Endpoint;
import org.loadstone.sql.dialect.Errors;

/** The sessions that one operation has on one location. */
final class Database {
    private static final long RETRY_MILLIS = 100;
    private static final Duration SMALL_WORK = Duration.ofMillis(250);
    private static final Duration LONGEST_WAIT = Duration.ofHours(1);
    private static final Pattern PROCESS_ID = Pattern.compile("PID (\\d+)");

    private final String location;
    private final Dialect dialect;
    private final Endpoint endpoint;
    private final Logins logins;
    private final Credentials credentials;
    private final Schemas schemas;
    private final ZoneId zone;
    private final IProgressMonitor monitor;
    private final TimeLimits limits;
    private final ScratchFolder scratch;
    private final Optional<KnownResults> knownResults;
    private final Deque<Session> idle = new ConcurrentLinkedDeque<>();
    private final Set<Session> busy = ConcurrentHashMap.newKeySet();
    /** Keeps an embedded database open, and its file ours, while sessions come and go. */
    private Connection hold;

    private volatile Optional<OwnThreads> threads = Optional.empty();

    Database(
            Dialect dialect,
            Endpoint endpoint,
            Logins logins,
            Binding binding,
            ZoneId zone,
            IProgressMonitor monitor,
            TimeLimits limits,
            ScratchFolder scratch) {
        this.limits = limits;
        this.location = Names.key(binding.getLocation());
        this.scratch = scratch;
        this.dialect = dialect;
        this.endpoint = endpoint;
        this.logins = logins;
        credentials = logins.of(binding);
        schemas = new Schemas(binding);
        this.zone = zone;
        this.monitor = monitor;
        knownResults = heldFile().map(any -> new KnownResults());
    }

    String location() {
        return location;
    }

    Dialect dialect() {
        return dialect;
    }

    Endpoint endpoint() {
        return endpoint;
    }

    Schemas schemas() {
        return schemas;
    }

    ZoneId zone() {
        return zone;
    }

    ScratchFolder scratch() {
        return scratch;
    }

    /** Whatever broke one connection has probably broken those, and each would fail another task. */
    void dropIdle() {
        for (Session session = idle.pollFirst(); session != null; session = idle.pollFirst()) {
            session.disconnect();
        }
    }

    Optional<Path> heldFile() {
        return dialect.connector().heldFile(endpoint);
    }

    void checkCancelled() {
        if (monitor.isCanceled()) {
            throw new OperationCanceledException();
        }
        limits.check();
    }

    synchronized void hold() {
        if (hold == null && heldFile().isPresent()) {
            hold = connect();
            threads = Optional.of(new OwnThreads(heldFile().get(), hold, dialect.connector()));
        }
    }

    void restThreads() {
        if (busy.isEmpty()) {
            threads.ifPresent(OwnThreads::rest);
        }
    }

    void wakeThreads() {
        threads.ifPresent(OwnThreads::wake);
    }

    void wakeThreadsForLargeWork() {
        if (busy.stream().anyMatch(session -> session.isUsedLongerThan(SMALL_WORK))) {
            wakeThreads();
        }
    }

    Session acquire() {
        Session session = idle.pollFirst();
        if (session == null) {
            hold();
            session = new Session(this, connect());
        }
        session.usedBy(Thread.currentThread());
        busy.add(session);
        return session;
    }

    void release(Session session, boolean reusable) {
        if (!busy.remove(session)) {
            return;
        }
        if (reusable) {
            idle.addFirst(session);
        } else {
            session.disconnect();
        }
    }

    private Connection connect() {
        Instant deadline = Instant.now().plus(LONGEST_WAIT);
        String announced = null;
        while (true) {
            checkCancelled();
            Optional<String> tried = credentials.next();
            try {
                return dialect.connector().connect(endpoint, zone);
            } catch (SQLException e) {
                List<String> secrets = logins.known();
                String message = Secrets.mask(dialect.errors().message(e), secrets);
                if (credentials.replace(tried, e, message)) {
                    continue;
                }
                if (dialect.errors().classify(e) != Errors.Cause.HELD
                        || Instant.now().isAfter(deadline)) {
                    throw new LoadstoneException(
                            "Cannot connect to location '" + location + "': " + message + credentials.remedy(e),
                            harmless(e, secrets));
                }
                String waiting = "Waiting for " + heldFile().orElseThrow() + ", which " + holder(message) + " is using";
                if (!waiting.equals(announced)) {
                    monitor.subTask(waiting);
                    announced = waiting;
                }
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(RETRY_MILLIS));
            }
        }
    }

    /** The holder's arguments are not shown, since another program's may hold a password. */
    private static String holder(String message) {
        Matcher id = PROCESS_ID.matcher(message);
        if (!id.find()) {
            return "another process";
        }
        Optional<ProcessHandle.Info> process =
                ProcessHandle.of(Long.parseLong(id.group(1))).map(ProcessHandle::info);
        String line = process.flatMap(ProcessHandle.Info::commandLine).orElse("");
        String program = line.contains("org.loadstone.cli")
                ? "a loadstone command"
                : line.contains("loadstone") && line.contains("equinox")
                        ? "the Loadstone workbench"
                        : process.flatMap(ProcessHandle.Info::command).orElse("another program");
        return program + " (process " + id.group(1)
                + process.flatMap(ProcessHandle.Info::user)
                        .map(user -> " of " + user)
                        .orElse("") + ")";
    }

    void abortFor(Thread thread) {
        busy.forEach(session -> session.abortFor(thread));
    }

    void abort() {
        busy.forEach(Session::abort);
    }

    synchronized void close() {
        idle.forEach(Session::disconnect);
        busy.forEach(Session::disconnect);
        threads.ifPresent(OwnThreads::release);
        threads = Optional.empty();
        if (hold != null) {
            new Session(this, hold).disconnect();
        }
    }

    /** Empty for a database that other processes can alter. */
    Optional<KnownResults> knownResults() {
        return knownResults;
    }

    /** Null if a stack trace would show a secret, as a driver that quotes its settings may. */
    private static Throwable harmless(Throwable failure, List<String> secrets) {
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        return Secrets.mask(trace.toString(), secrets).equals(trace.toString()) ? failure : null;
    }
}
