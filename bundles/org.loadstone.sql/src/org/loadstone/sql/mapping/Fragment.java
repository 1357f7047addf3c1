package org.loadstone.sql.mapping;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.loadstone.sql.text.Sql;

/** A piece of SQL, with the columns of earlier steps that it uses. */
record Fragment(String sql, Set<Use> uses) {
    record Use(Step step, FlowColumn column) {
        Fragment qualified() {
            return new Fragment(step.alias() + "." + Sql.nameIfNeeded(column.name()), Set.of(this));
        }

        Fragment plain() {
            return new Fragment(Sql.nameIfNeeded(column.name()), Set.of(this));
        }
    }

    static Fragment of(String sql) {
        return new Fragment(sql, Set.of());
    }

    /** @param parts strings and fragments, one after another */
    static Fragment concat(Object... parts) {
        return join(
                "",
                Stream.of(parts)
                        .map(part -> part instanceof Fragment fragment ? fragment : of(part.toString()))
                        .toList());
    }

    static Fragment join(String separator, List<Fragment> parts) {
        Set<Use> uses = new LinkedHashSet<>();
        parts.forEach(part -> uses.addAll(part.uses()));
        return new Fragment(parts.stream().map(Fragment::sql).collect(Collectors.joining(separator)), uses);
    }

    Fragment enclosed() {
        return new Fragment(Sql.enclosed(sql), uses);
    }
}
