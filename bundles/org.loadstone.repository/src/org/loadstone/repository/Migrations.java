package org.loadstone.repository;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.loadstone.model.design.LoadstoneException;

/** Brings a repository's schema to this release's version. A released script is never changed: add the next one. */
final class Migrations {
    static final int LATEST = 1;

    private Migrations() {}

    static void bringUpToDate(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("create table if not exists schema_version (version integer primary key)");
            if (version(statement) == LATEST) {
                return;
            }
            connection.setAutoCommit(false);
            // Read again under the write lock, since another process may have migrated meanwhile.
            for (int next = version(statement) + 1; next <= LATEST; next++) {
                for (String sql : script(next).strip().split(";\\s*")) {
                    statement.execute(sql);
                }
                statement.execute("insert into schema_version values (" + next + ")");
            }
            connection.commit();
        }
    }

    private static int version(Statement statement) throws SQLException {
        try (ResultSet row = statement.executeQuery("select coalesce(max(version), 0) from schema_version")) {
            row.next();
            int version = row.getInt(1);
            if (version > LATEST) {
                throw new LoadstoneException("This repository has format version " + version + ", and this Loadstone"
                        + " reads up to " + LATEST + ". Open it with the newer Loadstone that last wrote it.");
            }
            return version;
        }
    }

    private static String script(int version) {
        try (InputStream script = Migrations.class.getResourceAsStream("migrations/" + version + ".sql")) {
            return new String(script.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
