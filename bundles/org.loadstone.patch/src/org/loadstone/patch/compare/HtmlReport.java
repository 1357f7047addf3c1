package org.loadstone.patch.compare;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.text.StringEscapeUtils;
import org.loadstone.model.design.LoadstoneException;

/** A comparison as one page for a change ticket. It loads nothing and runs no script. */
public final class HtmlReport {
    private static final String STYLE = """
            body { font: 14px/1.5 system-ui, sans-serif; margin: 2em auto; max-width: 80em; padding: 0 1em; color: #1f2328 }
            h2 { font-size: 1.1em; margin: 2em 0 .3em } ul { margin: .3em 0 .8em }
            span { border-radius: 3px; color: white; font-size: .8em; padding: .15em .5em }
            span.added { background: #1a7f37 } span.changed { background: #0969da } span.deleted { background: #6e7781 } span.conflict { background: #cf222e }
            table { border-collapse: collapse; table-layout: fixed; width: 100% } th { background: #f6f8fa; text-align: left }
            th, td { border: 1px solid #d0d7de; border-width: 0 1px; padding: 0 .5em } table { border: 1px solid #d0d7de }
            td { font: 12px/1.6 ui-monospace, monospace; overflow-wrap: anywhere; vertical-align: top; white-space: pre-wrap }
            td.old { background: #ffebe9 } td.new { background: #dafbe1 }
            """;

    private HtmlReport() {}

    public static void write(Comparison comparison, Path file) {
        try {
            Files.writeString(file, page(comparison));
        } catch (IOException e) {
            throw LoadstoneException.cannot("write " + file, e);
        }
    }

    private static String page(Comparison comparison) {
        StringBuilder page = new StringBuilder(
                "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                        + "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n");
        page.append(element("title", comparison.title()))
                .append("<style>\n")
                .append(STYLE)
                .append("</style>\n");
        page.append(element("h1", comparison.title())).append(element("p", comparison.tally()));
        comparison
                .remarks()
                .forEach((heading, sentences) ->
                        page.append(element("h2", heading)).append(list(sentences)));
        for (ObjectDifference object : comparison.objects()) {
            page.append("<h2><span class=\"%1$s\">%1$s</span> %2$s</h2>\n"
                    .formatted(object.change().word(), escaped(object.ref().toString())));
            page.append(list(Comparison.sentences(object, Difference::sentences)))
                    .append("<table>\n<tr>")
                    .append(element("th", comparison.leftName()))
                    .append(element("th", comparison.rightName()));
            for (TextLines.Pair pair : TextLines.sideBySide(Parts.text(object.left()), Parts.text(object.right()))) {
                page.append("<tr>")
                        .append(cell(pair.left(), pair.differs(), "old"))
                        .append(cell(pair.right(), pair.differs(), "new"))
                        .append('\n');
            }
            page.append("</table>\n");
        }
        return page.append("</html>\n").toString();
    }

    private static String cell(String line, boolean differs, String style) {
        return line == null
                ? "<td></td>"
                : (differs ? "<td class=\"" + style + "\">" : "<td>") + escaped(line) + "</td>";
    }

    private static String list(List<String> sentences) {
        return sentences.isEmpty()
                ? ""
                : sentences.stream()
                        .map(sentence -> element("li", sentence))
                        .collect(Collectors.joining("", "<ul>\n", "</ul>\n"));
    }

    private static String element(String name, String text) {
        return "<" + name + ">" + escaped(text) + "</" + name + ">\n";
    }

    private static String escaped(String text) {
        return StringEscapeUtils.escapeHtml4(text);
    }
}
