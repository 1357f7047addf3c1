package org.loadstone.ui.forms;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Rows of cells as spreadsheets put them on the clipboard. */
final class Cells {
    private static final Pattern CELL = Pattern.compile("\\G(?:\"((?:[^\"]++|\"\")*+)\"|([^\t\n]*+))(\t|\n)");
    private static final Pattern FORMULA = Pattern.compile("(?s)'*[=+@-].*");

    private Cells() {}

    /** In a text without tabs, such as {@code id int}, a line's first word is one cell and the rest is another. */
    static List<List<String>> read(String pasted) {
        String text = pasted.replace("\r\n", "\n") + "\n";
        if (!text.contains("\t")) {
            return text.lines()
                    .filter(line -> !line.isBlank())
                    .map(line -> List.of(line.strip().replaceFirst(",$", "").split("[\\s,]+", 2)))
                    .toList();
        }
        List<List<String>> rows = new ArrayList<>();
        List<String> row = new ArrayList<>();
        for (MatchResult cell : CELL.matcher(text).results().toList()) {
            String value = cell.group(1) != null ? cell.group(1).replace("\"\"", "\"") : cell.group(2);
            row.add(
                    value.startsWith("'") && FORMULA.matcher(value).matches() && !value.endsWith("'")
                            ? value.substring(1)
                            : value);
            if (cell.group(3).equals("\n")) {
                if (!String.join("", row).isBlank()) {
                    rows.add(List.copyOf(row));
                }
                row.clear();
            }
        }
        return rows;
    }

    /** Text that a spreadsheet would take for a formula gets a leading apostrophe, which {@link #read} takes off. */
    static String line(List<String> cells) {
        return cells.stream()
                .map(cell -> cell.matches("(?s)[=+@-].*") ? "'" + cell : cell)
                .map(cell -> cell.matches("(?s).*[\t\n\"].*") ? '"' + cell.replace("\"", "\"\"") + '"' : cell)
                .collect(Collectors.joining("\t"));
    }
}
