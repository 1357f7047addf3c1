package org.loadstone.workspace.refactor;

import java.util.List;
import java.util.Set;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.loadstone.model.DesignObject;
import org.loadstone.model.design.Document;
import org.loadstone.model.design.Place;
import org.loadstone.sql.text.SqlSpot;

/** A document that a rename may change. It is copied only once something does. */
final class Draft {
    private final Document document;
    private final Set<Reference> references;
    private final List<String> notes;
    private final Set<String> obstacles;
    private EcoreUtil.Copier copies;

    Draft(Document document, Set<Reference> references, List<String> notes, Set<String> obstacles) {
        this.obstacles = obstacles;
        this.document = document;
        this.references = references;
        this.notes = notes;
    }

    Document document() {
        return document;
    }

    boolean isChanged() {
        return copies != null;
    }

    DesignObject object() {
        return copyOf(document.object(), DesignObject.class);
    }

    EObject copyOf(EObject part) {
        if (copies == null) {
            copies = new EcoreUtil.Copier();
            copies.copy(document.object());
        }
        return copies.get(part);
    }

    <T extends EObject> T copyOf(T part, Class<T> type) {
        return type.cast(copyOf(part));
    }

    void refer(EObject owner, EStructuralFeature feature, int index, String description) {
        references.add(new Reference(Place.of(document, owner, feature, index), document.ref(), description));
    }

    /** Does nothing if the text is the same. */
    void replace(SqlSpot spot, String text, String description) {
        if (!text.equals(spot.text())) {
            refer(spot.owner(), spot.feature(), spot.index(), description);
            Values.set(copyOf(spot.owner()), spot.feature(), spot.index(), text);
        }
    }

    /** Says why the rename cannot keep this document's results. */
    void obstruct(String sentence) {
        obstacles.add(document.ref() + ": " + sentence);
    }

    void note(String sentence) {
        notes.add(document.ref() + ": " + sentence);
    }
}
