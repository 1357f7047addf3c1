package org.loadstone.patch;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.loadstone.model.Container;
import org.loadstone.model.DesignObject;
import org.loadstone.model.design.Design;
import org.loadstone.model.design.Kind;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Ownership;
import org.loadstone.model.design.Scope;
import org.loadstone.patch.compare.Difference;
import org.loadstone.patch.compare.Parts;
import org.loadstone.repository.Patches.Item;
import org.loadstone.repository.Revision;

/** What an open patch points at, while it is being changed. */
final class PatchItems {
    private final Timeline timeline;
    private final Design design;
    private final Map<String, Item> items = new TreeMap<>();
    private int changed;

    /** Items follow their objects through renames. */
    PatchItems(Timeline timeline, List<Item> stored) {
        this.timeline = timeline;
        this.design = timeline.design();
        for (Item item : stored) {
            ObjectRef now = item.tombstone() != 0 || item.revision() == 0
                    ? item.ref()
                    : timeline.refOf(timeline.newest(timeline.revision(item.revision())));
            put(new Item(now, item.tombstone(), item.revision(), item.parts(), item.basis(), item.active()));
        }
        changed = 0;
    }

    /** By object. */
    List<Item> all() {
        return items.values().stream().sorted(Comparator.comparing(Item::ref)).toList();
    }

    /** How many have been added, changed or removed. */
    int changed() {
        return changed;
    }

    private static String key(Item item) {
        return item.ref().key() + " " + item.tombstone();
    }

    /** Children add up, and the whole object takes their place. */
    private void put(Item item) {
        Item before = items.get(key(item));
        Item after = item;
        if (before != null && !item.parts().isEmpty()) {
            SortedSet<String> parts = new TreeSet<>(before.parts());
            parts.addAll(before.parts().isEmpty() ? Set.of() : item.parts());
            after = new Item(
                    item.ref(), 0, item.revision(), parts, Math.min(before.basis(), item.basis()), item.active());
        }
        changed += before == null || !before.parts().equals(after.parts()) || before.active() != after.active() ? 1 : 0;
        items.put(key(item), after);
    }

    void add(Selection selection) {
        Optional<Revision> deletion = timeline.head(selection.ref())
                .filter(head -> timeline.isFinalDeletion(head)
                        && design.member(selection.ref()).isEmpty());
        ObjectRef ref = deletion.isPresent()
                ? selection.ref()
                : design.require(selection.ref()).ref();
        if (!Needs.canTravel(design, ref)) {
            throw new LoadstoneException(ref
                    + (ref.kind() == Kind.CONFIGURATION
                            ? " is a configuration, and those never travel in patches."
                            : " is predefined, and so travels only by import."));
        }
        if (deletion.isPresent()) {
            addDeletion(deletion.get());
            return;
        }
        Scope.Member member = design.require(ref);
        if (member.ownership() == Ownership.REFERENCE) {
            put(new Item(ref, 0, 0, new TreeSet<>(), 0, true));
        } else if (member.document().object() instanceof Container container && selection.child() == null) {
            addContents(container);
        } else {
            addOwned(member, selection.child());
        }
    }

    private void addContents(Container container) {
        design.documents().stream()
                .filter(document -> Names.same(document.ref().container(), container.getName()))
                .forEach(document -> add(Selection.whole(document.ref())));
        container.getLinks().forEach(link -> add(new Selection(design.topLevel().ref(container), Parts.keyOf(link))));
    }

    private void addOwned(Scope.Member member, String child) {
        long revision = member.document().revision();
        if (child == null) {
            put(new Item(member.ref(), 0, revision, new TreeSet<>(), 0, true));
            return;
        }
        DesignObject now = member.document().object();
        SortedSet<String> parts = new TreeSet<>(Set.of(Parts.find(now, child)));
        // The rest of the object is taken from before the child last changed.
        List<Revision> lineage = timeline.lineage(member);
        int basis = lineage.size() - 1;
        while (basis > 0
                && !lineage.get(basis - 1).isDeletion()
                && hasAlready(timeline.object(lineage.get(basis)), now, parts)) {
            basis--;
        }
        put(new Item(member.ref(), 0, revision, parts, lineage.get(basis).id(), true));
    }

    private static boolean hasAlready(DesignObject version, DesignObject now, Set<String> parts) {
        return Parts.text(version).equals(Parts.text(Parts.overlay(version, now, parts)));
    }

    private void addDeletion(Revision tombstone) {
        put(new Item(timeline.refOf(tombstone), tombstone.id(), tombstone.id(), new TreeSet<>(), 0, true));
    }

    void add(WorkingPatches.TimeRange range) {
        Set<String> containers = range.containers().stream()
                .map(name -> Names.key(design.require(ObjectRef.topLevel(Kind.CONTAINER, name))
                        .ref()
                        .name()))
                .collect(Collectors.toSet());
        Predicate<ObjectRef> wanted = ref -> Needs.canTravel(design, ref)
                && (containers.isEmpty()
                        || containers.contains(Names.key(ref.kind() == Kind.CONTAINER ? ref.name() : ref.container())));
        design.documents().stream()
                .filter(document -> wanted.test(document.ref()))
                .forEach(document -> addChanges(design.require(document.ref()), range));
        timeline.all().stream()
                .filter(revision ->
                        range.deletions() && timeline.isFinalDeletion(revision) && range.contains(revision.savedAt()))
                .filter(revision -> wanted.test(timeline.refOf(revision))
                        && timeline.refOf(revision).kind() != Kind.CONTAINER)
                .forEach(this::addDeletion);
    }

    private void addChanges(Scope.Member member, WorkingPatches.TimeRange range) {
        List<Revision> chain =
                timeline.chain(timeline.revision(member.document().revision()));
        List<Revision> inside = chain.stream()
                .filter(revision -> range.contains(revision.savedAt()))
                .toList();
        if (inside.isEmpty() || inside.get(inside.size() - 1).isDeletion()) {
            return;
        }
        Optional<Revision> start =
                inside.get(0).parent().map(timeline::revision).filter(revision -> !revision.isDeletion());
        DesignObject after = timeline.object(inside.get(inside.size() - 1));
        if (start.isEmpty() && !(after instanceof Container)) {
            add(Selection.whole(member.ref()));
        } else if (start.isEmpty()) {
            ((Container) member.document().object()).getLinks().forEach(link -> addOwned(member, Parts.keyOf(link)));
        } else {
            addDifferences(member, start.get(), after);
        }
    }

    private void addDifferences(Scope.Member member, Revision start, DesignObject after) {
        DesignObject before = timeline.object(start);
        SortedSet<String> parts = Difference.between(before, after).stream()
                .map(Difference::key)
                .collect(Collectors.toCollection(TreeSet::new));
        // A new order of the children is not the change of any one of them.
        boolean expressible = Parts.text(Parts.overlay(before, after, parts)).equals(Parts.text(after));
        if (!parts.isEmpty() || !timeline.refOf(start).equals(member.ref())) {
            put(new Item(
                    member.ref(),
                    0,
                    member.document().revision(),
                    expressible ? parts : new TreeSet<>(),
                    start.id(),
                    true));
        }
    }

    /** Removes, or else makes active or inactive. */
    void change(Selection selection, Optional<Boolean> active) {
        ObjectRef ref = selection.ref();
        List<Item> meant = items.values().stream()
                .filter(item -> item.ref().equals(ref)
                        || (ref.isTopLevel()
                                && item.ref().in(ObjectRef.TOP_LEVEL).equals(ref)))
                .toList();
        if (meant.isEmpty()) {
            throw new LoadstoneException(
                    "The patch does not hold " + ref + ". 'loadstone patch show' lists what it holds.");
        }
        for (Item item : meant) {
            SortedSet<String> parts = new TreeSet<>(item.parts());
            if (selection.child() != null
                    && (active.isPresent()
                            || !parts.removeIf(part -> part.equalsIgnoreCase(selection.child())
                                    || part.endsWith("/" + Names.key(selection.child()))))) {
                throw new LoadstoneException("Only a child that was added on its own can be taken out of " + ref
                        + ", and only by removing it.");
            }
            items.remove(key(item));
            changed++;
            if (active.isPresent() || (selection.child() != null && !parts.isEmpty())) {
                items.put(
                        key(item),
                        new Item(
                                item.ref(),
                                item.tombstone(),
                                item.revision(),
                                parts,
                                item.basis(),
                                active.orElse(item.active())));
            }
        }
    }
}
