package org.loadstone.patch.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.loadstone.model.Node;
import org.loadstone.model.design.Names;
import org.loadstone.sql.rows.Misfits;

/**
 * How a property or a child differs between two versions.
 *
 * @param key what tells it from its siblings, as {@link Parts} knows it
 * @param left null where that version lacks it; likewise {@code right}
 * @param parts for a changed child, what differs within it
 */
public record Difference(String key, String label, Change change, String left, String right, List<Difference> parts) {
    public enum Change {
        ADDED,
        CHANGED,
        DELETED,
        CONFLICT;

        static Change between(Object left, Object right) {
            return left == null ? ADDED : right == null ? DELETED : CHANGED;
        }

        public String word() {
            return Names.fold(name());
        }
    }

    /** For two versions of one object or child. */
    public static List<Difference> between(Node left, Node right) {
        List<Difference> differences = new ArrayList<>();
        for (EStructuralFeature feature : Parts.of(left)) {
            if (Parts.holdsChildren(feature)) {
                addChildren(left, right, feature, differences);
            } else if (!Parts.values(left, feature).equals(Parts.values(right, feature))) {
                String before = Parts.text(left, feature);
                String after = Parts.text(right, feature);
                differences.add(new Difference(
                        feature.getName(),
                        Parts.label(feature),
                        Change.between(before, after),
                        before,
                        after,
                        List.of()));
            }
        }
        return differences;
    }

    private static void addChildren(Node left, Node right, EStructuralFeature feature, List<Difference> differences) {
        Map<String, Node> before = Parts.children(left, feature, Map.of());
        Map<String, Node> after = Parts.children(right, feature, before);
        for (String name : Parts.interleaved(after.keySet(), before.keySet())) {
            Node old = before.get(name);
            Node now = after.get(name);
            if (!Objects.equals(Parts.text(old), Parts.text(now))) {
                Node shown = now == null ? old : now;
                List<Difference> within =
                        old != null && now != null && old.eClass() == now.eClass() ? between(old, now) : List.of();
                differences.add(new Difference(
                        Parts.key(feature, Parts.name(shown)),
                        Parts.label(shown),
                        Change.between(old, now),
                        Parts.text(old),
                        Parts.text(now),
                        within));
            }
        }
        List<String> oldOrder =
                before.keySet().stream().filter(after::containsKey).toList();
        List<String> newOrder =
                after.keySet().stream().filter(before::containsKey).toList();
        if (!oldOrder.equals(newOrder)) {
            differences.add(new Difference(
                    feature.getName(),
                    "order of " + Parts.label(feature),
                    Change.CHANGED,
                    String.join(", ", oldOrder),
                    String.join(", ", newOrder),
                    List.of()));
        }
    }

    /** One line for each property or whole child, as in "column name: type changed from varchar(10) to varchar(20)". */
    public List<String> sentences() {
        return describe(Difference::sentence);
    }

    /** Likewise, but a value that is too long for that is followed by all its lines that differ. */
    public List<String> inFull() {
        return describe(part -> isBrief(part.left) && isBrief(part.right) ? part.sentence() : part.byLines());
    }

    private List<String> describe(Function<Difference, String> wording) {
        return parts.isEmpty()
                ? List.of(wording.apply(this))
                : parts.stream()
                        .flatMap(part -> part.describe(wording).stream())
                        .map(sentence -> label + ": " + sentence)
                        .toList();
    }

    private String sentence() {
        return switch (change) {
            case ADDED -> label + " added: " + brief(right);
            case DELETED -> label + " deleted";
            default -> label + " changed from " + brief(left) + " to " + brief(right);
        };
    }

    private String byLines() {
        return label + " " + change.word() + ":"
                + TextLines.changed(left, right).stream()
                        .map(line -> "\n  " + line.replaceAll("[\\p{Cc}&&[^\\t]]", "?"))
                        .collect(Collectors.joining());
    }

    private static boolean isBrief(String text) {
        return text == null || brief(text).equals(text.strip());
    }

    static String brief(String text) {
        return text == null ? "nothing" : Misfits.cut(text.strip().replaceAll("\\s+", " "));
    }
}
