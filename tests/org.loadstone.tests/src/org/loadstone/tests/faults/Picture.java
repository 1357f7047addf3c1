package org.loadstone.tests.faults;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.loadstone.tests.support.Folders;

/**
 * What a world holds, read past the product, less what depends on the clock or on the number of tries.
 *
 * @param parts the sorted lines of each table, file or aspect
 */
record Picture(Map<String, List<String>> parts) {
    private static final String LEFTOVERS = "leftovers";
    private static final String ASIDE = "loadstone_aside_";

    private static final Set<String> UNSTABLE =
            Set.of("run_id", "rejected_at", "loaded_at", "since", "clock", "batch", "synchronised", "pending", "marks");

    private static final Map<String, String> REPOSITORY = Map.of(
            "revisions", "select id, ref, parent_id, reverts_id, renamed_to, content from revision",
            "origins", "select ref_key, revision_id, start_line from origin",
            "deployed revisions", "select * from deployed_revision",
            "refresh dates",
                    "select task, source, table_name, sink, written, refreshed_at is null, plan_time from refresh_date left join run on id = run_id",
            "completed tasks",
                    "select subject, plan_time, task, row_count, mode, rejected, unknown_members from attempt a join run on id = run_id where a.status = 'COMPLETED'",
            "unfinished runs",
                    "select subject, plan_time, status from run where backfill_id is null and status <> 'COMPLETED'",
            "frozen modes", "select count(*) from run_modes m join run on id = m.run_id where backfill_id is null",
            "applied patches",
                    "select name, version, status, after_revision, last_revision, reverted_last from application where last_revision > after_revision");

    static Picture of(World world) throws IOException, SQLException {
        Picture picture = new Picture(new TreeMap<>());
        for (String location : List.of("src", "dw")) {
            try (Connection connection = world.connect(location)) {
                picture.addDatabase(location, connection, world.setup());
            }
        }
        try (Connection connection = world.repository()) {
            for (Map.Entry<String, String> aspect : REPOSITORY.entrySet()) {
                picture.add("repository's " + aspect.getKey(), rows(connection, aspect.getValue()));
            }
        }
        for (Path file : World.entries(Disk.DATA.folder())) {
            if (file.toString().endsWith(".csv")) {
                picture.add(file.getFileName().toString(), List.of(Folders.read(file)));
            } else if (!file.toString().endsWith(".duckdb")) {
                picture.add(LEFTOVERS, List.of("data/" + file.getFileName()));
            }
        }
        picture.addLeftovers(Disk.TEMPORARY.folder(), ".*");
        picture.addLeftovers(Disk.REPOSITORY.folder(), ".*\\.(claim|tmp|lock)");
        return picture;
    }

    private void addLeftovers(Path folder, String pattern) throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            add(
                    LEFTOVERS,
                    all.skip(1)
                            .map(file -> folder.relativize(file).toString())
                            .filter(name -> name.matches(pattern))
                            .toList());
        }
    }

    private void addDatabase(String location, Connection connection, Setup setup) throws SQLException {
        String own = " where table_schema = current_schema() and table_name not like 'loadstone%'";
        add(
                location + " columns",
                rows(
                        connection,
                        "select table_name, column_name, data_type, character_maximum_length, is_nullable, column_default"
                                + " from information_schema.columns" + own));
        add(
                location + " indexes",
                rows(
                        connection,
                        setup.hasServer()
                                ? "select regexp_replace(indexdef, '_pkey\\d*', '') from pg_indexes where schemaname = current_schema() and tablename not like 'loadstone_commits' and tablename not like 'loadstone_aside%'"
                                        + " union all select distinct trigger_name from information_schema.triggers where trigger_schema = current_schema()"
                                : "select sql from duckdb_indexes() where table_name not like 'loadstone_aside%'"));
        List<String> tables = tables(connection);
        // These come into being on first need, and count only by their rows.
        add(
                location + " tables",
                tables.stream()
                        .filter(
                                table -> !table.matches(
                                        "loadstone_(aside.*|commits|deployed|files|indexes|counters|sightings|batches|retries|images)"))
                        .toList());
        List<String> asides = tables.contains("loadstone_asides")
                ? rows(
                        connection,
                        "select substr(name, strpos(name, '" + ASIDE + "') + " + ASIDE.length()
                                + ") from loadstone_asides")
                : List.of();
        for (String table : tables) {
            List<String> rows = rows(connection, "select * from " + table);
            if (table.equals("loadstone_commits")) {
                add(LEFTOVERS, rows.stream().map(row -> "marker " + row).toList());
            } else if (table.startsWith(ASIDE)) {
                boolean listed = asides.contains(table.substring(ASIDE.length()) + '"');
                add(location + " asides that no purge would find", listed ? List.of() : List.of(table));
            } else if (!table.equals("loadstone_asides")) {
                add(location + "." + table, rows);
            }
        }
    }

    private static List<String> tables(Connection connection) throws SQLException {
        List<String> tables = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(
                        "select table_name from information_schema.tables where table_schema = current_schema()")) {
            while (row.next()) {
                tables.add(row.getString(1));
            }
        }
        return tables;
    }

    private static List<String> rows(Connection connection, String query) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(query)) {
            List<Integer> stable = new ArrayList<>();
            for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
                if (!UNSTABLE.contains(row.getMetaData().getColumnLabel(i))) {
                    stable.add(i);
                }
            }
            while (row.next()) {
                StringJoiner values = new StringJoiner("|");
                for (int i : stable) {
                    values.add(row.getString(i));
                }
                if (!values.toString().contains(ASIDE)) {
                    rows.add(values.toString());
                }
            }
        }
        return rows;
    }

    private void add(String part, List<String> lines) {
        if (!lines.isEmpty()) {
            parts.merge(
                    part,
                    lines.stream().sorted().toList(),
                    (some, more) ->
                            Stream.concat(some.stream(), more.stream()).sorted().toList());
        }
    }

    /** Scratch files and markers may stay until the next command that has some of its own. */
    Picture lessLeftovers() {
        Map<String, List<String>> rest = new TreeMap<>(parts);
        rest.remove(LEFTOVERS);
        return new Picture(rest);
    }

    /** The users' own tables and their shapes. */
    Picture tables() {
        Map<String, List<String>> rest = new TreeMap<>(parts);
        rest.keySet().removeIf(part -> !part.matches("(src|dw)( columns|\\.(?!loadstone_).*)"));
        return new Picture(rest);
    }

    /** One sentence for each part that differs. */
    List<String> differencesFrom(Picture expected) {
        Set<String> names = new TreeSet<>(parts.keySet());
        names.addAll(expected.parts.keySet());
        List<String> differences = new ArrayList<>();
        for (String name : names) {
            List<String> extra = new ArrayList<>(parts.getOrDefault(name, List.of()));
            List<String> missing = new ArrayList<>(expected.parts.getOrDefault(name, List.of()));
            if (!extra.equals(missing)) {
                missing.removeIf(extra::remove);
                differences.add(name + sample(" lacks ", missing) + sample(" has too many: ", extra));
            }
        }
        return differences;
    }

    private static String sample(String verb, List<String> lines) {
        return lines.isEmpty() ? "" : verb + lines.size() + " such as " + lines.subList(0, Math.min(2, lines.size()));
    }
}
