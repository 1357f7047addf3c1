package org.loadstone.workspace;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.loadstone.model.design.Design;
import org.loadstone.model.design.Document;
import org.loadstone.model.design.ObjectRef;

/**
 * Changes to save together.
 *
 * @param renames the former name of each saved document that had one; those need not be among the deleted
 * @param reverts for each saved or deleted document that takes a revision back, that revision
 */
public record Edit(
        Collection<Document> saved,
        Collection<ObjectRef> deleted,
        Map<ObjectRef, ObjectRef> renames,
        Map<ObjectRef, Long> reverts) {
    public Edit(Collection<Document> saved, Collection<ObjectRef> deleted) {
        this(saved, deleted, Map.of(), Map.of());
    }

    /** The deleted documents and the former names. */
    public Set<ObjectRef> gone() {
        Set<ObjectRef> gone = new LinkedHashSet<>(deleted);
        gone.addAll(renames.values());
        return gone;
    }

    public Design appliedTo(Design design) {
        return design.with(saved, gone());
    }
}
