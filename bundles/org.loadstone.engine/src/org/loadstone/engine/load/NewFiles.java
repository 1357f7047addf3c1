package org.loadstone.engine.load;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.loadstone.model.design.Hashes;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.sql.file.FileLedger;

/** Those of some files that have not been appended to a table. A file is known by its contents, whatever its name. */
final class NewFiles {
    private final FileLedger ledger;
    private final Map<Path, FileLedger.Entry> fresh = new LinkedHashMap<>();

    NewFiles(FileLedger ledger, Path folder, List<Path> paths, Consumer<String> notes) {
        this.ledger = ledger;
        Map<String, String> namesByHash = new HashMap<>();
        Map<String, List<FileLedger.Entry>> byName = new HashMap<>();
        for (FileLedger.Entry entry : ledger.entries()) {
            namesByHash.put(entry.hash(), entry.name());
            byName.computeIfAbsent(entry.name(), name -> new ArrayList<>()).add(entry);
        }
        int known = 0;
        for (Path path : paths) {
            long bytes = path.toFile().length();
            FileLedger.Entry entry = new FileLedger.Entry(
                    folder.relativize(path).toString().replace('\\', '/'), Hashes.of(path, bytes), bytes, 0);
            String twin = namesByHash.putIfAbsent(entry.hash(), entry.name());
            if (twin == null) {
                byName.getOrDefault(entry.name(), List.of()).forEach(earlier -> refuseIfGrown(path, bytes, earlier));
                fresh.put(path, entry);
            } else if (twin.equals(entry.name())) {
                known++;
            } else {
                notes.accept("Skipped " + entry.name() + ", which has the same contents as " + twin + ".");
            }
        }
        if (known > 0) {
            notes.accept("Skipped " + known + (known == 1 ? " file that was" : " files that were") + " loaded before.");
        }
    }

    private static void refuseIfGrown(Path path, long bytes, FileLedger.Entry earlier) {
        if (earlier.rows() > 0
                && earlier.bytes() < bytes
                && Hashes.of(path, earlier.bytes()).equals(earlier.hash())) {
            throw new LoadstoneException(
                    path + " has grown since it was appended, so appending it again would double its first rows."
                            + " Put the new rows in a file of their own, or load it with merge or replace.");
        }
    }

    List<Path> paths() {
        return List.copyOf(fresh.keySet());
    }

    /** @param rows for each file or, where a query read them together, one number for all */
    void record(List<Long> rows) {
        int index = 0;
        for (FileLedger.Entry entry : fresh.values()) {
            ledger.add(new FileLedger.Entry(
                    entry.name(), entry.hash(), entry.bytes(), rows.get(Math.min(index++, rows.size() - 1))));
        }
    }
}
