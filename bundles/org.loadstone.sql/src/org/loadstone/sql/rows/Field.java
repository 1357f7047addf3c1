package org.loadstone.sql.rows;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.loadstone.model.design.DataType;
import org.loadstone.sql.dialect.ColumnType;
import org.loadstone.sql.dialect.Syntax;

/**
 * One column of a {@link RowSet} on its way to a type.
 *
 * @param name what it is matched by
 * @param raw SQL for the value as the source has it
 * @param value SQL for the converted value; safe to evaluate only where no check holds
 * @param checks each is safe to evaluate where none before it holds
 */
public record Field(String name, String raw, String value, ColumnType type, List<Check> checks) {
    /**
     * @param misfit an SQL condition that holds for a value that cannot be converted
     * @param reason finishes "the value …"
     * @param failsByItself whether the conversion fails for such a value too, so that a load need not ask
     */
    public record Check(String misfit, Supplier<String> reason, boolean failsByItself) {
        public Check(String misfit, Supplier<String> reason) {
            this(misfit, reason, false);
        }
    }

    public static Field of(String name, String sql, ColumnType type) {
        return new Field(name, sql, sql, type, List.of());
    }

    /** The same field one step further. */
    public Field then(String nextValue, DataType nextType, Check... more) {
        List<Check> all = new ArrayList<>(checks);
        Collections.addAll(all, more);
        return new Field(name, raw, nextValue, ColumnType.of(nextType), all);
    }

    public Field named(String other) {
        return new Field(other, raw, value, type, checks);
    }

    /** SQL for the converted value that fails its statement where a check holds. */
    public String guarded(Syntax syntax) {
        List<Check> asked =
                checks.stream().filter(check -> !check.failsByItself()).toList();
        if (asked.isEmpty()) {
            return value;
        }
        StringBuilder sql = new StringBuilder("case");
        asked.forEach(check ->
                sql.append(" when ").append(check.misfit()).append(" then ").append(syntax.failure(raw, type.type())));
        return sql.append(" else ").append(value).append(" end").toString();
    }
}
