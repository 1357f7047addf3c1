package org.loadstone.tests.benchmark;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What was measured, as Markdown tables. Each work is recorded at the usual size first. */
final class Figures {
    private final Map<String, Section> sections = new LinkedHashMap<>();

    private final Map<String, Turn> floors = new LinkedHashMap<>();
    private final Matrix copies = new Matrix();

    record Turn(Timing floor, Timing product) {
        double ratio() {
            return (double) product.elapsed().toNanos() / floor.elapsed().toNanos();
        }
    }

    /** Both sizes' times, by source and target. */
    static final class Matrix {
        private final Map<String, Map<String, List<String>>> rows = new LinkedHashMap<>();

        void add(String source, String target, Timing timing) {
            rows.computeIfAbsent(source, key -> new LinkedHashMap<>())
                    .computeIfAbsent(target, key -> new ArrayList<>())
                    .add(seconds(timing.elapsed()));
            tell(source + " to " + target, timing);
        }

        private String table() {
            StringBuilder table = new StringBuilder();
            rows.values().stream()
                    .limit(1)
                    .map(Map::keySet)
                    .forEach(targets -> table.append("| From | To " + String.join(" | To ", targets) + " |\n|---|"
                            + "--:|".repeat(targets.size()) + "\n"));
            rows.forEach((source, cells) -> table.append(cells.values().stream()
                    .map(times -> String.join(", ", times))
                    .collect(Collectors.joining(" | ", "| " + source + " | ", " |\n"))));
            return table.toString();
        }
    }

    /** @param noteForm makes a sentence of both sizes' notes */
    private record Row(String noteForm, List<Duration> times, List<String> notes) {}

    static final class Section {
        private final Map<String, Row> rows = new LinkedHashMap<>();

        Timing add(String work, Timing timing) {
            return add(work, timing, "", "");
        }

        /** With its ratio to another command's time. */
        void addAgainst(String work, Timing timing, String other, Timing baseline) {
            add(work, timing, "%s and %s times " + other, ratio(timing.elapsed(), baseline.elapsed()));
        }

        Timing add(String work, Timing timing, String noteForm, String note) {
            Row row = rows.computeIfAbsent(work, key -> new Row(noteForm, new ArrayList<>(), new ArrayList<>()));
            row.times().add(timing.elapsed());
            row.notes().add(note);
            tell(work, timing);
            return timing;
        }
    }

    Section section(String title) {
        return sections.computeIfAbsent(title, key -> new Section());
    }

    Matrix copies() {
        return copies;
    }

    void addAgainstFloor(String work, Turn turn) {
        floors.put(work, turn);
        tell(work, turn.product());
    }

    private static void tell(String work, Timing timing) {
        System.err.println(work + ": " + seconds(timing.elapsed()) + ", with " + seconds(timing.processor())
                + " of processor time");
    }

    /** Those that have rows. */
    String tables() {
        return Stream.of(floorTable(), copies.table(), sizeTable())
                .filter(table -> table.lines().count() > 2)
                .collect(Collectors.joining("\n"));
    }

    private String floorTable() {
        StringBuilder table = new StringBuilder("| Work | Floor | Loadstone | Ratio |\n|---|--:|--:|--:|\n");
        floors.forEach((work, turn) -> table.append(String.format(
                Locale.ROOT,
                "| %s | %s | %s | %.1f |\n",
                work,
                seconds(turn.floor().elapsed()),
                seconds(turn.product().elapsed()),
                turn.ratio())));
        return table.toString();
    }

    private String sizeTable() {
        StringBuilder table = new StringBuilder("| Work | Usual | Ten times | Ratio | Also |\n|---|--:|--:|--:|---|\n");
        sections.forEach((title, section) -> {
            if (!section.rows.isEmpty()) {
                table.append("| **" + title + "** | | | | |\n");
            }
            section.rows.forEach((work, row) -> table.append("| " + work + " | " + cells(row) + " |\n"));
        });
        return table.toString();
    }

    private static String cells(Row row) {
        Duration usual = row.times().get(0);
        if (row.times().size() == 1) {
            return seconds(usual) + " | failed | |";
        }
        Duration large = row.times().get(1);
        return String.join(
                " | ",
                seconds(usual),
                seconds(large),
                ratio(large, usual),
                row.noteForm().formatted(row.notes().toArray()));
    }

    private static String seconds(Duration time) {
        return String.format(Locale.ROOT, time.toMillis() < 995 ? "%.2f s" : "%.1f s", time.toMillis() / 1000.0);
    }

    private static String ratio(Duration time, Duration baseline) {
        return String.format(Locale.ROOT, "%.1f", (double) time.toNanos() / baseline.toNanos());
    }
}
