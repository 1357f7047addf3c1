package org.loadstone.workspace;

import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.loadstone.model.design.Design;
import org.loadstone.model.design.Kind;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Scope;
import org.loadstone.repository.Revision;
import org.loadstone.repository.Revisions;
import org.loadstone.workspace.access.Access;

/** The revisions of objects, deleted ones included. */
public final class DocumentHistory {
    private final Workspace workspace;

    public DocumentHistory(Workspace workspace) {
        this.workspace = workspace;
    }

    /** Newest first, and never empty. A reference has its original's. */
    public List<Revision> of(ObjectRef named) {
        ObjectRef ref = withContainer(named);
        Design design = workspace.design();
        Revisions revisions = workspace.repository().revisions();
        List<Revision> deleted = design.member(ref).isEmpty() ? revisions.history(ref) : List.of();
        requireRead(List.of(deleted.isEmpty() ? design.require(ref).ref() : ref));
        return deleted.isEmpty()
                ? revisions.history(design.require(ref).document().ref())
                : deleted;
    }

    /** Adds the container that a user left out of a deleted object's name. Any other name stays as it is. */
    public ObjectRef withContainer(ObjectRef ref) {
        Predicate<ObjectRef> named = other -> other.in(ObjectRef.TOP_LEVEL).equals(ref);
        if (!ref.isTopLevel()
                || workspace.repository().revisions().head(ref).isPresent()
                || workspace.design().members().stream().map(Scope.Member::ref).anyMatch(named)) {
            return ref;
        }
        List<ObjectRef> gone = deleted().stream().filter(named).toList();
        if (gone.size() > 1) {
            throw new LoadstoneException("Several containers had " + ref + ". Did you mean "
                    + gone.stream().map(ObjectRef::toString).collect(Collectors.joining(" or ")) + "?");
        }
        return gone.isEmpty() ? ref : gone.get(0);
    }

    /** For objects by the names that they once had. */
    public void requireRead(Collection<ObjectRef> refs) {
        Access access = workspace.access();
        if (access.mayHide()) {
            refs.forEach(ref -> access.requireRead(presentName(ref)));
        }
    }

    /** Likewise, for leaving them out. */
    public Predicate<ObjectRef> readable() {
        Access access = workspace.access();
        return ref -> !access.mayHide() || access.canRead(presentName(ref));
    }

    /** Grants go along with a rename, so a former name has none. */
    private ObjectRef presentName(ObjectRef ref) {
        ObjectRef present = followRenames(ref);
        return present.isTopLevel()
                ? present
                : present.in(followRenames(ObjectRef.topLevel(Kind.CONTAINER, present.container()))
                        .name());
    }

    private ObjectRef followRenames(ObjectRef ref) {
        return workspace
                .repository()
                .revisions()
                .head(ref)
                .flatMap(Revision::renamedTo)
                .map(this::followRenames)
                .orElse(ref);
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
