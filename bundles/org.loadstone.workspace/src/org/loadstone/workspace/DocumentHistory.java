package org.loadstone.workspace;

import java.util.List;
import org.loadstone.model.design.Design;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.repository.Revision;
import org.loadstone.repository.Revisions;

/** The revisions of objects, deleted ones included. */
public final class DocumentHistory {
    private final Workspace workspace;

    public DocumentHistory(Workspace workspace) {
        this.workspace = workspace;
    }

    /** Newest first, and never empty. A reference has its original's. */
    public List<Revision> of(ObjectRef ref) {
        Design design = workspace.design();
        Revisions revisions = workspace.repository().revisions();
        List<Revision> deleted = design.member(ref).isEmpty() ? revisions.history(ref) : List.of();
        return deleted.isEmpty()
                ? revisions.history(design.require(ref).document().ref())
                : deleted;
    }

    /** One that holds a text. */
    public Revision revision(ObjectRef ref, long id) {
        return of(ref).stream()
                .filter(revision -> revision.id() == id && !revision.isDeletion())
                .findFirst()
                .orElseThrow(() -> new LoadstoneException(ref + " has no text in revision " + id
                        + ". 'loadstone history " + ref + "' lists its revisions."));
    }

    /** The objects that were deleted and have not come back. A rename is no deletion. */
    public List<ObjectRef> deleted() {
        return workspace.repository().revisions().headsAfter(0).stream()
                .filter(head -> head.isDeletion() && head.renamedTo().isEmpty())
                .map(Revision::ref)
                .sorted()
                .toList();
    }
}
