package org.loadstone.tests.benchmark;

import java.nio.file.Path;
import java.util.Optional;
import java.util.UUID;
import org.loadstone.tests.support.Lake;
import org.loadstone.tests.support.MariaDbServer;
import org.loadstone.tests.support.PostgresServer;

/** Where a table's rows can be. */
enum Store {
    CSV("CSV", "csv", true),
    PARQUET("Parquet", "parquet", true),
    JSON_LINES("JSON Lines", "jsonl", false),
    WORKBOOK("Workbook", "xlsx", false),
    DUCKDB("DuckDB", null, true),
    POSTGRESQL("PostgreSQL", null, true),
    TRINO("Trino", null, true),
    MARIADB("MariaDB", null, false),
    SQLITE("SQLite", null, false),
    H2("H2, as a dropped-in driver", null, false);

    private final String title;
    private final String ending;
    private final boolean target;

    Store(String title, String ending, boolean target) {
        this.title = title;
        this.ending = ending;
        this.target = target;
    }

    String title() {
        return title;
    }

    boolean isTarget() {
        return target;
    }

    /** Empty for a database. */
    Optional<String> file(String table) {
        return Optional.ofNullable(ending).map(any -> table + "." + ending);
    }

    /** Of a new, empty database, or of the workspace's folder. */
    String newAddress(Path workspace) {
        Path file = workspace.resolve("db" + UUID.randomUUID().toString().substring(0, 8));
        return switch (this) {
            case CSV, PARQUET, JSON_LINES, WORKBOOK -> ".";
            case DUCKDB -> "jdbc:duckdb:" + file + ".duckdb";
            case POSTGRESQL -> PostgresServer.shared().newDatabase();
            case TRINO -> new Lake().url();
            case MARIADB -> MariaDbServer.shared().newDatabase();
            case SQLITE -> "jdbc:sqlite:" + file;
            case H2 -> "jdbc:h2:" + file;
        };
    }
}
