package org.loadstone.sql.file;

import java.nio.file.Path;
import java.text.Normalizer;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.loadstone.model.Column;
import org.loadstone.model.Table;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.Suggestions;
import org.loadstone.model.design.Tables;
import org.loadstone.sql.rows.Misfits;

/** Matches declared columns with the names that a file has for them. */
public final class Headers {
    static final int SEARCHED_ROWS = 100;

    private static final int SHOWN_NAMES = 30;
    private static final Pattern GAPS = Pattern.compile("[\\s\\u00A0_-]+");

    private Headers() {}

    /** The index of the file's column for a declared one, or -1. Case never matters; punctuation only in a tie. */
    public static int indexOf(List<String> header, Column column, Path file) {
        for (UnaryOperator<String> form : List.<UnaryOperator<String>>of(Names::fold, Headers::letters)) {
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

    static String letters(String name) {
        return GAPS.matcher(Normalizer.normalize(Names.fold(name), Normalizer.Form.NFC))
                .replaceAll("");
    }

    static List<Column> missing(List<String> header, Table table, Path file) {
        return Tables.columns(table).stream()
                .filter(column -> indexOf(header, column, file) < 0)
                .toList();
    }

    /** For a row that may be no header at all, and so may repeat a name. */
    static long countMissing(List<String> row, Table table) {
        Set<String> names = row.stream().map(Headers::letters).collect(Collectors.toSet());
        return Tables.columns(table).stream()
                .filter(column -> !names.contains(letters(Names.bare(column.getName()))))
                .count();
    }

    /** @param remedy for when no name in the header is like the column's */
    static LoadstoneException lacking(String file, List<String> header, Table table, Column column, String remedy) {
        String name = Names.bare(column.getName());
        return new LoadstoneException(file + " has no column '" + name + "', which " + table.getName() + " declares. "
                + Suggestions.didYouMean(name, header, remedy) + " Its columns are: "
                + header.stream().limit(SHOWN_NAMES).map(Misfits::cut).collect(Collectors.joining(", ")));
    }
}
