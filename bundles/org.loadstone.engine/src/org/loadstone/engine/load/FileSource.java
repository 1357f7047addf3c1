package org.loadstone.engine.load;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.loadstone.model.Table;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.Tables;
import org.loadstone.sql.connect.Session;
import org.loadstone.sql.file.FileTables;
import org.loadstone.sql.file.SourceFiles;
import org.loadstone.sql.rows.RowSet;

/** The files of a table, or a query over such tables. An append takes only those that it has not loaded before. */
final class FileSource implements Source {
    private static final long LARGE_BYTES = 16 << 20;

    private final TaskContext context;
    private final Path folder;
    private final Session reader;
    private final FileTables files;
    private final List<Table> tables;
    private final String query;
    private final Map<Path, String> stamps = new LinkedHashMap<>();
    private NewFiles unloaded;

    /** @param query over the tables, or null for the rows of the one table */
    FileSource(TaskContext context, String location, List<Table> tables, String query) {
        this.context = context;
        this.tables = tables;
        this.query = query;
        folder = context.connections().folder(location);
        reader = context.connections().session(location);
        reader.logWith(context.target());
        files = new FileTables(reader);
    }

    @Override
    public String label() {
        return query == null ? tables.get(0).getName() : "the query";
    }

    @Override
    public Session session() {
        return query == null && context.target().dialect() == reader.dialect() ? context.target() : reader;
    }

    @Override
    public List<RowSet> parts() {
        Map<Table, List<Path>> inputs = new LinkedHashMap<>();
        tables.forEach(table -> inputs.put(table, paths(table)));
        if (query == null) {
            if (session() == reader
                    && inputs.get(tables.get(0)).stream()
                                    .mapToLong(path -> path.toFile().length())
                                    .sum()
                            > LARGE_BYTES) {
                files.leaveOneCore();
            }
            return inputs.get(tables.get(0)).stream()
                    .map(path -> files.rows(tables.get(0), path))
                    .toList();
        }
        if (inputs.containsValue(List.of())) {
            return List.of();
        }
        String whole = files.query(query, inputs);
        return List.of(RowSet.ofQuery(
                reader,
                whole,
                label(),
                Tables.key(context.table(context.task().getLoad().getTable())),
                files.opened()));
    }

    private List<Path> paths(Table table) {
        List<Path> paths = SourceFiles.of(table, folder);
        paths.forEach(path -> stamps.put(path, stamp(path)));
        if (context.isPreview()
                || context.member().appendedFiles().filter(table::equals).isEmpty()) {
            return paths;
        }
        unloaded = new NewFiles(context, folder, paths, path -> files.cells(table, path));
        return unloaded.paths();
    }

    @Override
    public boolean mayRead(Table table) {
        return false;
    }

    @Override
    public boolean countsParts() {
        return unloaded != null;
    }

    @Override
    public void loaded(List<Long> rows) {
        stamps.forEach((path, stamp) -> {
            if (!stamp(path).equals(stamp)) {
                throw new LoadstoneException(path + " changed while it was being read. Run again once it is complete.");
            }
        });
        if (unloaded != null) {
            unloaded.record(rows);
        }
    }

    private static String stamp(Path path) {
        try {
            return Files.size(path) + " " + Files.getLastModifiedTime(path);
        } catch (IOException e) {
            throw LoadstoneException.cannot("read " + path, e);
        }
    }

    @Override
    public Collection<Path> files() {
        return stamps.keySet();
    }

    @Override
    public Optional<String> examine(Function<Session, Optional<String>> examination) {
        return examination.apply(reader);
    }

    @Override
    public void close() {
        reader.close();
        files.close();
    }
}
