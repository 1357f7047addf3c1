package org.loadstone.sql.rows;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.loadstone.model.Column;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.Suggestions;

/** Which delivered column fills which column of an intake. Names match whatever their case. */
public final class ColumnMatch {
    private final Intake intake;
    private final List<String> delivered;
    private final Map<Column, Integer> filled = new LinkedHashMap<>();
    private final List<Column> unfilled = new ArrayList<>();
    private final List<Column> ambiguous = new ArrayList<>();

    /** @param delivered physical names, with null for an expression that has none */
    public ColumnMatch(List<String> delivered, Intake intake) {
        this.intake = intake;
        this.delivered = delivered;
        List<String> folded = new ArrayList<>();
        delivered.forEach(name -> folded.add(name == null ? null : Names.fold(name)));
        for (Column column : intake.columns()) {
            String name = Names.folded(column.getName());
            int index = folded.indexOf(name);
            if (index < 0) {
                unfilled.add(column);
            } else {
                filled.put(column, index);
            }
            if (index != folded.lastIndexOf(name)) {
                ambiguous.add(column);
            }
        }
    }

    /** Each filled column, in the table's order, with the index of what fills it. */
    public Map<Column, Integer> filled() {
        return filled;
    }

    public List<Column> unfilled() {
        return unfilled;
    }

    /** The named columns that go nowhere. */
    public List<String> unused() {
        return delivered.stream()
                .filter(name -> name != null
                        && filled.keySet().stream()
                                .noneMatch(
                                        column -> Names.folded(column.getName()).equals(Names.fold(name))))
                .toList();
    }

    /** @param source as in "… delivers" */
    public Optional<String> ambiguity(String source) {
        return ambiguous.stream()
                .findFirst()
                .map(column -> source + " delivers the column '" + Names.bare(column.getName())
                        + "' twice. Keep one, or give the other another name.");
    }

    /** Why the load would lack something, if it would. */
    public Optional<String> gap(String source) {
        String target = intake.table().getName();
        for (Column column : unfilled) {
            if (intake.required().contains(column)) {
                String name = Names.bare(column.getName());
                String remedy = Suggestions.closest(name, unused())
                        .map(near -> "It delivers '" + near + "'; did you mean that to be '" + name + "'?")
                        .orElse("Deliver a column of that name"
                                + (intake.identifying().contains(column) ? "." : ", or give the column a default."));
                return Optional.of(source + " does not deliver the column '" + name + "', which " + target
                        + " requires. " + remedy);
            }
        }
        if (filled.isEmpty()) {
            return Optional.of(source + " delivers none of the columns of " + target + ". Columns are matched by name: "
                    + intake.columns().stream().map(Column::getName).collect(Collectors.joining(", ")) + ".");
        }
        if (!unfilled.isEmpty() && delivered.stream().anyMatch(Objects::isNull)) {
            return Optional.of(source + " has an expression without a name, and nothing fills the column '"
                    + unfilled.get(0).getName() + "' of " + target
                    + ". Columns are matched by name: add 'as' and a name.");
        }
        return Optional.empty();
    }
}
