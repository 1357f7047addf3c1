package org.loadstone.sql.file;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.loadstone.sql.dialect.ResultColumn;
import org.loadstone.sql.rows.RowOrigin;
import org.loadstone.sql.rows.RowSet;

/** Makes one query of those that differ only in the file that they read. Planning a small file's takes longer than reading it. */
public final class FileScans {
    /** A query, on both sides of its file's name. */
    private record Shape(String before, String after, List<ResultColumn> stored) {}

    private FileScans() {}

    /**
     * Queries with the same rows, in the same order.
     *
     * @param queries one for each part
     */
    public static List<String> combined(List<RowSet> parts, IntFunction<String> queries) {
        List<String> combined = new ArrayList<>();
        List<String> names = new ArrayList<>();
        Shape last = null;
        for (int index = 0; index < parts.size(); index++) {
            String query = queries.apply(index);
            Optional<DataFile> file = parts.get(index).origin() instanceof RowOrigin.InFile origin
                    ? Optional.of(origin.file())
                    : Optional.empty();
            String name = file.map(DataFile::scanned).map(SourceFiles::literal).orElse("");
            int at = query.indexOf("(" + name + ", ") + 1;
            // An empty file may not be read at all.
            if (file.isEmpty() || at == 0) {
                end(last, names, combined);
                combined.add(query);
                continue;
            }
            Shape shape = new Shape(
                    query.substring(0, at),
                    query.substring(at + name.length()),
                    file.get().storedColumns());
            if (!shape.equals(last)) {
                end(last, names, combined);
            }
            last = shape;
            names.add(name);
        }
        end(last, names, combined);
        return combined;
    }

    private static void end(Shape shape, List<String> names, List<String> combined) {
        if (!names.isEmpty()) {
            combined.add(shape.before()
                    + (names.size() == 1 ? names.get(0) : "[" + String.join(",\n", names) + "]")
                    + shape.after());
            names.clear();
        }
    }
}
