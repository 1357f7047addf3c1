package org.loadstone.sql.mapping;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.loadstone.model.Column;
import org.loadstone.model.design.DataType;
import org.loadstone.model.design.Names;
import org.loadstone.sql.text.Sql;

/**
 * A column of an operator's rows.
 *
 * @param name its physical name, or {@code input.name} where a join's inputs share that
 * @param bare its physical name
 * @param qualifiers the operators and tables that it has come through, in lower case; any of them may qualify it
 * @param type empty if only the database can tell
 * @param origin the table's column that it is, unchanged; or null
 */
public record FlowColumn(String name, String bare, Set<String> qualifiers, Optional<DataType> type, Column origin) {
    static FlowColumn of(String physical, Optional<DataType> type) {
        return new FlowColumn(physical, physical, Set.of(), type, null);
    }

    static FlowColumn of(Column column) {
        String physical = Names.physical(column.getName());
        return new FlowColumn(physical, physical, Set.of(), Optional.of(DataType.of(column)), column);
    }

    FlowColumn through(String qualifier) {
        Set<String> more = new HashSet<>(qualifiers);
        more.add(Names.fold(qualifier));
        return new FlowColumn(name, bare, more, type, origin);
    }

    FlowColumn named(String other) {
        return new FlowColumn(other, bare, qualifiers, type, origin);
    }

    /** @param qualifier null if there is none */
    public boolean answersTo(String qualifier, String folded) {
        return Names.fold(bare).equals(folded) && (qualifier == null || qualifiers.contains(qualifier));
    }

    /** The parts of how to refer to it: its input if it needs one, and its name. */
    private List<String> parts() {
        return name.equals(bare) ? List.of(bare) : List.of(name.substring(0, name.indexOf('.')), bare);
    }

    /** How a list of columns in a design refers to it. */
    public String written() {
        return parts().stream().map(Names::written).collect(Collectors.joining("."));
    }

    /** How an expression refers to it. */
    public String sql() {
        return parts().stream().map(Sql::nameIfNeeded).collect(Collectors.joining("."));
    }
}
