package org.loadstone.tests.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.loadstone.sql.text.Sql;

/** A private PostgreSQL cluster on a free loopback port, started on first use and removed when the tests end. */
public final class PostgresServer {
    private static PostgresServer shared;

    private final Path bin;
    private final Path folder;
    private final int port;
    private boolean running;
    private final AtomicInteger databases = new AtomicInteger();

    private PostgresServer(Optional<Path> wal) throws IOException {
        bin = findPrograms();
        folder = Files.createTempDirectory("loadstone-postgres-");
        handOver(folder);
        try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = probe.getLocalPort();
        }
        admin(
                "initdb",
                "-U",
                "etl",
                "-A",
                "trust",
                "-E",
                "UTF8",
                "--no-locale",
                "--no-sync",
                "--waldir=" + wal.orElse(folder).resolve("wal"));
        if (wal.isPresent()) {
            // So the log takes its room page by page, and can run out of it at any record.
            Files.writeString(folder.resolve("data/postgresql.auto.conf"), "wal_init_zero = off\nwal_recycle = off\n");
        }
        Path rules = folder.resolve("data/pg_hba.conf");
        Files.writeString(rules, "host all +guarded 127.0.0.1/32 scram-sha-256\n" + Files.readString(rules));
        start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            stop("immediate");
            Folders.delete(folder);
        }));
    }

    public static synchronized PostgresServer shared() {
        try {
            shared = shared == null ? new PostgresServer(Optional.empty()) : shared;
            return shared;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Starts the shared one, before its first use, with its write-ahead log and a tablespace on disks of their own. */
    public static synchronized void startOn(Path wal, String tablespace, Path tables) throws IOException, SQLException {
        shared = new PostgresServer(Optional.of(wal));
        Path home = handOver(Files.createDirectory(tables.resolve(tablespace)));
        try (Connection connection = DriverManager.getConnection(shared.url("postgres"));
                Statement statement = connection.createStatement()) {
            // The first segment has all its room already.
            statement.execute("select pg_switch_wal()");
            statement.execute("create tablespace " + tablespace + " location " + Sql.text(home.toString()));
        }
    }

    private static Path handOver(Path folder) throws IOException {
        return isRoot()
                ? Files.setOwner(
                        folder,
                        folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("postgres"))
                : folder;
    }

    public int port() {
        return port;
    }

    public synchronized void start() {
        if (!running) {
            admin(
                    "pg_ctl",
                    "-w",
                    "-l",
                    "log",
                    "-o",
                    "-p " + port + " -h 127.0.0.1 -k " + folder + " -c fsync=off",
                    "start");
            running = true;
        }
    }

    /** @param mode one of {@code pg_ctl}'s */
    public synchronized void stop(String mode) {
        if (running) {
            admin("pg_ctl", "-m", mode, "stop");
            running = false;
        }
    }

    /** Starts it anew, whether it is up, recovering from a crash, or has given up. */
    public synchronized void revive() {
        asOwner(command("pg_ctl", "-m", "immediate", "stop"));
        running = false;
        start();
    }

    /** Until the server is started anew, the sessions that begin from now on can write no file beyond that size. */
    public void limitFiles(long bytes) {
        String pid = Folders.read(folder.resolve("data/postmaster.pid"))
                .lines()
                .findFirst()
                .orElseThrow();
        require(asOwner(List.of("prlimit", "--pid", pid, "--fsize=" + bytes)));
    }

    private static Path findPrograms() throws IOException {
        if (System.getenv("POSTGRES_BIN") != null) {
            return Path.of(System.getenv("POSTGRES_BIN"));
        }
        try (Stream<Path> versions = Files.list(Path.of("/usr/lib/postgresql"))) {
            return versions.map(version -> version.resolve("bin"))
                    .filter(bin -> Files.exists(bin.resolve("initdb")))
                    .max(Comparator.naturalOrder())
                    .orElseThrow();
        }
    }

    private static boolean isRoot() {
        return System.getProperty("user.name").equals("root");
    }

    private void admin(String program, String... arguments) {
        require(asOwner(command(program, arguments)));
    }

    private List<String> command(String program, String... arguments) {
        return Stream.concat(
                        Stream.of(
                                bin.resolve(program).toString(),
                                "-D",
                                folder.resolve("data").toString()),
                        Stream.of(arguments))
                .toList();
    }

    private static void require(Site.Outcome outcome) {
        assertThat(outcome.exit()).as(outcome.out()).isZero();
    }

    private Site.Outcome asOwner(List<String> line) {
        // PostgreSQL refuses to run as root.
        List<String> command = new ArrayList<>(
                isRoot() ? List.of("setpriv", "--reuid=postgres", "--regid=postgres", "--clear-groups") : List.of());
        command.addAll(line);
        try {
            Process process = new ProcessBuilder(command)
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .start();
            String printed = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            return new Site.Outcome(process.onExit().join().exitValue(), printed, "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns its JDBC URL. */
    public String newDatabase() {
        String name = "db" + databases.incrementAndGet();
        try (Connection connection = DriverManager.getConnection(url("postgres"));
                Statement statement = connection.createStatement()) {
            statement.execute("create database " + name);
            return url(name);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Returns its name. @param password null for a login that needs none */
    public synchronized String newLogin(String stem, String password) {
        String name = stem + databases.incrementAndGet();
        try (Connection connection = DriverManager.getConnection(url("postgres"));
                Statement statement = connection.createStatement()) {
            statement.execute("do $$ begin create role guarded; exception when duplicate_object then end $$");
            statement.execute("create role " + name + " login"
                    + (password == null ? "" : " password '" + password + "' in role guarded"));
            return name;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    public String url(String database) {
        return "jdbc:postgresql://127.0.0.1:" + port + "/" + database + "?user=etl";
    }
}
