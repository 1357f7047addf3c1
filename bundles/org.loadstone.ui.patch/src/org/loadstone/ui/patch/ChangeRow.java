package org.loadstone.ui.patch;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.loadstone.patch.compare.Comparison;
import org.loadstone.patch.compare.Conflict;
import org.loadstone.patch.compare.Difference;
import org.loadstone.patch.compare.ObjectDifference;
import org.loadstone.ui.Labels;

/**
 * A row of a comparison's tree: an object, one of its conflicts, or a part that differs. Rows at one place are equal,
 * so that the next comparison keeps the expansion and the selection.
 *
 * @param conflict null unless the row is one
 * @param part null unless the row is one
 */
record ChangeRow(String key, ObjectDifference object, Conflict conflict, Difference part, List<ChangeRow> children)
        implements Outline {

    /** Conflicts come first. This prints the objects, so call it in a job. */
    static List<ChangeRow> of(Comparison comparison) {
        return comparison.objects().stream()
                .sorted(Comparator.comparing(object -> object.conflicts().isEmpty()))
                .map(ChangeRow::of)
                .toList();
    }

    private static ChangeRow of(ObjectDifference object) {
        String key = object.ref().key();
        Stream<ChangeRow> conflicts = object.conflicts().stream()
                .map(conflict -> new ChangeRow(key + "!" + conflict.path(), object, conflict, null, List.of()));
        return new ChangeRow(
                key,
                object,
                null,
                null,
                Stream.concat(conflicts, of(key, object, object.parts()).stream())
                        .toList());
    }

    private static List<ChangeRow> of(String parent, ObjectDifference object, List<Difference> parts) {
        return parts.stream()
                .map(part -> new ChangeRow(
                        parent + "/" + part.key(),
                        object,
                        null,
                        part,
                        of(parent + "/" + part.key(), object, part.parts())))
                .toList();
    }

    boolean isObject() {
        return conflict == null && part == null;
    }

    /** The conflicts that taking a side on this row settles. */
    List<Conflict> conflicts() {
        return isObject() ? object.conflicts() : Stream.ofNullable(conflict).toList();
    }

    String label() {
        return isObject()
                ? object.ref().toString()
                : part != null ? part.label() : conflict.path().isEmpty() ? "the whole object" : conflict.path();
    }

    String detail(String theirName) {
        if (isObject()) {
            return object.conflicts().isEmpty() ? object.note() : "";
        }
        if (conflict != null) {
            return Labels.capital(conflict.sentence(theirName));
        }
        return part.parts().isEmpty() ? Labels.capital(part.sentences().get(0)) : "";
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof ChangeRow row && key.equals(row.key);
    }

    @Override
    public int hashCode() {
        return key.hashCode();
    }
}
