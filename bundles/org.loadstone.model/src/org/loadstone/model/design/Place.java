package org.loadstone.model.design;

import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.loadstone.model.DesignObject;

/**
 * A spot in a document's model, which holds for every text of that document.
 *
 * @param path from the document's object to a child, as an EMF fragment path; empty for the object itself
 * @param feature the name of the feature meant, or null for the whole child
 * @param index which value of a list, or else 0
 */
public record Place(ObjectRef document, String path, String feature, int index) {
    public static Place of(Document document, EObject child, EStructuralFeature feature, int index) {
        String path = EcoreUtil.getRelativeURIFragmentPath(document.object(), child);
        return new Place(document.ref(), path, feature == null ? null : feature.getName(), index);
    }

    /** The child meant, in another copy of the document's object. */
    public EObject in(DesignObject object) {
        return path.isEmpty() ? object : EcoreUtil.getEObject(object, path);
    }
}
