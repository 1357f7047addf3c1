package org.loadstone.sql.file;

import java.nio.file.Path;
import java.text.Normalizer;
import java.util.List;
import java.util.function.UnaryOperator;
import org.loadstone.model.Column;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.Names;

/**
 * Where a CSV file's header is, and what it says.
 *
 * @param skip how many lines stand above the header
 * @param header the names, trimmed; empty if the file is
 * @param spaced whether the header has a space after each delimiter, which is then not part of any value
 */
public record CsvLayout(String delimiter, int skip, List<String> header, boolean spaced) {
    static CsvLayout of(String delimiter, int skip, List<String> names) {
        boolean spaced = names.size() > 1
                && names.stream().skip(1).allMatch(name -> name.startsWith(" ") && !name.endsWith(" "));
        return new CsvLayout(delimiter, skip, names.stream().map(String::strip).toList(), spaced);
    }

    /** The index of the file's column for a declared one, or -1. Case never matters; punctuation only in a tie. */
    public int indexOf(Column column, Path file) {
        for (UnaryOperator<String> form : List.<UnaryOperator<String>>of(Names::fold, CsvLayout::letters)) {
            List<String> names = header.stream().map(form).toList();
            String wanted = form.apply(Names.bare(column.getName()));
            if (names.indexOf(wanted) != names.lastIndexOf(wanted)) {
                throw new LoadstoneException(file + " has two columns named '" + Names.bare(column.getName())
                        + "'. Rename one of them in the file.");
            }
            if (names.contains(wanted)) {
                return names.indexOf(wanted);
            }
        }
        return -1;
    }

    private static String letters(String name) {
        return Normalizer.normalize(Names.fold(name), Normalizer.Form.NFC).replaceAll("[\\s\\u00A0_-]+", "");
    }
}
