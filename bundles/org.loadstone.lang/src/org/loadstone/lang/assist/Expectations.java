package org.loadstone.lang.assist;

import com.google.inject.Injector;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.AbstractElement;
import org.eclipse.xtext.Assignment;
import org.eclipse.xtext.GrammarUtil;
import org.eclipse.xtext.Group;
import org.eclipse.xtext.Keyword;
import org.eclipse.xtext.ide.editor.contentassist.antlr.FollowElementComputer;
import org.eclipse.xtext.ide.editor.contentassist.antlr.IContentAssistParser;
import org.loadstone.lang.syntax.ide.LodeIdeSetup;

/** What the grammar allows after the start of a text. */
record Expectations(Set<String> keywords, Set<Slot> slots) {
    private static final Injector SERVICES = new LodeIdeSetup().createInjector();

    static Expectations after(String text) {
        Expectations expected = new Expectations(new TreeSet<>(), new LinkedHashSet<>());
        SERVICES.getInstance(FollowElementComputer.class)
                .computeFollowElements(
                        SERVICES.getInstance(IContentAssistParser.class).getFollowElements(text, false), expected::add);
        return expected;
    }

    private void add(AbstractElement element) {
        if (element instanceof Assignment assignment) {
            slots.add(new Slot(assignment));
        } else if (!word(element).isEmpty() && !GrammarUtil.isDatatypeRule(GrammarUtil.containingRule(element))) {
            keywords.add(phrase(element));
        }
    }

    /** With the keywords that must follow it, as in "subject area". */
    private static String phrase(AbstractElement keyword) {
        StringBuilder phrase = new StringBuilder(word(keyword));
        EObject part = keyword.eContainer() instanceof Assignment flag ? flag : keyword;
        if (part.eContainer() instanceof Group line) {
            List<AbstractElement> parts = line.getElements();
            parts.subList(parts.indexOf(part) + 1, parts.size()).stream()
                    .takeWhile(
                            next -> next.getCardinality() == null && !word(next).isEmpty())
                    .forEach(next -> phrase.append(' ').append(word(next)));
        }
        return phrase.toString();
    }

    private static String word(AbstractElement element) {
        return element instanceof Keyword keyword
                        && Character.isLetter(keyword.getValue().charAt(0))
                ? keyword.getValue()
                : "";
    }
}
