package org.loadstone.patch.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import org.loadstone.model.DesignObject;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Wording;

/**
 * Two sets of objects and how they differ. The compare editor, the command line and the HTML report all show this.
 *
 * @param remarks sentences on the whole, under their headings
 */
public record Comparison(
        String title,
        String leftName,
        String rightName,
        List<ObjectDifference> objects,
        Map<String, List<String>> remarks) {
    /** The heading of a patch's entries that fail, one sentence each. */
    public static final String REFUSED = "Cannot be applied";

    /** Likewise, of the references that it adds. */
    public static final String REFERENCES = "References";

    public static Comparison of(
            String leftName, Map<ObjectRef, DesignObject> left, String rightName, Map<ObjectRef, DesignObject> right) {
        SortedSet<ObjectRef> refs = new TreeSet<>(left.keySet());
        refs.addAll(right.keySet());
        List<ObjectDifference> objects = refs.stream()
                .flatMap(ref -> ObjectDifference.of(ref, left.get(ref), right.get(ref)).stream())
                .toList();
        return new Comparison(leftName + " and " + rightName, leftName, rightName, objects, Map.of());
    }

    /** As in "2 added, 1 conflict". */
    public String tally() {
        List<String> counts = new ArrayList<>();
        for (Difference.Change change : Difference.Change.values()) {
            counts.add(
                    change == Difference.Change.CONFLICT
                            ? Wording.count(count(change), "conflict")
                            : count(change) + " " + change.word());
        }
        counts.add(objects.stream().filter(ObjectDifference::isKept).count() + " kept");
        counts.add(Wording.count(remarks.getOrDefault(REFERENCES, List.of()).size(), "new reference"));
        counts.add(remarks.getOrDefault(REFUSED, List.of()).size() + " cannot be applied");
        counts.removeIf(count -> count.startsWith("0 "));
        return counts.isEmpty() ? "no differences" : String.join(", ", counts);
    }

    public long count(Difference.Change change) {
        return objects.stream()
                .filter(object -> object.change() == change && !object.isKept())
                .count();
    }

    /** What to say of an object, with its differences in the given wording. */
    public static List<String> sentences(ObjectDifference object, Function<Difference, List<String>> wording) {
        List<String> sentences = new ArrayList<>(object.note().isEmpty() ? List.of() : List.of(object.note()));
        object.conflicts().stream()
                .filter(conflict -> !object.note().contains(conflict.sentence("the patch")))
                .forEach(conflict -> sentences.add("conflict: " + conflict.sentence("the other version")));
        object.parts().forEach(part -> sentences.addAll(wording.apply(part)));
        return sentences;
    }
}
