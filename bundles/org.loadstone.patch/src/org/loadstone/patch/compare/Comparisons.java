package org.loadstone.patch.compare;

import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import org.loadstone.lang.Lode;
import org.loadstone.model.DesignObject;
import org.loadstone.model.design.Design;
import org.loadstone.model.design.Document;
import org.loadstone.model.design.Kind;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Ownership;
import org.loadstone.model.design.Scope;
import org.loadstone.workspace.DocumentHistory;
import org.loadstone.workspace.Workspace;

/** The comparisons that involve no patch. */
public final class Comparisons {
    private Comparisons() {}

    public static Comparison ofRevisions(Workspace workspace, ObjectRef ref, long left, long right) {
        DocumentHistory history = new DocumentHistory(workspace);
        return Comparison.of(
                "revision " + left,
                Map.of(ref, Lode.read(history.revision(ref, left).text())),
                "revision " + right,
                Map.of(ref, Lode.read(history.revision(ref, right).text())));
    }

    public static Comparison ofCloneAndOriginal(Design design, ObjectRef ref) {
        Scope.Member clone = design.require(ref);
        if (clone.ownership() != Ownership.CLONE) {
            throw new LoadstoneException(clone.ref() + " is not a clone, so it has no original to compare with.");
        }
        Document original = design.inherited(clone.ref()).orElseThrow().document();
        return Comparison.of(
                original.ref().toString(),
                Map.of(clone.ref(), original.object()),
                clone.ref().toString(),
                Map.of(clone.ref(), clone.document().object()));
    }

    /** Configurations are left out, since they are meant to differ. */
    public static Comparison ofWorkspaces(Workspace left, Path rightFolder) {
        if (rightFolder.toAbsolutePath().normalize().equals(left.folder())) {
            throw new LoadstoneException(rightFolder + " is this workspace. Name another to compare it with.");
        }
        try (Workspace right = Workspace.open(rightFolder)) {
            return Comparison.of(
                    left.folder().toString(),
                    objects(left.design()),
                    right.folder().toString(),
                    objects(right.design()));
        }
    }

    private static Map<ObjectRef, DesignObject> objects(Design design) {
        return design.documents().stream()
                .filter(document -> document.ref().kind() != Kind.CONFIGURATION)
                .collect(Collectors.toMap(Document::ref, Document::object));
    }
}
