package org.loadstone.workspace;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.loadstone.lang.Lode;
import org.loadstone.lang.ParsedText;
import org.loadstone.lang.Span;
import org.loadstone.model.design.Design;
import org.loadstone.model.design.Document;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Problem;
import org.loadstone.plan.Validator;

/** Finds the file and line of problems. Only the texts that have one are parsed. */
public final class Diagnostics {
    private static final int MOST_SHOWN = 25;

    private Diagnostics() {}

    private record Source(String file, int line, int column, ParsedText text) {}

    /** All the problems of the saved design. */
    public static List<Diagnostic> validate(Workspace workspace) {
        Design design = workspace.design();
        return locate(workspace, design, new Validator(workspace.planner(design)).all());
    }

    public static List<Diagnostic> locate(Workspace workspace, Design design, List<Problem> problems) {
        Map<ObjectRef, Source> sources = new HashMap<>();
        List<Diagnostic> located = new ArrayList<>();
        for (Problem problem : problems) {
            Source source = sources.computeIfAbsent(
                    problem.place().document(),
                    ref -> source(workspace, design.require(ref).document()));
            Span span = source.text().locate(source.text().file().getObjects().get(0), problem.place());
            int column = span.line() == 1 ? source.column() + span.column() - 1 : span.column();
            located.add(new Diagnostic(
                    problem.severity(),
                    problem.subject(),
                    source.file(),
                    source.line() + span.line() - 1,
                    column,
                    problem.message()));
        }
        located.sort(Comparator.comparing(Diagnostic::file)
                .thenComparingInt(Diagnostic::line)
                .thenComparingInt(Diagnostic::column));
        return located;
    }

    private static Source source(Workspace workspace, Document document) {
        return workspace
                .repository()
                .revisions()
                .origin(document)
                .map(origin -> new Source(origin.file(), origin.line(), origin.column(), Lode.parse(origin.text())))
                .orElseGet(
                        () -> new Source(document.ref().toString(), 1, 1, Lode.parse(Lode.print(document.object()))));
    }

    /** Throws if there are errors, with the first of them under the given sentence. */
    public static void refuse(String refusal, List<Diagnostic> errors) {
        if (!errors.isEmpty()) {
            throw new LoadstoneException(refusal + "\n" + list(errors));
        }
    }

    public static String list(List<Diagnostic> diagnostics) {
        String more = diagnostics.size() > MOST_SHOWN ? "\n... and " + (diagnostics.size() - MOST_SHOWN) + " more" : "";
        return diagnostics.stream().limit(MOST_SHOWN).map(Diagnostic::toString).collect(Collectors.joining("\n"))
                + more;
    }
}
