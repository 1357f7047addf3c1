package org.loadstone.sql.connect;

import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.OperationCanceledException;
import org.loadstone.model.Binding;
import org.loadstone.model.Configuration;
import org.loadstone.model.LodeFactory;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.ScratchFolder;
import org.loadstone.model.design.TableName;
import org.loadstone.sql.dialect.BuiltIn;
import org.loadstone.sql.dialect.Dialect;
import org.loadstone.sql.dialect.Dialects;
import org.loadstone.sql.dialect.Endpoint;
import org.loadstone.sql.text.Sql;

/**
 * The databases and folders of one configuration, for the length of one operation. Cancelling the monitor aborts the
 * running statements. A wait for another process is reported as the monitor's sub-task.
 */
public final class Connections implements AutoCloseable {
    public static final ZoneId UTC = ZoneId.of("UTC");

    private static final long WATCH_MILLIS = 50;
    private static final int FILE_READERS = 8;
    private static final int MANY_TASKS = 100;

    private final Path base;
    private final Configuration configuration;
    private final ZoneId zone;
    private final IProgressMonitor monitor;
    private final Map<String, Database> databases;
    private final TimeLimits limits;
    private final ScratchFolder scratch;
    private final Timer watcher;
    private final Logins logins;
    private final Map<String, String> standIns = new HashMap<>();
    private boolean redirected;
    private Consumer<Session> preparation = session -> {};

    /** @param base the folder that relative paths start at */
    public Connections(Path base, Configuration configuration, ZoneId zone, IProgressMonitor monitor) {
        this(base, configuration, zone, Keyring.NONE, monitor);
    }

    public Connections(Path base, Configuration configuration, ZoneId zone, Keyring keyring, IProgressMonitor monitor) {
        logins = new Logins(configuration, base, keyring, monitor);
        this.base = base;
        this.configuration = configuration;
        this.zone = zone;
        this.monitor = monitor;
        databases = new ConcurrentHashMap<>();
        watcher = new Timer("Loadstone cancellation", true);
        limits = new TimeLimits();
        scratch = new ScratchFolder();

        // It aborts again and again, since a statement may start just after an abort.
        watcher.schedule(
                new TimerTask() {
                    @Override
                    public void run() {
                        if (monitor.isCanceled()) {
                            databases.values().forEach(Database::abort);
                        }
                        limits.forEachOverdue(
                                thread -> databases.values().forEach(database -> database.abortFor(thread)));
                        databases.values().forEach(Database::wakeThreadsForLargeWork);
                    }
                },
                WATCH_MILLIS,
                WATCH_MILLIS);
    }

    private Connections(Connections shared) {
        base = shared.base;
        logins = shared.logins;
        configuration = shared.configuration;
        zone = shared.zone;
        monitor = shared.monitor;
        databases = shared.databases;
        limits = shared.limits;
        scratch = shared.scratch;
        watcher = shared.watcher;
        standIns.putAll(shared.standIns);
        redirected = shared.redirected;
        preparation = shared.preparation;
    }

    /** Lets another location answer for one that the configuration does not connect. Both are keys. */
    public void standIn(String location, String physical) {
        if (configuration.getBindings().stream().noneMatch(binding -> Names.same(binding.getLocation(), location))) {
            standIns.putIfAbsent(location, physical);
        }
    }

    /** The same connections, with one location's work going to another. It is not to be closed. */
    public Connections reading(String location, String physical) {
        Connections view = new Connections(this);
        view.standIns.put(location, physical);
        view.redirected = true;
        return view;
    }

    /** The same connections, whose sessions are each handed to the given work first. It is not to be closed. */
    public Connections preparing(Consumer<Session> work) {
        Connections view = new Connections(this);
        view.preparation = work;
        return view;
    }

    /** Whether it came from {@link #reading}. */
    public boolean isRedirected() {
        return redirected;
    }

    private String physical(String location) {
        return standIns.getOrDefault(Names.key(location), Names.key(location));
    }

    /** The folder that relative paths start at. */
    public Path workspace() {
        return base;
    }

    /** For work that goes on outside any session. */
    public void checkCancelled() {
        if (monitor.isCanceled()) {
            throw new OperationCanceledException();
        }
        limits.check();
    }

    public Binding binding(String named) {
        String location = physical(named);
        for (Binding binding : configuration.getBindings()) {
            if (Names.same(binding.getLocation(), location)) {
                return binding;
            }
        }
        throw new LoadstoneException("Configuration '" + configuration.getName() + "' does not connect location '"
                + location + "'. Add the line: connect " + location + " \"a JDBC URL or a folder\".");
    }

    public boolean isFolder(String location) {
        return !Dialects.isDatabase(binding(location).getAddress());
    }

    public Path folder(String location) {
        if (!isFolder(location)) {
            throw notAFolder(location);
        }
        return base.resolve(binding(location).getAddress()).normalize();
    }

    public LoadstoneException notAFolder(String location) {
        return new LoadstoneException("Location '" + location + "' is a database in configuration '"
                + configuration.getName() + "', so it has no files. Connect it to a folder.");
    }

    /** How many tasks may use the location at once. */
    public int parallel(String location) {
        Integer limit = binding(location).getParallel();
        if (limit != null) {
            return limit;
        }
        return isFolder(location) ? FILE_READERS : dialect(location).connector().defaultParallel();
    }

    public Dialect dialect(String location) {
        return database(location).dialect();
    }

    /** For a folder, a session on an empty database that can read files. */
    public Session session(String location) {
        Session session = database(location).acquire();
        if (!session.enterSchema()) {
            session.close();
            throw new MissingSchema("Location '" + location + "' has no schema '"
                    + session.schemas().own().orElseThrow() + "' that its user may use.");
        }
        try {
            preparation.accept(session);
        } catch (LoadstoneException e) {
            session.close();
            throw e;
        }
        return session;
    }

    /** As {@link #session}, though the location's schema may be missing. Names without a schema then mean another's. */
    public Session sessionForDeploying(String location) {
        Session session = database(location).acquire();
        session.enterSchema();
        return session;
    }

    /** A table of a connected location, under the name that its database knows. */
    public TableName physical(TableName table) {
        return new Schemas(binding(table.location())).physical(table);
    }

    /**
     * Aborts the statements of the calling thread, and of no other, once the work has taken too long. It then fails.
     *
     * @param limit as a design writes it, or null for none
     */
    public <T> T within(String limit, Supplier<T> work) {
        return limits.within(limit, work);
    }

    /** The same for all locations that have one address, and free of secrets. Empty if the location is not connected. */
    public Optional<String> identity(String location) {
        if (configuration.getBindings().stream().noneMatch(binding -> Names.same(binding.getLocation(), location))) {
            return Optional.empty();
        }
        if (isFolder(location)) {
            return Optional.of(folder(location).toString());
        }
        return database(location)
                .heldFile()
                .map(Path::toString)
                .or(() -> Optional.of(binding(location).getAddress().split("[?;]", 2)[0]));
    }

    /** As the configuration names them, so that a relative path stays relative. */
    public static List<Path> databaseFiles(Path base, Configuration configuration) {
        List<Path> files = new ArrayList<>();
        for (Binding binding : configuration.getBindings()) {
            String url = binding.getAddress();
            if (url.startsWith(BuiltIn.DUCKDB.prefix())) {
                Dialects.in(base)
                        .of(url)
                        .connector()
                        .heldFile(new Endpoint(url, Path.of(""), null, () -> null))
                        .ifPresent(files::add);
            }
        }
        return files;
    }

    /** Takes the locations' database files in one fixed order, so that two processes never wait for each other. */
    public void hold(Collection<String> locations) {
        locations.stream()
                .map(this::database)
                .filter(database -> database.heldFile().isPresent())
                .sorted(Comparator.comparing(database -> database.heldFile().orElseThrow()))
                .forEach(Database::hold);
    }

    /** Before the first of so many tasks starts. If they are many, they are taken to be small until one is not. */
    public void expectTasks(long count) {
        if (count >= MANY_TASKS) {
            databases.values().forEach(Database::restThreads);
        }
    }

    private Database database(String location) {
        return databases.computeIfAbsent(physical(location), key -> {
            Binding binding = binding(location);
            String url = isFolder(location) ? BuiltIn.DUCKDB.prefix() : binding.getAddress();
            Path start = isFolder(location) ? folder(location) : base;
            return new Database(
                    Dialects.in(base).of(url),
                    new Endpoint(url, start, binding.getUser(), logins.of(binding)::password),
                    logins,
                    binding,
                    zone,
                    monitor,
                    limits,
                    scratch);
        });
    }

    /** Counts one more password among its {@link #secrets}, by its variable or its file. */
    public void hide(String variable, String file) {
        logins.include(variable, file);
    }

    /** The configuration's passwords and secret URLs, to be kept out of logs. */
    public List<String> secrets() {
        return logins.known();
    }

    @Override
    public void close() {
        watcher.cancel();
        databases.values().forEach(Database::close);
        scratch.close();
    }

    /** An empty DuckDB of its own, for rows that their database cannot check. What does not fit its memory goes to disk. */
    public Session landingGround() {
        Binding nowhere = LodeFactory.eINSTANCE.createBinding();
        nowhere.setLocation("");
        Endpoint memory = new Endpoint(BuiltIn.DUCKDB.prefix(), base, null, () -> null);
        Database database = databases.computeIfAbsent(
                "", key -> new Database(Dialects.DUCKDB, memory, logins, nowhere, zone, monitor, limits, scratch));
        Session session = database.acquire();
        session.discardAfterUse();
        session.executeUnlogged("set temp_directory = "
                + Sql.text(scratch.newPath(".landed").toString()) + "; set threads = 2; set memory_limit = '1GB'");
        return session;
    }
}
