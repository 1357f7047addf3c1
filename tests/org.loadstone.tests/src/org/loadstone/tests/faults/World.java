package org.loadstone.tests.faults;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.loadstone.tests.support.Folders;
import org.loadstone.tests.support.PostgresServer;
import org.loadstone.tests.support.Relay;
import org.loadstone.tests.support.Site;
import org.loadstone.tests.support.Storage;
import org.loadstone.workspace.Workspace;

/** A workspace with its databases, which can be saved and put back. The product reaches PostgreSQL through a relay. */
final class World implements AutoCloseable {
    /** Where the database that faults strike lies. Its saved copies take no room there. */
    static final String TABLESPACE = Disk.areMounted() ? "small" : "pg_default";

    private static final String TEMPORARY = "java.io.tmpdir";

    private final String usualTemporary = System.getProperty(TEMPORARY);
    private final Setup setup;
    private final Relay relay = new Relay();
    private final Site site;
    private final String database;
    private final Path saved = Folders.scratch();

    World(Setup setup) throws IOException, SQLException {
        this.setup = setup;
        database = "faults_" + setup.name().toLowerCase(Locale.ROOT) + "_" + System.nanoTime();
        if (setup.hasServer()) {
            onServer("postgres", copying("template1", database, TABLESPACE));
            onServer(database, "create schema src", "create schema dw");
        }
        site = new Site(Storage.EMBEDDED, relayed("src"), relayed("dw"));
        Folders.delete(site.folder().resolve(".loadstone"));
        for (Disk disk : Disk.LOCAL) {
            empty(disk.folder());
        }
        Files.createSymbolicLink(site.folder().resolve(".loadstone"), Disk.REPOSITORY.folder());
        Files.createSymbolicLink(site.folder().resolve("data"), Disk.DATA.folder());
        if (setup == Setup.SHARED) {
            site.ok("init", "--repository", relay.url(PostgresServer.shared().url(database)));
        } else {
            site.ok("init");
        }
        site.design("");
        try (Workspace workspace = Workspace.open(site.folder())) {
            // It is random and made on first use, and every trial must have the same.
            workspace.repository().settings().workspaceId();
        }
        System.setProperty(TEMPORARY, Disk.TEMPORARY.folder().toString());
    }

    Setup setup() {
        return setup;
    }

    Site site() {
        return site;
    }

    Relay relay() {
        return relay;
    }

    private String relayed(String location) {
        return setup.hasServer() ? relay.url(direct(location)) : "jdbc:duckdb:data/" + location + "_file.duckdb";
    }

    private String direct(String schema) {
        return PostgresServer.shared().url(database) + "&currentSchema=" + schema;
    }

    /** Past the product and the relay. */
    Connection connect(String location) throws SQLException {
        return DriverManager.getConnection(
                setup.hasServer()
                        ? direct(location)
                        : "jdbc:duckdb:" + Disk.DATA.folder().resolve(location + "_file.duckdb"));
    }

    Connection repository() throws SQLException {
        return DriverManager.getConnection(
                setup == Setup.SHARED
                        ? direct("loadstone")
                        : "jdbc:sqlite:"
                                + Disk.REPOSITORY
                                        .folder()
                                        .resolve("repository.db")
                                        .toUri());
    }

    static void execute(Connection connection, String... statements) throws SQLException {
        try (connection;
                Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    private static void onServer(String name, String... statements) throws SQLException {
        execute(DriverManager.getConnection(PostgresServer.shared().url(name)), statements);
    }

    /** By files, since the log's disk is small. */
    private static String copying(String from, String to, String tablespace) {
        return "create database " + to + " template " + from + " tablespace " + tablespace + " strategy file_copy";
    }

    private Map<String, Path> folders() {
        return Map.of("site", site.folder(), "repository", Disk.REPOSITORY.folder(), "data", Disk.DATA.folder());
    }

    void save(String name) throws IOException, SQLException {
        for (Map.Entry<String, Path> folder : folders().entrySet()) {
            copy(folder.getValue(), saved.resolve(name).resolve(folder.getKey()));
        }
        if (setup.hasServer()) {
            onServer("postgres", copying(database, database + "_" + name, "pg_default"));
        }
    }

    /** The temporary folder stays as it is, so that what piles up there shows. */
    void restore(String name) throws IOException, SQLException {
        for (Map.Entry<String, Path> folder : folders().entrySet()) {
            empty(folder.getValue());
            copy(saved.resolve(name).resolve(folder.getKey()), folder.getValue());
        }
        if (setup.hasServer()) {
            onServer(
                    "postgres",
                    "drop database " + database + " with (force)",
                    copying(database + "_" + name, database, TABLESPACE));
        }
    }

    private static void copy(Path from, Path to) throws IOException {
        Files.createDirectories(to);
        for (Path entry : entries(from)) {
            if (Files.isDirectory(entry)) {
                copy(entry, to.resolve(entry.getFileName()));
            } else {
                Files.copy(entry, to.resolve(entry.getFileName()));
            }
        }
    }

    static void empty(Path folder) throws IOException {
        entries(folder).forEach(Folders::delete);
    }

    /** Less the links to the disks. */
    static List<Path> entries(Path folder) throws IOException {
        try (Stream<Path> all = Files.list(folder)) {
            return all.filter(entry -> !Files.isSymbolicLink(entry)).sorted().toList();
        }
    }

    @Override
    public void close() throws IOException, SQLException {
        System.setProperty(TEMPORARY, usualTemporary);
        relay.close();
        Folders.delete(saved);
        if (setup.hasServer()) {
            onServer("postgres", "drop database " + database + " with (force)");
        }
    }
}
