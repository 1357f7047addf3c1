package org.loadstone.lang.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.Assignment;
import org.eclipse.xtext.GrammarUtil;
import org.eclipse.xtext.Group;
import org.eclipse.xtext.Keyword;
import org.eclipse.xtext.nodemodel.ICompositeNode;
import org.eclipse.xtext.nodemodel.ILeafNode;
import org.eclipse.xtext.nodemodel.INode;
import org.loadstone.model.Comment;
import org.loadstone.model.CommentPlace;
import org.loadstone.model.LodeFactory;
import org.loadstone.model.Node;
import org.loadstone.model.SchemaAlias;

/** Moves a text's comments into its model, each to the line that it stands above or beside. */
public final class Comments {
    private Comments() {}

    public static void attach(ICompositeNode root, String text) {
        List<ILeafNode> waiting = new ArrayList<>();
        ILeafNode previous = null;
        boolean sameLine = false;
        for (ILeafNode leaf : root.getLeafNodes()) {
            if (!leaf.isHidden()) {
                CommentPlace place = leaf.getText().equals("}") ? CommentPlace.LAST : CommentPlace.ABOVE;
                waiting.forEach(comment -> add(comment, leaf, place, text));
                waiting.clear();
                previous = leaf;
                sameLine = true;
            } else if (!leaf.getText().startsWith("/")) {
                sameLine &= leaf.getText().indexOf('\n') < 0;
            } else if (sameLine) {
                add(leaf, previous, CommentPlace.BESIDE, text);
            } else {
                waiting.add(leaf);
            }
        }
        waiting.forEach(comment -> add(comment, root, CommentPlace.LAST, text));
    }

    private static void add(ILeafNode token, INode anchor, CommentPlace place, String text) {
        // Only a comment of several lines looks back for its margin, or a long line of comments would take minutes.
        int margin = token.getText().strip().indexOf('\n') < 0
                ? 0
                : Strings.indentation(
                        text.substring(text.lastIndexOf('\n', token.getOffset()) + 1, token.getOffset() + 1));
        Comment comment = LodeFactory.eINSTANCE.createComment();
        comment.setText(token.getText()
                .lines()
                .map(line -> Strings.outdent(line, margin).stripTrailing())
                .collect(Collectors.joining("\n")));
        comment.setPlace(place);
        comment.setLine(place == CommentPlace.LAST ? null : featureOf(anchor));
        EObject owner = anchor.getSemanticElement();
        // An alias is printed within its connection's line.
        ((Node) (owner instanceof SchemaAlias ? owner.eContainer() : owner))
                .getComments()
                .add(comment);
    }

    /** The feature that a token sets or, for a keyword, that its line sets. */
    private static String featureOf(INode token) {
        for (INode node = token; node != null && !node.hasDirectSemanticElement(); node = node.getParent()) {
            if (node.getGrammarElement() instanceof Keyword brace && "{}".contains(brace.getValue())) {
                return null;
            }
            Assignment assignment = GrammarUtil.containingAssignment(node.getGrammarElement());
            if (assignment == null && node.getGrammarElement().eContainer() instanceof Group line) {
                assignment = GrammarUtil.containedAssignments(line).stream()
                        .findFirst()
                        .orElse(null);
            }
            if (assignment != null) {
                return assignment.getFeature();
            }
        }
        return null;
    }
}
