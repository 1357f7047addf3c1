package org.loadstone.lang.format;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.loadstone.lang.syntax.Strings;
import org.loadstone.model.Comment;
import org.loadstone.model.Node;

/** One line of {@code .lode} text, with the block that it opens. A value that is null or empty leaves its words out. */
public final class Line {
    private final Node node;
    private final String feature;
    private final List<UnaryOperator<String>> words = new ArrayList<>();
    private final List<Line> block = new ArrayList<>();
    private boolean braces;

    private Line(Node node, String feature) {
        this.node = node;
        this.feature = feature;
    }

    /** The first line of a node. */
    static Line of(Node node) {
        return new Line(node, null);
    }

    Line word(String word) {
        if (word != null) {
            words.add(indent -> word);
        }
        return this;
    }

    Line word(String keyword, Object value) {
        return value == null ? this : word(keyword).word(value.toString());
    }

    Line flag(String keyword, boolean set) {
        return set ? word(keyword) : this;
    }

    Line text(String keyword, String value) {
        if (value != null) {
            word(keyword).words.add(indent -> Strings.write(value, indent));
        }
        return this;
    }

    Line texts(String keyword, List<String> values) {
        if (!values.isEmpty()) {
            word(keyword)
                    .words
                    .add(indent -> values.stream()
                            .map(value -> Strings.write(value, indent))
                            .collect(Collectors.joining(", ")));
        }
        return this;
    }

    Line list(String keyword, List<String> names) {
        return names.isEmpty() ? this : word(keyword).word(String.join(", ", names));
    }

    Line parenthesised(String keyword, List<String> names) {
        return names.isEmpty() ? this : word(keyword).word("(" + String.join(", ", names) + ")");
    }

    /** Starts the line of this block that sets a feature of the same node. */
    Line line(String ofFeature) {
        Line line = new Line(null, ofFeature);
        block.add(line);
        return line;
    }

    Line add(Line child) {
        block.add(child);
        return this;
    }

    /** Gives the line a block even if that is empty. */
    Line withBraces() {
        braces = true;
        return this;
    }

    String text(String indent) {
        return words.stream().map(word -> word.apply(indent)).collect(Collectors.joining(" "));
    }

    List<Line> block() {
        return block.stream().filter(line -> !line.words.isEmpty()).toList();
    }

    boolean hasBraces() {
        return braces;
    }

    String feature() {
        return feature;
    }

    List<Comment> comments() {
        return node == null ? List.of() : node.getComments();
    }

    Node node() {
        return node;
    }
}
