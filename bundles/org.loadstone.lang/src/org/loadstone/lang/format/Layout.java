package org.loadstone.lang.format;

import java.util.ArrayList;
import java.util.List;
import org.loadstone.model.Comment;
import org.loadstone.model.CommentPlace;
import org.loadstone.model.DesignObject;
import org.loadstone.model.LodeFile;

/** Lays lines out with their indentation, blank lines and comments. */
public final class Layout {
    private static final String STEP = "  ";

    private final StringBuilder out = new StringBuilder();

    private Layout() {}

    public static String render(Line root) {
        Layout layout = new Layout();
        if (root.node() instanceof LodeFile) {
            layout.block(root, root.block(), "");
        } else {
            layout.line(root, List.of(), "");
        }
        return layout.out.toString();
    }

    private void line(Line line, List<Comment> inherited, String indent) {
        List<Line> block = line.block();
        List<Comment> own = new ArrayList<>(inherited);
        // A comment whose line is gone moves up to its node, so that no edit loses one.
        line.comments().stream()
                .filter(comment -> comment.getPlace() != CommentPlace.LAST)
                .filter(comment -> block.stream().noneMatch(child -> belongsTo(comment, child)))
                .forEach(own::add);
        Comment beside = own.isEmpty() || own.get(own.size() - 1).getPlace() != CommentPlace.BESIDE
                ? null
                : own.remove(own.size() - 1);
        own.forEach(comment -> commentLine(comment, indent));
        boolean opens = !block.isEmpty() || !last(line).isEmpty();
        out.append(indent).append(line.text(indent)).append(opens ? " {" : line.hasBraces() ? " {}" : "");
        if (beside != null) {
            out.append(' ').append(indented(beside, indent));
        }
        out.append('\n');
        if (opens) {
            block(line, block, indent + STEP);
            out.append(indent).append("}\n");
        }
    }

    private void block(Line owner, List<Line> block, String indent) {
        Line previous = null;
        for (Line child : block) {
            if (previous != null && (standsApart(previous) || standsApart(child))) {
                out.append('\n');
            }
            line(
                    child,
                    owner.comments().stream()
                            .filter(comment -> belongsTo(comment, child))
                            .toList(),
                    indent);
            previous = child;
        }
        last(owner).forEach(comment -> commentLine(comment, indent));
    }

    private static boolean standsApart(Line line) {
        return line.node() instanceof DesignObject && line.hasBraces();
    }

    private static boolean belongsTo(Comment comment, Line line) {
        return line.feature() != null && line.feature().equals(comment.getLine());
    }

    private static List<Comment> last(Line line) {
        return line.comments().stream()
                .filter(comment -> comment.getPlace() == CommentPlace.LAST)
                .toList();
    }

    private void commentLine(Comment comment, String indent) {
        out.append(indent).append(indented(comment, indent)).append('\n');
    }

    private static String indented(Comment comment, String indent) {
        return comment.getText().replaceAll("\n(?!\n)", "\n" + indent);
    }
}
