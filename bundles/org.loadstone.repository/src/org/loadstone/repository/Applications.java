package org.loadstone.repository;

import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.ObjectRef;

/** Each time that a patch was applied to this workspace, and what came of its entries. */
public final class Applications {
    private final Store store;

    /** The revisions after {@code after}, up to and including {@code last}. */
    public record Range(long after, long last) {
        public boolean contains(long revision) {
            return revision > after && revision <= last;
        }
    }

    /**
     * @param reverted the revisions that took it back, if it was
     * @param children its child patches, at any depth
     */
    public record Application(
            long id,
            String patch,
            int version,
            String status,
            Range revisions,
            Optional<Range> reverted,
            List<String> children) {
        public String state() {
            return reverted.isPresent() ? "reverted" : status;
        }
    }

    /**
     * @param lineage with {@code parts} and {@code text}, what the entry held; empty unless it took effect
     * @param text null for a deletion
     */
    public record Entry(
            long application,
            ObjectRef ref,
            String action,
            String reason,
            List<String> lineage,
            SortedSet<String> parts,
            String text) {}

    static final class ApplicationRow {
        long id;
        String patchKey;
        String name;
        int version;
        String status;
        long afterRevision;
        long lastRevision;
        Long revertedAfter;
        Long revertedLast;
        String children;
    }

    static final class EntryRow {
        long applicationId;
        int ordinal;
        String ref;
        String action;
        String reason;
        String lineage;
        String parts;
        String content;
    }

    Applications(Store store) {
        this.store = store;
    }

    /** Oldest first. */
    public List<Application> all() {
        return store.select(ApplicationRow.class, "order by id").stream()
                .map(row -> new Application(
                        row.id,
                        row.name,
                        row.version,
                        row.status,
                        new Range(row.afterRevision, row.lastRevision),
                        Optional.ofNullable(row.revertedAfter).map(after -> new Range(after, row.revertedLast)),
                        row.children.lines().toList()))
                .toList();
    }

    /** Oldest first. */
    public List<Application> of(String patch) {
        return all().stream()
                .filter(application -> application.patch().equalsIgnoreCase(patch))
                .toList();
    }

    public List<Entry> entries(Application application) {
        return entries("where application_id = ? order by ordinal", application.id());
    }

    /** The entries that took effect and were not taken back, oldest first. */
    public List<Entry> inEffect() {
        return entries(
                "where lineage <> '' and application_id in (select id from application where reverted_after is null) order by application_id, ordinal");
    }

    private List<Entry> entries(String clauses, Object... arguments) {
        return store.select(EntryRow.class, clauses, arguments).stream()
                .map(row -> new Entry(
                        row.applicationId,
                        ObjectRef.parse(row.ref),
                        row.action,
                        row.reason,
                        row.lineage.lines().toList(),
                        new TreeSet<>(row.parts.lines().toList()),
                        row.content))
                .toList();
    }

    /** The entries' own {@code application} is ignored. */
    public void add(
            String patch, int version, String status, Range revisions, List<String> children, List<Entry> entries) {
        store.write(() -> {
            ApplicationRow row = new ApplicationRow();
            row.id = store.first(ApplicationRow.class, "order by id desc")
                            .map(last -> last.id)
                            .orElse(0L)
                    + 1;
            row.patchKey = Names.fold(patch);
            row.name = patch;
            row.version = version;
            row.status = status;
            row.children = String.join("\n", children);
            row.afterRevision = revisions.after();
            row.lastRevision = revisions.last();
            store.insert(row);
            for (int i = 0; i < entries.size(); i++) {
                store.insert(row(row.id, i, entries.get(i)));
            }
        });
    }

    private static EntryRow row(long application, int ordinal, Entry entry) {
        EntryRow row = new EntryRow();
        row.applicationId = application;
        row.ordinal = ordinal;
        row.ref = entry.ref().toString();
        row.action = entry.action();
        row.reason = entry.reason();
        row.lineage = String.join("\n", entry.lineage());
        row.parts = String.join("\n", entry.parts());
        row.content = entry.text();
        return row;
    }

    public void markReverted(Application application, Range revisions) {
        store.write(() -> store.first(ApplicationRow.class, "where id = ?", application.id())
                .ifPresent(row -> {
                    row.revertedAfter = revisions.after();
                    row.revertedLast = revisions.last();
                    store.update(row);
                }));
    }
}
