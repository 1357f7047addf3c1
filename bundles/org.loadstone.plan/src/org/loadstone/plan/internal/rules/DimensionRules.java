package org.loadstone.plan.internal.rules;

import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.loadstone.model.Column;
import org.loadstone.model.ColumnRole;
import org.loadstone.model.LodePackage.Literals;
import org.loadstone.model.Table;
import org.loadstone.model.design.Tables;

/** The rules for the columns that a dimension load looks after. */
final class DimensionRules {
    private static final List<String> MOMENTS = List.of("date", "timestamp", "timestamptz");

    private DimensionRules() {}

    static void check(Table table, Report report) {
        Set<ColumnRole> seen = EnumSet.noneOf(ColumnRole.class);
        for (Column column : Tables.columns(table)) {
            if (column.getRole() != ColumnRole.PLAIN) {
                boolean repeated = !seen.add(column.getRole()) && column.getRole() != ColumnRole.HISTORY;
                fault(column, table, repeated)
                        .ifPresent(message -> report.error(column, Literals.COLUMN__ROLE, message));
            }
        }
        if (table.isUnknownMember() && !seen.contains(ColumnRole.SURROGATE)) {
            report.error(
                    table,
                    Literals.TABLE__UNKNOWN_MEMBER,
                    "The unknown member needs a surrogate. Add a column such as: column sk bigint surrogate.");
        }
    }

    private static Optional<String> fault(Column column, Table table, boolean repeated) {
        if (repeated) {
            return Optional.of("Another column of " + table.getName() + " already has this role. Keep one.");
        }
        if (column.isKey()) {
            return Optional.of(
                    "In a dimension 'key' marks the business key, which can have no other role. Remove one of the two.");
        }
        if (column.getRole() == ColumnRole.SURROGATE) {
            return Optional.of("A surrogate must be int or bigint.")
                    .filter(unused -> !List.of("int", "bigint").contains(column.getType()));
        }
        if (!Tables.isVersioned(table)
                || Tables.column(table, ColumnRole.SURROGATE).isEmpty()) {
            return Optional.of("To keep history, " + table.getName()
                    + " needs a 'surrogate', a 'valid from' and a 'valid to' column. Add those that it lacks.");
        }
        String type = Tables.column(table, ColumnRole.VALID_FROM).orElseThrow().getType();
        if (column.getRole() != ColumnRole.HISTORY
                && !(MOMENTS.contains(type) && column.getType().equals(type))) {
            return Optional.of("'valid from' and 'valid to' must have one type: date, timestamp or timestamptz.");
        }
        return Optional.of("'valid to' is NULL in the current version. Remove 'not null'.")
                .filter(unused -> column.getRole() == ColumnRole.VALID_TO && column.isNotNull());
    }
}
