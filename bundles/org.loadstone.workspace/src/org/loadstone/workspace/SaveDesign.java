package org.loadstone.workspace;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.loadstone.lang.Lode;
import org.loadstone.model.Container;
import org.loadstone.model.DesignObject;
import org.loadstone.model.design.Design;
import org.loadstone.model.design.Document;
import org.loadstone.model.design.Hashes;
import org.loadstone.model.design.Kind;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Ownership;
import org.loadstone.model.design.Scope;
import org.loadstone.model.design.Secrets;
import org.loadstone.plan.lineage.Impact;
import org.loadstone.plan.lineage.Lineage;
import org.loadstone.repository.Change;
import org.loadstone.repository.Revision;
import org.loadstone.workspace.access.EditGuard;

/** Saves and deletes documents, all or nothing. A design with errors can be saved. */
public final class SaveDesign {
    private final Workspace workspace;

    public SaveDesign(Workspace workspace) {
        this.workspace = workspace;
    }

    /**
     * Saves an edited or new object.
     *
     * @param opened the object as it was when editing began, or null if it is new. If that was a reference, saving
     *     makes a clone; if it had another name, its history moves to the new one.
     * @throws SaveConflict if someone saved it meanwhile
     */
    public Scope.Member save(String container, DesignObject object, Scope.Member opened) {
        Document document = Document.unsaved(container, Lode.read(Lode.print(object)));
        return workspace.repository().inTransaction(() -> {
            Design design = workspace.design();
            boolean renamed = opened != null && !opened.ref().equals(document.ref());
            if (opened != null) {
                checkUnchanged(design, opened);
            }
            if ((opened == null || renamed) && design.member(document.ref()).isPresent()) {
                throw new LoadstoneException(document.ref() + " already exists. Choose another name.");
            }
            checkWritable(design, document.ref());
            boolean sameAsBase = opened != null
                    && opened.ownership() == Ownership.REFERENCE
                    && Lode.print(opened.document().object()).equals(Lode.print(object));
            if (!sameAsBase) {
                apply(renamed ? moved(design, opened, document) : new Edit(List.of(document), List.of()));
            }
            return workspace.design().require(document.ref());
        });
    }

    private void checkUnchanged(Design design, Scope.Member opened) {
        Optional<Document> now = design.member(opened.ref()).map(Scope.Member::document);
        if (now.filter(document -> document.revision() == opened.document().revision())
                .isEmpty()) {
            ObjectRef changed = now.map(Document::ref).orElse(opened.document().ref());
            throw new SaveConflict(
                    workspace.repository().revisions().head(changed).orElseThrow());
        }
    }

    private static Edit moved(Design design, Scope.Member opened, Document renamed) {
        if (opened.ref().kind() != renamed.ref().kind()) {
            throw new LoadstoneException(opened.ref() + " cannot become a "
                    + renamed.ref().kind().label() + ". Create that as a new object.");
        }
        List<Document> saved = new ArrayList<>(List.of(renamed));
        Map<ObjectRef, ObjectRef> renames = new HashMap<>(
                opened.ownership() == Ownership.REFERENCE ? Map.of() : Map.of(renamed.ref(), opened.ref()));
        for (Document member : contents(design, opened.ref())) {
            saved.add(Document.unsaved(renamed.ref().name(), EcoreUtil.copy(member.object())));
            renames.put(member.ref().in(renamed.ref().name()), member.ref());
        }
        return new Edit(saved, List.of(), renames, Map.of());
    }

    /** What deleting an object deletes: itself and, for a container, its own objects. */
    public static List<ObjectRef> deletedWith(Design design, ObjectRef ref) {
        return Stream.concat(Stream.of(ref), contents(design, ref).stream().map(Document::ref))
                .toList();
    }

    private static List<Document> contents(Design design, ObjectRef ref) {
        return ref.kind() != Kind.CONTAINER
                ? List.of()
                : design.documents().stream()
                        .filter(document -> Names.same(document.ref().container(), ref.name()))
                        .toList();
    }

    /** Deletes objects; their history stays. A clone goes back to being a reference, and a reference is hidden in its container. */
    public List<Revision> delete(List<ObjectRef> refs) {
        return workspace.repository().inTransaction(() -> {
            Design design = workspace.design();
            Set<ObjectRef> deleted = new LinkedHashSet<>();
            Links links = new Links(design);
            for (ObjectRef ref : refs) {
                Scope.Member member = design.require(ref);
                checkWritable(design, member.ref());
                if (member.ownership() == Ownership.REFERENCE) {
                    links.hide(member.ref());
                } else {
                    deleted.addAll(deletedWith(design, member.ref()));
                }
            }
            return apply(new Edit(
                    links.changed().stream()
                            .filter(container -> !deleted.contains(container.ref()))
                            .toList(),
                    deleted));
        });
    }

    /** Makes an object of another container a reference in this one, or shows again one that was hidden there. */
    public void reference(List<ObjectRef> originals, String container) {
        workspace.repository().inTransaction(() -> {
            Design design = workspace.design();
            Links links = new Links(design);
            for (ObjectRef ref : originals) {
                ObjectRef original = design.require(ref).ref();
                if (original.isTopLevel()) {
                    throw new LoadstoneException(
                            original + " stands at the top level, where every container sees it already.");
                }
                checkWritable(design, original.in(container));
                if (design.member(original.in(container)).isPresent()) {
                    throw new LoadstoneException(original.in(container)
                            + " already exists. To turn a clone back into a reference, delete it.");
                }
                links.add(original, container);
            }
            return apply(new Edit(links.changed(), List.of()));
        });
    }

    public static void checkWritable(Design design, ObjectRef ref) {
        if (ref.isTopLevel()) {
            return;
        }
        Container container = (Container) design.require(ObjectRef.topLevel(Kind.CONTAINER, ref.container()))
                .document()
                .object();
        if (container.isPredefined()) {
            throw new LoadstoneException(
                    "Container '" + container.getName() + "' is predefined, so only an import changes it."
                            + " Make the change in a container that extends it.");
        }
    }

    /** Saves over whatever is there, and returns the new revisions. The caller gives the objects up. */
    public List<Revision> apply(Edit edit) {
        return workspace.repository().inTransaction(() -> {
            EditGuard.admit(workspace, edit);
            return append(edit);
        });
    }

    private List<Revision> append(Edit edit) {
        List<Change> changes = new ArrayList<>();
        Map<ObjectRef, DesignObject> objects = new HashMap<>();
        edit.gone()
                .forEach(ref ->
                        changes.add(new Change(ref, null, null, edit.reverts().get(ref))));
        for (Document document : edit.saved()) {
            whyUnsavable(document).ifPresent(reason -> {
                throw new LoadstoneException(document.ref() + " cannot be saved. " + reason);
            });
            String text = Lode.print(document.object());
            changes.add(new Change(
                    document.ref(),
                    text,
                    Hashes.of(Lode.printWithoutPositions(document.object())),
                    edit.reverts().get(document.ref()),
                    edit.renames().get(document.ref())));
            objects.put(document.ref(), document.object());
        }
        List<Revision> appended = workspace.repository().revisions().append(changes);
        appended.stream()
                .filter(revision -> !revision.isDeletion())
                .forEach(revision -> workspace.loader().offer(revision, objects.get(revision.ref())));
        return appended;
    }

    static Optional<String> whyUnsavable(Document document) {
        Kind kind = document.ref().kind();
        if (document.ref().isTopLevel() ? kind.needsContainer() : !kind.fitsContainer()) {
            return Optional.of("A " + kind.label()
                    + (kind.needsContainer() ? " must stand in a container." : " cannot stand in a container."));
        }
        if (document.object() instanceof Container container
                && !container.getMembers().isEmpty()) {
            return Optional.of("A container's objects are saved one by one. Create them as new objects.");
        }
        return Secrets.whyUnsavable(document.object());
    }

    /**
     * Saves and deletes objects that were worked out from the given design.
     *
     * @throws SaveConflict if someone has changed one of them since
     */
    public List<Revision> applyTo(Design basis, Edit edit) {
        return workspace.repository().inTransaction(() -> {
            Design now = workspace.design();
            Stream.concat(edit.saved().stream().map(Document::ref), edit.gone().stream())
                    .forEach(ref -> basis.member(ref)
                            .ifPresentOrElse(
                                    opened -> checkUnchanged(now, opened),
                                    () -> now.member(ref).ifPresent(rival -> {
                                        throw new SaveConflict(workspace
                                                .repository()
                                                .revisions()
                                                .head(rival.document().ref())
                                                .orElseThrow());
                                    })));
            return apply(edit);
        });
    }

    /**
     * What lies downstream of the objects, a line a table.
     *
     * @param beyond carries a lineage on past the design's tables
     */
    public List<String> impactOfDeleting(Design design, List<ObjectRef> refs, UnaryOperator<Lineage> beyond) {
        List<ObjectRef> documents = refs.stream()
                .map(ref -> design.require(ref))
                .filter(member -> member.ownership() != Ownership.REFERENCE)
                .map(Scope.Member::ref)
                .toList();
        Lineage lineage = beyond.apply(workspace.lineage(design));
        Stream<String> hidden = refs.stream()
                .filter(ref -> !documents.contains(ref))
                .flatMap(ref -> Impact.of(lineage, design.require(ref), null).stream());
        return Stream.concat(
                        Impact.between(
                                design,
                                design.with(List.of(), documents),
                                each -> each == design ? lineage : workspace.lineage(each))
                                .stream(),
                        hidden)
                .distinct()
                .map(line -> "Affects " + line)
                .toList();
    }
}
