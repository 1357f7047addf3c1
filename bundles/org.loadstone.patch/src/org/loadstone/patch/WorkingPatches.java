package org.loadstone.patch;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.loadstone.model.DesignObject;
import org.loadstone.model.design.Design;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Suggestions;
import org.loadstone.model.design.WholeFiles;
import org.loadstone.model.design.Wording;
import org.loadstone.patch.compare.Comparison;
import org.loadstone.patch.compare.Difference;
import org.loadstone.patch.file.PatchEntry;
import org.loadstone.patch.file.PatchFile;
import org.loadstone.patch.file.PatchReader;
import org.loadstone.patch.file.PatchWriter;
import org.loadstone.repository.Patches;
import org.loadstone.repository.Patches.Patch;
import org.loadstone.repository.Role;
import org.loadstone.workspace.DocumentHistory;
import org.loadstone.workspace.SaveDesign;
import org.loadstone.workspace.Workspace;
import org.loadstone.workspace.access.Access;

/** Makes patches: creates them, fills them, closes and exports them. */
public final class WorkingPatches {
    private final Workspace workspace;
    private final Patches store;

    /**
     * From {@code since} up to but not including {@code until}.
     *
     * @param containers empty for all, and for the top level too
     * @param deletions whether to take what was deleted as well
     */
    public record TimeRange(Instant since, Instant until, List<String> containers, boolean deletions) {
        public TimeRange {
            if (!since.isBefore(until)) {
                throw new LoadstoneException("The time range ends before it starts.");
            }
        }

        boolean contains(Instant time) {
            return !time.isBefore(since) && time.isBefore(until);
        }
    }

    public WorkingPatches(Workspace workspace) {
        this.workspace = workspace;
        this.store = workspace.repository().patches();
    }

    public Patch require(String name) {
        return store.find(name)
                .orElseThrow(() -> new LoadstoneException("There is no patch '" + name + "' made in this workspace. "
                        + Suggestions.didYouMean(
                                name, store.all().stream().map(Patch::name).toList(), "Create it first.")));
    }

    /** What it points at, under the objects' present names. */
    public List<Patches.Item> items(String name) {
        return new PatchItems(new Timeline(workspace), store.items(require(name).name())).all();
    }

    public Patch create(String name, String description) {
        if (!name.matches("[A-Za-z0-9][A-Za-z0-9_.-]{0,99}")) {
            throw new LoadstoneException(
                    "'" + name
                            + "' cannot name a patch, since it also names its file. Use up to 100 letters, digits, '_', '.' and '-'.");
        }
        return change(() -> {
            if (store.find(name).isPresent()) {
                throw new LoadstoneException("Patch '" + name + "' already exists. Choose another name, or reopen it.");
            }
            return save(new Patch(name, 1, false, description, List.of()), "created", "");
        });
    }

    /**
     * A container stands for all its own objects, and a deleted object for its deletion. Returns how many entries changed.
     *
     * @param deep whether to add all that the objects link to as well
     */
    public int add(String name, List<Selection> named, boolean deep) {
        DocumentHistory history = new DocumentHistory(workspace);
        List<Selection> selections = named.stream()
                .map(each -> new Selection(history.withContainer(each.ref()), each.child()))
                .toList();
        return edit(name, (items, design) -> {
            selections.forEach(items::add);
            if (deep) {
                Set<ObjectRef> chosen = selections.stream()
                        .map(Selection::ref)
                        .filter(ref -> design.member(ref).isPresent()
                                || items.all().stream()
                                        .noneMatch(item -> item.ref().equals(ref)))
                        .map(ref -> design.require(ref).ref())
                        .collect(Collectors.toSet());
                List<ObjectRef> starts = chosen.stream()
                        .flatMap(ref -> SaveDesign.deletedWith(design, ref).stream())
                        .toList();
                new Needs(workspace.planner(design))
                        .closure(starts).stream()
                                .filter(ref -> !chosen.contains(ref))
                                .forEach(ref -> items.add(Selection.whole(ref)));
            }
        });
    }

    /** Adds what is new or changed in the range, down to the child. Returns how many entries changed. */
    public int add(String name, TimeRange range) {
        return edit(name, (items, design) -> items.add(range));
    }

    public int remove(String name, List<Selection> selections) {
        return edit(
                name, (items, design) -> selections.forEach(selection -> items.change(selection, Optional.empty())));
    }

    /** An inactive entry stays in the patch, but is left out when it is closed. */
    public int setActive(String name, List<Selection> selections, boolean active) {
        return edit(
                name, (items, design) -> selections.forEach(selection -> items.change(selection, Optional.of(active))));
    }

    private int edit(String name, BiConsumer<PatchItems, Design> change) {
        return change(() -> {
            Timeline timeline = new Timeline(workspace);
            PatchItems items = new PatchItems(timeline, store.items(open(name).name()));
            change.accept(items, timeline.design());
            store.setItems(name, items.all());
            return items.changed();
        });
    }

    public Patch addChild(String name, String childName) {
        return change(() -> {
            Patch patch = open(name);
            Patch child = require(childName);
            if (holds(child, patch.name(), new HashSet<>())) {
                throw new LoadstoneException("Patch '" + child.name() + "' is or holds '" + patch.name()
                        + "', so adding it would make a cycle.");
            }
            return withChildren(
                    patch,
                    Stream.concat(patch.children().stream(), Stream.of(child.name()))
                            .distinct()
                            .toList());
        });
    }

    private boolean holds(Patch patch, String name, Set<String> seen) {
        return patch.name().equals(name)
                || (seen.add(patch.name())
                        && patch.children().stream().anyMatch(child -> holds(require(child), name, seen)));
    }

    public Patch removeChild(String name, String childName) {
        return change(() -> {
            Patch patch = open(name);
            List<String> children = new ArrayList<>(patch.children());
            if (!children.remove(require(childName).name())) {
                throw new LoadstoneException("Patch '" + childName + "' is not a child of '" + patch.name() + "'.");
            }
            return withChildren(patch, children);
        });
    }

    private Patch withChildren(Patch patch, List<String> children) {
        Patch changed = new Patch(patch.name(), patch.version(), false, patch.description(), children);
        store.save(changed);
        return changed;
    }

    /** Fixes the contents, and returns warnings about what they need that the patch lacks. */
    public List<String> close(String name) {
        return change(() -> {
            Patch patch = open(name);
            Timeline timeline = new Timeline(workspace);
            Closing closing = closing(patch, timeline, child -> {
                if (!child.closed()) {
                    throw new LoadstoneException("Its child patch '" + child.name() + "' is open. Close that first.");
                }
                return contents(child.name(), null);
            });
            PatchFile file = readable(closing.file(patch, workspace.repository().user()));
            store.freeze(patch, PatchWriter.text(file));
            save(
                    new Patch(patch.name(), patch.version(), true, patch.description(), patch.children()),
                    "closed",
                    Wording.count(file.entries().size(), "object"));
            return closing.warnings(new Needs(workspace.planner(timeline.design())));
        });
    }

    private Closing closing(Patch patch, Timeline timeline, Function<Patch, PatchFile> children) {
        Closing closing = new Closing(timeline);
        new PatchItems(timeline, store.items(patch.name()))
                .all().stream().filter(item -> !item.isLeftOut()).forEach(closing::add);
        patch.children().forEach(child -> closing.include(children.apply(require(child)), patch.name()));
        return closing;
    }

    public Patch reopen(String name) {
        return change(() -> {
            Patch patch = require(name);
            if (!patch.closed()) {
                throw new LoadstoneException("Patch '" + patch.name() + "' is already open.");
            }
            return save(
                    new Patch(patch.name(), patch.version() + 1, false, patch.description(), patch.children()),
                    "reopened",
                    "");
        });
    }

    /**
     * What a version holds. For the open version, that is what closing it now would give.
     *
     * @param version null for the newest
     */
    public PatchFile contents(String name, Integer version) {
        Patch patch = require(name);
        int wanted = Objects.requireNonNullElse(version, patch.version());
        if (wanted == patch.version() && !patch.closed()) {
            return readable(closing(patch, new Timeline(workspace), child -> contents(child.name(), null))
                    .file(patch, workspace.repository().user()));
        }
        return readable(PatchReader.parse(frozen(patch, wanted)));
    }

    private String frozen(Patch patch, int version) {
        return store.frozen(patch.name(), version)
                .orElseThrow(() -> new LoadstoneException(
                        version == patch.version()
                                ? "Patch '" + patch.name()
                                        + "' is open, and only a closed one can be exported. Close it first."
                                : "Patch '" + patch.name() + "' has no version " + version + "; its newest is "
                                        + patch.version() + "."));
    }

    /**
     * Writes {@code <name><version>.xml} into the folder.
     *
     * @param version null for the newest
     */
    public Path export(String name, Integer version, Path folder) {
        Patch patch = require(name);
        int wanted = Objects.requireNonNullElse(version, patch.version());
        String text = frozen(patch, wanted);
        Access access = workspace.access();
        access.require(Role.DEVELOPER, "export patches");
        if (access.mayHide()) {
            readable(PatchReader.parse(text));
        }
        Path file = folder.resolve(patch.name() + wanted + ".xml");
        try {
            // "fix" version 11 and "fix1" version 1 have the same file name.
            if (Files.exists(file)
                    && !Files.readString(file).replace("\r\n", "\n").equals(text)) {
                throw new LoadstoneException(
                        file + " exists and holds something else. Remove it, or export to another folder.");
            }
            Files.createDirectories(folder);
            WholeFiles.write(file, text);
        } catch (IOException e) {
            throw LoadstoneException.cannot("write " + file, e);
        }
        store.log(patch.name(), wanted, "exported", file.toAbsolutePath().toString());
        return file;
    }

    private Patch open(String name) {
        Patch patch = require(name);
        if (patch.closed()) {
            throw new LoadstoneException("Patch '" + patch.name()
                    + "' is closed, and only an open one can be changed. Reopen it first, which makes it version "
                    + (patch.version() + 1) + ".");
        }
        return patch;
    }

    private Patch save(Patch patch, String action, String detail) {
        store.save(patch);
        store.log(patch.name(), patch.version(), action, detail);
        return patch;
    }

    /** What two patches, or two versions of one, hold. */
    public static Comparison compare(PatchFile left, PatchFile right) {
        Comparison texts = Comparison.of(left.label(), objects(left), right.label(), objects(right));
        Map<String, List<String>> remarks = new LinkedHashMap<>();
        for (List<PatchFile> pair : List.of(List.of(left, right), List.of(right, left))) {
            List<String> only = new ArrayList<>(textless(pair.get(0)));
            only.removeAll(textless(pair.get(1)));
            if (!only.isEmpty()) {
                remarks.merge(
                        "Only " + pair.get(0).label(),
                        only,
                        (one, other) ->
                                Stream.concat(one.stream(), other.stream()).toList());
            }
        }
        return new Comparison(
                texts.title(),
                texts.leftName(),
                texts.rightName(),
                texts.objects().stream()
                        .map(object -> object.change() == Difference.Change.CHANGED
                                ? object
                                : object.withNote(
                                        "Only " + (object.left() == null ? right : left).label() + " holds it."))
                        .toList(),
                remarks);
    }

    private static Map<ObjectRef, DesignObject> objects(PatchFile patch) {
        return patch.entries().stream()
                .filter(entry -> entry.text() != null)
                .collect(Collectors.toMap(PatchEntry::ref, PatchEntry::object, (one, other) -> other));
    }

    private static Set<String> textless(PatchFile patch) {
        return patch.entries().stream()
                .filter(entry -> entry.text() == null)
                .map(entry -> (entry.deletion() ? "deletes " : "references ") + entry.ref())
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private <T> T change(Supplier<T> work) {
        workspace.access().require(Role.DEVELOPER, "make patches");
        return workspace.repository().inTransaction(work);
    }

    private PatchFile readable(PatchFile file) {
        new DocumentHistory(workspace)
                .requireRead(file.entries().stream().map(PatchEntry::ref).toList());
        return file;
    }
}
