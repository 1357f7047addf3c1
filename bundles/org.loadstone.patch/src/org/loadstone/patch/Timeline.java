package org.loadstone.patch;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.loadstone.lang.Lode;
import org.loadstone.model.DesignObject;
import org.loadstone.model.design.Design;
import org.loadstone.model.design.Document;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Scope;
import org.loadstone.repository.Revision;
import org.loadstone.workspace.Workspace;

/** All revisions of a workspace at one moment, as the histories of its objects. */
final class Timeline {
    private final Design design;
    private final Map<Long, Revision> byId = new LinkedHashMap<>();
    private final Map<Long, ObjectRef> refs = new HashMap<>();
    private final Map<ObjectRef, Revision> heads = new TreeMap<>();
    private final Map<Long, Revision> successors = new HashMap<>();
    private final Map<Long, Long> merges;
    private long last;

    Timeline(Workspace workspace) {
        // In a transaction, so that the design and the revisions are of the same moment.
        design = workspace.repository().inTransaction(() -> {
            workspace.repository().revisions().all().forEach(this::add);
            return workspace.design();
        });
        merges = workspace.repository().revisions().merges();
    }

    private void add(Revision revision) {
        last = revision.id();
        byId.put(last, revision);
        refs.put(last, revision.ref());
        heads.put(refs.get(last), revision);
        if (revision.renamedTo().isEmpty()) {
            revision.parent().ifPresent(parent -> successors.put(parent, revision));
        }
    }

    Design design() {
        return design;
    }

    long last() {
        return last;
    }

    /** Oldest first. */
    Collection<Revision> all() {
        return byId.values();
    }

    Revision revision(long id) {
        return byId.get(id);
    }

    ObjectRef refOf(Revision revision) {
        return refs.get(revision.id());
    }

    Optional<Revision> head(ObjectRef ref) {
        return Optional.ofNullable(heads.get(ref));
    }

    /** The newest revision of the object that this is a revision of, through its renames. It may be a deletion. */
    Revision newest(Revision revision) {
        Revision newest =
                revision.renamedTo().isPresent() ? byId.get(revision.parent().orElseThrow()) : revision;
        while (successors.containsKey(newest.id())) {
            newest = successors.get(newest.id());
        }
        return newest;
    }

    /** Whether it deleted an object that has stayed deleted. */
    boolean isFinalDeletion(Revision revision) {
        return revision.isDeletion() && revision.renamedTo().isEmpty() && !successors.containsKey(revision.id());
    }

    /** An object's own revisions up to this one, oldest first. */
    List<Revision> chain(Revision tip) {
        List<Revision> chain = new ArrayList<>();
        for (Revision next = tip;
                next != null;
                next = next.parent().map(byId::get).orElse(null)) {
            chain.add(next);
        }
        Collections.reverse(chain);
        return chain;
    }

    /** What a live object has been, oldest first. A reference has been what its original has. */
    List<Revision> lineage(Scope.Member member) {
        return lineage(byId.get(member.document().revision()));
    }

    /** As {@link #chain}, but each time that a clone was made or merged, its original's revisions so far come first. */
    List<Revision> lineage(Revision tip) {
        List<Revision> original =
                design.inherited(refOf(tip)).map(this::lineage).orElse(List.of());
        List<Revision> lineage = new ArrayList<>();
        int taken = 0;
        Revision previous = null;
        for (Revision revision : chain(tip)) {
            int known = previous == null || previous.isDeletion() ? countUpTo(original, revision) : taken;
            lineage.addAll(original.subList(taken, Math.max(taken, known)));
            lineage.add(revision);
            taken = Math.max(taken, known);
            previous = revision;
        }
        return lineage;
    }

    /** One import may save a clone before its original. */
    private static int countUpTo(List<Revision> original, Revision clone) {
        return (int) original.stream()
                .takeWhile(revision ->
                        revision.id() < clone.id() || revision.savedAt().equals(clone.savedAt()))
                .count();
    }

    /** The newest revision of its original that a clone has taken in, if the original is not the younger. */
    Optional<Revision> basis(Scope.Member clone) {
        List<Revision> chain = chain(byId.get(clone.document().revision()));
        int start = chain.size() - 1;
        while (start > 0 && !chain.get(start - 1).isDeletion()) {
            start--;
        }
        List<Revision> original = lineage(design.inherited(clone.ref()).orElseThrow());
        Set<Long> merged = chain.subList(start, chain.size()).stream()
                .map(revision -> merges.get(revision.id()))
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
        int known = countUpTo(original, chain.get(start));
        return IntStream.range(0, original.size())
                .filter(i -> i < known || merged.contains(original.get(i).id()))
                .mapToObj(original::get)
                .reduce((earlier, later) -> later)
                .filter(revision -> !revision.isDeletion());
    }

    /** A revision's model, or null for a deletion. It may be shared. */
    DesignObject object(Revision revision) {
        if (revision.isDeletion()) {
            return null;
        }
        return design.member(refOf(revision))
                .map(Scope.Member::document)
                .filter(document -> document.revision() == revision.id())
                .map(Document::object)
                .orElseGet(() -> Lode.read(revision.text()));
    }
}
