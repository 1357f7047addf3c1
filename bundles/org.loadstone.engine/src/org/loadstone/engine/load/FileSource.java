package org.loadstone.engine.load;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.loadstone.model.Copy;
import org.loadstone.model.LoadType;
import org.loadstone.model.Query;
import org.loadstone.model.Table;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.TableName;
import org.loadstone.model.design.Tables;
import org.loadstone.plan.TaskTables;
import org.loadstone.sql.connect.Session;
import org.loadstone.sql.file.FileLedger;
import org.loadstone.sql.file.FileTables;
import org.loadstone.sql.file.SourceFiles;
import org.loadstone.sql.rows.RowSet;
import org.loadstone.sql.text.SqlStatement;

/** The files of a table, or a query over such tables. An append takes only those that it has not loaded before. */
final class FileSource implements Source {
    private final TaskContext context;
    private final Table target;
    private final Path folder;
    private final Session reader;
    private final FileTables files;
    private final Map<Path, String> stamps = new LinkedHashMap<>();
    private NewFiles unloaded;

    FileSource(TaskContext context, Table target) {
        String location = TaskTables.sourceLocation(context.task());
        this.context = context;
        this.target = target;
        folder = context.connections().folder(location);
        reader = context.connections().session(location);
        reader.logTo(context.target()::log);
        files = new FileTables(reader);
    }

    @Override
    public String label() {
        return context.task().getWork() instanceof Copy copy ? copy.getTable() : "the query";
    }

    @Override
    public Session session() {
        return context.target().dialect() == reader.dialect() ? context.target() : reader;
    }

    @Override
    public List<RowSet> parts() {
        if (context.task().getWork() instanceof Copy copy) {
            Table table = context.table(copy.getTable());
            return paths(table).stream().map(path -> files.rows(table, path)).toList();
        }
        Map<Table, List<Path>> inputs = new LinkedHashMap<>();
        for (TableName name : context.member().tables().reads()) {
            context.member()
                    .flows()
                    .declared(name)
                    .filter(table -> name.location().equals(reader.location()))
                    .ifPresent(table -> {
                        if (unloaded != null) {
                            throw new LoadstoneException(
                                    "An append cannot tell which rows of a query over several tables of files are new."
                                            + " Copy the files into staging tables first, or merge.");
                        }
                        inputs.put(table, paths(table));
                    });
        }
        if (inputs.containsValue(List.of())) {
            return List.of();
        }
        String query = files.query(
                SqlStatement.single(context.fill(((Query) context.task().getWork()).getSql())), inputs);
        List<String> key = Tables.key(target).stream()
                .map(column -> Names.folded(column.getName()))
                .toList();
        return List.of(RowSet.ofQuery(reader, query, label(), key, files.opened()));
    }

    private List<Path> paths(Table table) {
        List<Path> paths = SourceFiles.of(table, folder);
        paths.forEach(path -> stamps.put(path, stamp(path)));
        if (context.task().getLoad().getType() != LoadType.APPEND) {
            return paths;
        }
        unloaded = new NewFiles(
                new FileLedger(context.target(), context.schema(), TableName.of(target)),
                folder,
                paths,
                context.notes());
        return unloaded.paths();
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

    /** The files that were read. */
    Set<Path> paths() {
        return stamps.keySet();
    }

    @Override
    public void close() {
        reader.close();
        files.close();
    }
}
