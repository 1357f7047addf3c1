package org.loadstone.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.patch.compare.Comparison;
import org.loadstone.patch.compare.Conflict;
import org.loadstone.patch.compare.Difference;
import org.loadstone.patch.compare.HtmlReport;
import org.loadstone.patch.compare.ObjectDifference;
import org.loadstone.patch.compare.Parts;
import picocli.CommandLine.Option;

/** Prints a comparison as text or JSON, and writes it as HTML if asked. */
final class ComparisonOutput {
    @Option(names = "--html", paramLabel = "FILE", description = "Also write the comparison as an HTML report.")
    private Path html;

    record Row(
            ObjectRef ref,
            Difference.Change change,
            String note,
            List<Conflict> conflicts,
            List<Difference> parts,
            String left,
            String right) {}

    record Report(String title, List<Row> objects, Map<String, List<String>> remarks) {}

    void show(Comparison comparison, WorkspaceCommand command, Terminal terminal) {
        if (html != null) {
            HtmlReport.write(comparison, html);
        }
        command.report(
                () -> new Report(
                        comparison.title(),
                        comparison.objects().stream()
                                .map(object -> new Row(
                                        object.ref(),
                                        object.change(),
                                        object.note(),
                                        object.conflicts(),
                                        object.parts(),
                                        Parts.text(object.left()),
                                        Parts.text(object.right())))
                                .toList(),
                        comparison.remarks()),
                () -> print(comparison, terminal));
    }

    private static void print(Comparison comparison, Terminal terminal) {
        terminal.print(comparison.title() + ": " + comparison.tally() + ".");
        for (ObjectDifference object : comparison.objects()) {
            terminal.print("\n" + object.change().word() + " " + object.ref());
            Comparison.sentences(object, Difference::inFull)
                    .forEach(sentence -> terminal.out().print(sentence.indent(2)));
            if (object.change() == Difference.Change.ADDED) {
                terminal.out().print(Parts.text(object.right()).indent(4));
            }
        }
        comparison.remarks().forEach((heading, sentences) -> {
            terminal.print("\n" + heading + ":");
            sentences.forEach(sentence -> terminal.print("  " + sentence));
        });
    }
}
