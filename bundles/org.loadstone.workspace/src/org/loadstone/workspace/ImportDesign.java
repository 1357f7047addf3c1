package org.loadstone.workspace;

import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.loadstone.lang.Lode;
import org.loadstone.model.Container;
import org.loadstone.model.DesignObject;
import org.loadstone.model.Table;
import org.loadstone.model.design.Design;
import org.loadstone.model.design.Document;
import org.loadstone.model.design.Kind;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Ownership;
import org.loadstone.repository.Origin;
import org.loadstone.repository.Revision;

/** Saves {@code .lode} files in the repository, all or nothing. */
public final class ImportDesign {
    private final Workspace workspace;

    /** @param diagnostics those of the whole design afterwards */
    public record Result(List<ObjectRef> saved, int unchanged, List<ObjectRef> deleted, List<Diagnostic> diagnostics) {}

    public ImportDesign(Workspace workspace) {
        this.workspace = workspace;
    }

    /** @param prune whether to delete the objects that the files lack, in the containers that they name */
    public Result run(List<Path> paths, boolean prune) {
        LodeFiles files = new LodeFiles(paths);
        Diagnostics.refuse("Nothing was imported, because of these errors:", files.errors());
        List<Revision> revisions = workspace.repository().inTransaction(() -> save(files.entries(), prune));
        List<ObjectRef> saved = revisions.stream()
                .filter(revision -> !revision.isDeletion())
                .map(Revision::ref)
                .toList();
        List<ObjectRef> deleted = revisions.stream()
                .filter(Revision::isDeletion)
                .map(Revision::ref)
                .toList();
        return new Result(saved, files.entries().size() - saved.size(), deleted, Diagnostics.validate(workspace));
    }

    private List<Revision> save(Collection<LodeFiles.Entry> all, boolean prune) {
        Design before = workspace.design();
        List<LodeFiles.Entry> entries = all.stream()
                .filter(entry -> prune || !onlyNamesContainer(entry.document(), before))
                .toList();
        Set<ObjectRef> named = all.stream().map(entry -> entry.document().ref()).collect(Collectors.toSet());
        List<ObjectRef> lacking = before.documents().stream()
                .map(Document::ref)
                .filter(ref -> prune
                        && !named.contains(ref)
                        && named.contains(ObjectRef.topLevel(Kind.CONTAINER, ref.container())))
                .toList();
        List<Document> documents =
                entries.stream().map(LodeFiles.Entry::document).toList();
        List<Revision> revisions = new SaveDesign(workspace)
                .apply(new Edit(documents, lacking, renames(documents, named, before), Map.of()));
        Design after = workspace.design();
        workspace
                .repository()
                .revisions()
                .setOrigins(entries.stream().map(entry -> origin(entry, after)).toList());
        return revisions;
    }

    /** A new table that says it is renamed from one that the files lack carries that one's history on. */
    private static Map<ObjectRef, ObjectRef> renames(List<Document> documents, Set<ObjectRef> named, Design before) {
        Map<ObjectRef, ObjectRef> renames = new HashMap<>();
        for (Document document : documents) {
            if (document.object() instanceof Table table
                    && before.member(document.ref()).isEmpty()) {
                table.getRenamedFrom().stream()
                        .flatMap(name ->
                                before
                                        .member(new ObjectRef(
                                                Kind.TABLE, document.ref().container(), name))
                                        .stream())
                        .filter(former -> former.ownership() != Ownership.REFERENCE
                                && !named.contains(former.ref())
                                && !renames.containsValue(former.ref()))
                        .findFirst()
                        .ifPresent(former -> renames.put(document.ref(), former.ref()));
            }
        }
        return renames;
    }

    /** A block that only wraps its objects must not wipe the base and description of a container that has them. */
    private static boolean onlyNamesContainer(Document document, Design design) {
        return document.object() instanceof Container block
                && design.member(document.ref()).isPresent()
                && block.getBase() == null
                && block.getDescription() == null
                && !block.isPredefined()
                && !block.isInactive()
                && block.getLinks().isEmpty()
                && block.getComments().isEmpty();
    }

    private static Origin origin(LodeFiles.Entry entry, Design design) {
        Document saved = design.require(entry.document().ref()).document();
        String text = entry.text() != null ? entry.text() : Lode.print(withoutComments(saved.object()));
        return new Origin(saved, entry.file(), entry.span().line(), entry.span().column(), text);
    }

    private static DesignObject withoutComments(DesignObject object) {
        DesignObject bare = EcoreUtil.copy(object);
        bare.getComments().clear();
        return bare;
    }
}
