package org.loadstone.tests.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** The floor of work on DuckDB: a process that sends it a file's lines. */
public final class PlainJdbc {
    private PlainJdbc() {}

    /** @param arguments the URL and the file */
    public static void main(String[] arguments) throws IOException, SQLException {
        List<String> script = Files.readAllLines(Path.of(arguments[1]));
        try (Connection database = DriverManager.getConnection(arguments[0]);
                Statement sender = database.createStatement()) {
            for (String sql : script) {
                sender.execute(sql);
            }
        }
    }
}
