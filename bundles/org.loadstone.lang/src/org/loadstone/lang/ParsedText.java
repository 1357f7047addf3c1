package org.loadstone.lang;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.xtext.nodemodel.ICompositeNode;
import org.eclipse.xtext.nodemodel.INode;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;
import org.eclipse.xtext.parser.IParseResult;
import org.eclipse.xtext.util.LineAndColumn;
import org.loadstone.lang.syntax.Comments;
import org.loadstone.model.DesignObject;
import org.loadstone.model.LodeFactory;
import org.loadstone.model.LodeFile;
import org.loadstone.model.design.Place;

/** The model of a text, and where its parts stand. After a syntax error the model is only as much as could be read. */
public final class ParsedText {
    private final String text;
    private final LodeFile file;
    private final ICompositeNode root;
    private final List<SyntaxError> errors = new ArrayList<>();

    ParsedText(String text, IParseResult result) {
        this.text = text;
        this.root = result.getRootNode();
        this.file =
                result.getRootASTElement() instanceof LodeFile parsed ? parsed : LodeFactory.eINSTANCE.createLodeFile();
        for (INode node : result.getSyntaxErrors()) {
            // What follows an error on its line is mostly the parser finding its feet again.
            if (errors.isEmpty()
                    || errors.get(errors.size() - 1).span().line() != span(node).line()) {
                errors.add(
                        new SyntaxError(span(node), node.getSyntaxErrorMessage().getMessage()));
            }
        }
        if (errors.isEmpty()) {
            Comments.attach(root, text);
        }
    }

    /** The text that offsets count in: with Unix line ends and no byte-order mark. */
    public String text() {
        return text;
    }

    public LodeFile file() {
        return file;
    }

    public List<SyntaxError> errors() {
        return Collections.unmodifiableList(errors);
    }

    /** All of an object's text. */
    public Span extent(EObject object) {
        return span(NodeModelUtils.getNode(object));
    }

    /** Where a place stands in this text, given this text's copy of the place's document. */
    public Span locate(DesignObject object, Place place) {
        return locate(place.in(object), place.feature(), place.index());
    }

    /** A feature's value or, where there is none, the object's name. */
    public Span locate(EObject object, String feature, int index) {
        for (String name : new String[] {feature, "name"}) {
            EStructuralFeature known = name == null ? null : object.eClass().getEStructuralFeature(name);
            List<INode> nodes = known == null ? List.of() : NodeModelUtils.findNodesForFeature(object, known);
            if (!nodes.isEmpty()) {
                return span(nodes.get(Math.min(index, nodes.size() - 1)));
            }
        }
        return extent(object);
    }

    private Span span(INode node) {
        int offset = Math.min(node.getOffset(), text.length());
        LineAndColumn start = NodeModelUtils.getLineAndColumn(root, offset);
        return new Span(offset, node.getLength(), start.getLine(), start.getColumn());
    }
}
