package org.loadstone.ui.editor;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.common.util.ECollections;
import org.eclipse.emf.common.util.EList;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.loadstone.model.Element;
import org.loadstone.model.design.Names;

/** Makes one object equal to another, keeping as many of its children as it can, so that pages keep their hold on them. */
final class ModelMerge {
    private ModelMerge() {}

    /** @param from of the same class; it is left as it is */
    static void merge(EObject into, EObject from) {
        for (EStructuralFeature feature : into.eClass().getEAllStructuralFeatures()) {
            if (feature.isDerived() || !feature.isChangeable()) {
                continue;
            }
            List<Object> present = values(into, feature);
            List<Object> wanted = values(from, feature);
            if (feature instanceof EReference reference && reference.isContainment()) {
                wanted = children(present, wanted);
            }
            if (present.equals(wanted)) {
                continue;
            }
            if (feature.isMany()) {
                ECollections.setEList(list(into, feature), wanted);
            } else {
                into.eSet(feature, wanted.isEmpty() ? null : wanted.get(0));
            }
        }
    }

    /** Children pair up by name, and those left over in order, which is what a rename looks like. */
    private static List<Object> children(List<Object> present, List<Object> wanted) {
        List<EObject> free =
                present.stream().map(EObject.class::cast).collect(Collectors.toCollection(LinkedList::new));
        Map<Object, EObject> partners = new IdentityHashMap<>();
        for (boolean byName : List.of(true, false)) {
            for (Object next : wanted) {
                partners.computeIfAbsent(next, child -> take(free, (EObject) child, byName));
            }
        }
        List<Object> merged = new ArrayList<>();
        for (Object next : wanted) {
            EObject partner = partners.get(next);
            if (partner != null) {
                merge(partner, (EObject) next);
            }
            merged.add(partner != null ? partner : EcoreUtil.copy((EObject) next));
        }
        return merged;
    }

    private static EObject take(List<EObject> free, EObject wanted, boolean byName) {
        Optional<EObject> found = free.stream()
                .filter(child -> child.eClass() == wanted.eClass())
                .filter(child -> !byName || name(child).equals(name(wanted)))
                .findFirst();
        found.ifPresent(free::remove);
        return found.orElse(null);
    }

    private static String name(EObject object) {
        return object instanceof Element element && element.getName() != null ? Names.key(element.getName()) : "";
    }

    private static List<Object> values(EObject object, EStructuralFeature feature) {
        return feature.isMany()
                ? List.copyOf(list(object, feature))
                : Stream.ofNullable(object.eGet(feature)).toList();
    }

    @SuppressWarnings("unchecked") // EMF's reflective API gives a list of whatever the feature holds.
    private static EList<Object> list(EObject object, EStructuralFeature feature) {
        return (EList<Object>) object.eGet(feature);
    }
}
