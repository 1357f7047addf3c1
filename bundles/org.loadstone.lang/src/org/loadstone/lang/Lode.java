package org.loadstone.lang;

import java.io.StringReader;
import java.util.List;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.xtext.parser.IParser;
import org.loadstone.lang.format.Layout;
import org.loadstone.lang.format.Lines;
import org.loadstone.lang.syntax.LodeStandaloneSetup;
import org.loadstone.model.Container;
import org.loadstone.model.DesignObject;
import org.loadstone.model.LodeFactory;
import org.loadstone.model.LodeFile;
import org.loadstone.model.Mapping;
import org.loadstone.model.Node;
import org.loadstone.model.Operator;
import org.loadstone.model.OperatorGraph;
import org.loadstone.model.Task;
import org.loadstone.model.design.Document;
import org.loadstone.model.design.LoadstoneException;

/** Reads and writes {@code .lode} text. Safe to use from any thread. */
public final class Lode {
    public static final int MAX_TEXT_LENGTH = 32 << 20;

    private Lode() {}

    /** Starting Xtext takes a while, so commands that parse nothing never do. */
    private static final class Language {
        static final IParser PARSER =
                new LodeStandaloneSetup().createInjectorAndDoEMFRegistration().getInstance(IParser.class);
    }

    public static ParsedText parse(String text) {
        if (text.length() > MAX_TEXT_LENGTH) {
            throw new LoadstoneException("A .lode text may hold 32 MB at most. Split it into several files.");
        }
        String clean = (text.startsWith("\uFEFF") ? text.substring(1) : text)
                .replace("\r\n", "\n")
                .replace('\r', '\n');
        return new ParsedText(clean, Language.PARSER.parse(new StringReader(clean)));
    }

    /** Reads the text of one document into a model that no longer refers to the text. */
    public static DesignObject read(String text) {
        ParsedText parsed = parse(text);
        if (!parsed.errors().isEmpty()) {
            SyntaxError first = parsed.errors().get(0);
            throw new LoadstoneException(
                    "Line " + first.span().line() + ", column " + first.span().column() + ": " + first.message());
        }
        List<DesignObject> objects = objects(parsed.file());
        if (objects.size() != 1) {
            throw new LoadstoneException("The text must hold exactly one object, but it holds " + objects.size() + ".");
        }
        return EcoreUtil.copy(objects.get(0));
    }

    /** A file's objects. The comments at its end go to the last of them, so that saving the objects keeps them. */
    public static List<DesignObject> objects(LodeFile file) {
        List<DesignObject> objects = List.copyOf(file.getObjects());
        if (!objects.isEmpty()) {
            objects.get(objects.size() - 1).getComments().addAll(List.copyOf(file.getComments()));
        }
        return objects;
    }

    /** The one formatted text of an object or a file, with its comments. */
    public static String print(Node node) {
        return Layout.render(new Lines().doSwitch(node));
    }

    /** The text that diffs and hashes see: without the positions of operators in their diagrams. */
    public static String printWithoutPositions(Node node) {
        if (!(node instanceof OperatorGraph
                || node instanceof Operator
                || node instanceof Task task && task.getWork() instanceof Mapping)) {
            return print(node);
        }
        Node copy = EcoreUtil.copy(node);
        EcoreUtil.<EObject>getAllContents(List.of(copy)).forEachRemaining(child -> {
            if (child instanceof Operator operator) {
                operator.setX(null);
                operator.setY(null);
            }
        });
        return print(copy);
    }

    /** The text of a document as a file of its own, inside its container if it has one. */
    public static String printAsFile(Document document) {
        if (document.ref().isTopLevel()) {
            return print(document.object());
        }
        Container wrapper = LodeFactory.eINSTANCE.createContainer();
        wrapper.setName(document.ref().container());
        wrapper.getMembers().add(EcoreUtil.copy(document.object()));
        return print(wrapper);
    }

    /** Formats a text. One with syntax errors is returned as it is. */
    public static String format(String text) {
        ParsedText parsed = parse(text);
        return parsed.errors().isEmpty() ? print(parsed.file()) : text;
    }
}
