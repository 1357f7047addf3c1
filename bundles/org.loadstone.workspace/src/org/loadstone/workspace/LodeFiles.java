package org.loadstone.workspace;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.loadstone.lang.Lode;
import org.loadstone.lang.ParsedText;
import org.loadstone.lang.Span;
import org.loadstone.model.Comment;
import org.loadstone.model.Container;
import org.loadstone.model.DesignObject;
import org.loadstone.model.design.Document;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Problem;
import org.loadstone.sql.file.SourceFiles;

/** The documents in some {@code .lode} files, each with the place that it came from. */
final class LodeFiles {
    private final Map<ObjectRef, Entry> entries = new LinkedHashMap<>();
    private final List<Diagnostic> errors = new ArrayList<>();

    /** @param text as the file has it */
    record Entry(Document document, String file, Span span, String text) {}

    /** @param paths files, or folders to search */
    LodeFiles(List<Path> paths) {
        find(paths).forEach(this::read);
    }

    static List<Path> find(List<Path> paths) {
        Set<Path> seen = new HashSet<>();
        return paths.stream()
                .flatMap(path -> filesIn(path).stream())
                .filter(file -> seen.add(file.toAbsolutePath().normalize()))
                .toList();
    }

    Collection<Entry> entries() {
        return entries.values();
    }

    List<Diagnostic> errors() {
        return errors;
    }

    private static List<Path> filesIn(Path path) {
        if (!Files.isDirectory(path)) {
            return List.of(path);
        }
        List<Path> files = SourceFiles.matching(path, "**.[lL][oO][dD][eE]");
        if (files.isEmpty()) {
            throw new LoadstoneException("There is no .lode file in " + path + ". Name the folder that holds them.");
        }
        return files;
    }

    static ParsedText parse(Path file) {
        try {
            if (Files.size(file) > Lode.MAX_TEXT_LENGTH) {
                throw new LoadstoneException(
                        file + " is larger than 32 MB, the limit for a .lode file. Split it into several.");
            }
            return Lode.parse(Files.readString(file));
        } catch (IOException e) {
            throw LoadstoneException.cannot("read " + file, e);
        }
    }

    static List<Diagnostic> syntaxErrors(Path file, ParsedText parsed) {
        return parsed.errors().stream()
                .map(error -> diagnostic(file.toString(), error.span(), error.message()))
                .toList();
    }

    private static Diagnostic diagnostic(String file, Span span, String message) {
        return new Diagnostic(Problem.Severity.ERROR, null, file, span.line(), span.column(), message);
    }

    private void read(Path file) {
        ParsedText parsed = parse(file);
        errors.addAll(syntaxErrors(file, parsed));
        if (!parsed.errors().isEmpty()) {
            return;
        }
        for (DesignObject object : Lode.objects(parsed.file())) {
            if (object instanceof Container container) {
                List<DesignObject> members = List.copyOf(container.getMembers());
                container.getMembers().clear();
                add(ObjectRef.TOP_LEVEL, container, parsed, file.toString());
                members.forEach(member -> add(container.getName(), member, parsed, file.toString()));
            } else {
                add(ObjectRef.TOP_LEVEL, object, parsed, file.toString());
            }
        }
    }

    private void add(String container, DesignObject object, ParsedText parsed, String file) {
        Span span = parsed.extent(object);
        Document document = Document.unsaved(container, EcoreUtil.copy(object));
        SaveDesign.whyUnsavable(document).ifPresent(reason -> error(file, span, reason));
        Entry earlier = entries.get(document.ref());
        if (earlier != null
                && !(document.object() instanceof Container block
                        && merge(block, (Container) earlier.document().object()))) {
            error(
                    file,
                    span,
                    "Duplicate " + document.ref().kind().label() + " '" + object.getName() + "': it is already declared"
                            + (object instanceof Container ? ", with another base or description," : "") + " at "
                            + earlier.file() + ":" + earlier.span().line() + ". Rename or remove one.");
        } else if (earlier == null) {
            String text = parsed.text().substring(span.offset(), span.offset() + span.length());
            entries.put(document.ref(), new Entry(document, file, span, object instanceof Container ? null : text));
        }
    }

    /** Adds what one more block says of a container, unless the two contradict each other. */
    private static boolean merge(Container block, Container whole) {
        boolean otherBase =
                block.getBase() != null && whole.getBase() != null && !Names.same(block.getBase(), whole.getBase());
        boolean otherDescription = block.getDescription() != null
                && whole.getDescription() != null
                && !block.getDescription().equals(whole.getDescription());
        for (EAttribute attribute : block.eClass().getEAllAttributes()) {
            if (!whole.eIsSet(attribute)) {
                whole.eSet(attribute, block.eGet(attribute));
            }
        }
        whole.getLinks().addAll(List.copyOf(block.getLinks()));
        Set<String> known = whole.getComments().stream().map(Comment::getText).collect(Collectors.toSet());
        whole.getComments()
                .addAll(block.getComments().stream()
                        .filter(comment -> !known.contains(comment.getText()))
                        .toList());
        return !otherBase && !otherDescription;
    }

    private void error(String file, Span span, String message) {
        errors.add(diagnostic(file, span, message));
    }
}
