package org.loadstone.sql.file;

import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.dhatim.fastexcel.reader.Sheet;
import org.loadstone.model.Table;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.Tables;

/**
 * The row of a workbook that names a table's columns.
 *
 * @param row its number, from 1
 * @param names trimmed, from column A on; none if the sheet is empty
 */
record SheetHeader(Sheet sheet, int row, List<String> names) {

    /** The first row with all the declared columns, on the table's sheet or else on the one visible sheet that has it. */
    static SheetHeader find(Workbook workbook, Table table) {
        SheetHeader best = closest(workbook, table);
        if (!best.names().isEmpty() && best.missing(table) > 0) {
            throw Headers.lacking(
                    best.label(workbook.path()) + ", row " + best.row() + ",",
                    best.names(),
                    table,
                    Headers.missing(best.names(), table, workbook.path()).get(0),
                    "If its header is elsewhere, give the table a 'sheet' or 'skip' line.");
        }
        return best;
    }

    /** As {@link #find}, but the row may lack some columns. */
    static SheetHeader closest(Workbook workbook, Table table) {
        Path path = workbook.path();
        List<SheetHeader> headers = sheets(workbook, table).stream()
                .map(sheet -> best(workbook, sheet, table))
                .sorted(Comparator.comparing((SheetHeader header) -> header.missing(table))
                        .thenComparing(header -> header.names().isEmpty()))
                .toList();
        List<String> whole = headers.stream()
                .filter(header -> !header.names().isEmpty() && header.missing(table) == 0)
                .map(header -> header.sheet().getName())
                .toList();
        if (whole.size() > 1) {
            throw new LoadstoneException("More than one sheet of " + path + " has the columns of " + table.getName()
                    + ": " + String.join(", ", whole) + ". Give the table a line such as: sheet \"" + whole.get(0)
                    + "\".");
        }
        return headers.get(0);
    }

    private static List<Sheet> sheets(Workbook workbook, Table table) {
        String wanted = table.getSheet();
        List<Sheet> sheets = workbook.sheets().stream()
                .filter(sheet -> wanted == null
                        ? Workbook.isVisible(sheet)
                        : sheet.getName().strip().equalsIgnoreCase(wanted.strip()))
                .toList();
        if (sheets.isEmpty()) {
            throw new LoadstoneException(workbook.path() + " has no "
                    + (wanted == null ? "visible sheet" : "sheet '" + wanted + "'") + ". Give " + table.getName()
                    + " a 'sheet' line with one of: "
                    + workbook.sheets().stream().map(Sheet::getName).collect(Collectors.joining(", ")));
        }
        return sheets;
    }

    private static SheetHeader best(Workbook workbook, Sheet sheet, Table table) {
        int skip = Objects.requireNonNullElse(table.getSkip(), 0);
        SheetCells cells = new SheetCells(workbook, sheet, false);
        List<SheetHeader> candidates = workbook.rows(
                sheet,
                rows -> rows.filter(row -> workbook.number(row) > skip)
                        .limit(table.getSkip() == null ? Headers.SEARCHED_ROWS : 1)
                        .map(row -> new SheetHeader(sheet, workbook.number(row), cells.names(row)))
                        .toList());
        if (candidates.isEmpty()) {
            return new SheetHeader(sheet, skip, List.of());
        }
        if (!Tables.columns(table).isEmpty()) {
            return Collections.min(candidates, Comparator.comparing(header -> header.missing(table)));
        }
        // A title is narrower than the rows under it, and a header is not.
        long usual =
                candidates.stream().map(SheetHeader::width).sorted().toList().get(candidates.size() / 2);
        return candidates.stream()
                .filter(header -> header.width() >= usual)
                .findFirst()
                .orElseThrow();
    }

    private long width() {
        return names.stream().filter(name -> !name.isEmpty()).count();
    }

    private long missing(Table table) {
        return Headers.countMissing(names, table);
    }

    String label(Path path) {
        return path + ", sheet '" + sheet.getName() + "'";
    }
}
