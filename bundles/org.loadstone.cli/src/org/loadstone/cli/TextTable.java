package org.loadstone.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Rows in aligned columns. A column of numbers is aligned on the right. */
final class TextTable {
    private final List<List<String>> rows = new ArrayList<>();

    TextTable(String... header) {
        rows.add(List.of(header));
    }

    void add(Object... cells) {
        rows.add(Stream.of(cells).map(cell -> Objects.toString(cell, "")).toList());
    }

    void printTo(Terminal terminal) {
        List<String> formats =
                IntStream.range(0, rows.get(0).size()).mapToObj(this::format).toList();
        rows.forEach(row -> terminal.print(String.format(Locale.ROOT, String.join("  ", formats), row.toArray())
                .stripTrailing()));
    }

    private String format(int column) {
        int width =
                rows.stream().mapToInt(row -> row.get(column).length()).max().orElse(0);
        boolean numbers = rows.size() > 1
                && rows.stream().skip(1).allMatch(row -> row.get(column).matches("(-?[\\d,.]+( m?s)?)?"));
        return "%" + (numbers ? "" : "-") + Math.max(1, width) + "s";
    }
}
