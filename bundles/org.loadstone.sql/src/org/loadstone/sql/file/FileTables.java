package org.loadstone.sql.file;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import org.loadstone.model.Table;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.TableName;
import org.loadstone.sql.connect.Session;
import org.loadstone.sql.connect.SqlFailure;
import org.loadstone.sql.internal.duckdb.DuckDbConnector;
import org.loadstone.sql.rows.Misfits;
import org.loadstone.sql.rows.RowSet;
import org.loadstone.sql.text.Ddl;
import org.loadstone.sql.text.Sql;

/** Opens tables of files for one piece of work, and lets SQL read them by their names. */
public final class FileTables implements AutoCloseable {
    private final Session reader;
    private final Map<Map.Entry<Table, Path>, DataFile> files = new HashMap<>();
    private final List<RowSet> opened = new ArrayList<>();

    /** @param reader the session of a folder */
    public FileTables(Session reader) {
        this.reader = reader;
    }

    private DataFile file(Table table, Path path) {
        return files.computeIfAbsent(Map.entry(table, path), key -> DataFile.open(table, path, reader));
    }

    /** A workbook's cells as text, which unlike its bytes stays the same when it is saved again. Empty for other files. */
    public Optional<Path> cells(Table table, Path path) {
        return FileFormat.of(path.toString()) == FileFormat.WORKBOOK
                        && file(table, path) instanceof WorkbookFile workbook
                ? Optional.of(workbook.scanned())
                : Optional.empty();
    }

    public RowSet rows(Table table, Path path) {
        opened.add(file(table, path).rows());
        return opened.get(opened.size() - 1);
    }

    /** For rows that another database takes in one stream: reading them faster would only take that one's core. */
    public void leaveOneCore() {
        reader.discardAfterUse();
        reader.executeUnlogged(
                "set threads = greatest(1, current_setting('threads') - 1); " + DuckDbConnector.ALONE_IF_SINGLE);
    }

    /** All the rows that have been asked for. */
    public List<RowSet> opened() {
        return List.copyOf(opened);
    }

    /** The rows of several files of a table, as one query. */
    public String select(Table table, List<Path> paths) {
        List<RowSet> parts = paths.stream().map(path -> rows(table, path)).toList();
        return String.join(
                "\nunion all\n",
                FileScans.combined(
                        parts, index -> parts.get(index).select(reader.dialect().syntax())));
    }

    /** A user's query, with the given files under their tables' names. */
    public String query(String sql, Map<Table, List<Path>> inputs) {
        return query(sql, inputs.keySet(), table -> select(table, inputs.get(table)));
    }

    /** A user's query, with no rows in the tables. */
    public static String overNoRows(String sql, Collection<Table> inputs) {
        return query(sql, inputs, Ddl::noRows);
    }

    private static String query(String sql, Collection<Table> inputs, Function<Table, String> rows) {
        if (inputs.isEmpty()) {
            return sql;
        }
        StringJoiner tables = new StringJoiner(",\n", "with ", "\n");
        inputs.forEach(
                table -> tables.add(Sql.name(TableName.of(table).name()) + " as " + Sql.enclosed(rows.apply(table))));
        return tables + "select * from " + Sql.enclosed(sql);
    }

    /** Words the failure of a query over these files. */
    public LoadstoneException explain(SqlFailure failure) {
        reader.rollback();
        return opened.stream()
                .flatMap(rows -> Misfits.first(reader, rows).stream())
                .findFirst()
                .map(message -> new LoadstoneException(message, failure))
                .orElse(failure);
    }

    @Override
    public void close() {
        files.values().forEach(DataFile::close);
    }
}
