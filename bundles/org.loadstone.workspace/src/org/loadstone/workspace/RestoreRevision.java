package org.loadstone.workspace;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.emf.common.util.ECollections;
import org.loadstone.lang.Lode;
import org.loadstone.model.DesignObject;
import org.loadstone.model.Table;
import org.loadstone.model.design.Document;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.repository.Revision;

/** Saves an earlier text of an object as its newest revision, which also brings a deleted object back. */
public final class RestoreRevision {
    private final Workspace workspace;

    public RestoreRevision(Workspace workspace) {
        this.workspace = workspace;
    }

    /** Returns the new revision, or nothing if the object already has that text. A renamed object keeps its name. */
    public Optional<Revision> run(ObjectRef ref, long id) {
        return workspace.repository().inTransaction(() -> {
            DocumentHistory history = new DocumentHistory(workspace);
            Revision head = history.of(ref).get(0);
            SaveDesign.checkWritable(workspace.design(), head.ref());
            DesignObject object = Lode.read(history.revision(ref, id).text());
            if (!Names.same(object.getName(), head.ref().name())) {
                object.setName(head.ref().name());
                if (object instanceof Table table && !head.isDeletion()) {
                    ECollections.setEList(table.getRenamedFrom(), ((Table) Lode.read(head.text())).getRenamedFrom());
                }
            }
            Edit edit = new Edit(
                    List.of(Document.unsaved(head.ref().container(), object)),
                    List.of(),
                    Map.of(),
                    Map.of(head.ref(), head.id()));
            return new SaveDesign(workspace).apply(edit).stream().findFirst();
        });
    }
}
