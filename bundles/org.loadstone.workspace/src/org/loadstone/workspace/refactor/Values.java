package org.loadstone.workspace.refactor;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EObject;

/** Reads and writes a text attribute the same way whether it holds one value or many. */
final class Values {
    private Values() {}

    static List<String> of(EObject owner, EAttribute feature) {
        Object value = owner.eGet(feature);
        return (value instanceof List<?> many ? many.stream() : Stream.ofNullable(value))
                .map(String.class::cast)
                .toList();
    }

    static void set(EObject owner, EAttribute feature, int index, String value) {
        List<String> values = new ArrayList<>(of(owner, feature));
        values.set(index, value);
        owner.eSet(feature, feature.isMany() ? values : value);
    }

    static void addFormerName(List<String> formerNames, String old, String renamed) {
        formerNames.removeIf(name -> name.equals(old) || name.equals(renamed));
        formerNames.add(0, old);
    }
}
