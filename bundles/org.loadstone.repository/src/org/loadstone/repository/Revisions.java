package org.loadstone.repository;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.loadstone.model.design.Document;
import org.loadstone.model.design.ObjectRef;

/** The history of every document. Nothing in it is ever changed or removed. */
public final class Revisions {
    private static final int FEW = 50;

    private final Store store;

    Revisions(Store store) {
        this.store = store;
    }

    public Optional<Revision> latest() {
        return store.first(Revision.class, "order by id desc");
    }

    public Optional<Revision> find(long id) {
        return store.first(Revision.class, "where id = ?", id);
    }

    public Optional<Revision> head(ObjectRef ref) {
        return store.first(Revision.class, "where ref_key = ? order by id desc", ref.key());
    }

    /** The newest revision of each document that changed after the given revision, deletions included; oldest first. */
    public List<Revision> headsAfter(long id) {
        return store.select(
                Revision.class,
                "where id in (select max(id) from revision where id > ? group by ref_key) order by id",
                id);
    }

    /** Newest first. */
    public List<Revision> history(ObjectRef ref) {
        return store.select(Revision.class, "where ref_key = ? order by id desc", ref.key());
    }

    /** Appends a revision for each change that differs from its document's head, and returns those. */
    public List<Revision> append(List<Change> changes) {
        return store.inTransaction(() -> {
            Map<String, Revision> heads = new HashMap<>();
            List<Revision> known = changes.size() > FEW
                    ? headsAfter(0)
                    : changes.stream()
                            .flatMap(change -> head(change.ref()).stream())
                            .toList();
            known.forEach(head -> heads.put(head.refKey(), head));
            long id = latest().map(Revision::id).orElse(0L);
            Instant now = Instant.now();
            List<Revision> appended = new ArrayList<>();
            for (Change change : changes) {
                Revision head = heads.get(change.ref().key());
                if (!Objects.equals(change.text(), head == null ? null : head.text())) {
                    Revision revision = new Revision(++id, change, head == null ? null : head.id(), store.user(), now);
                    store.insert(revision);
                    heads.put(revision.refKey(), revision);
                    appended.add(revision);
                }
            }
            return appended;
        });
    }

    public Optional<Origin> origin(Document document) {
        return store.first(
                Origin.class,
                "where ref_key = ? and revision_id = ?",
                document.ref().key(),
                document.revision());
    }

    public void setOrigins(List<Origin> origins) {
        store.write(() -> {
            Map<String, Origin> known = new HashMap<>();
            store.select(Origin.class, "").forEach(origin -> known.put(origin.refKey(), origin));
            for (Origin origin : origins) {
                Origin before = known.get(origin.refKey());
                if (before == null) {
                    store.insert(origin);
                } else if (!before.sameAs(origin)) {
                    store.update(origin);
                }
            }
        });
    }
}
