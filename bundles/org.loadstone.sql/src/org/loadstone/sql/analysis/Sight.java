package org.loadstone.sql.analysis;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.sf.jsqlparser.expression.WindowDefinition;
import net.sf.jsqlparser.schema.Table;
import org.loadstone.model.design.Names;

/** What the names in one query can mean, with the queries around it. */
final class Sight {
    private final Sight outer;
    private final Map<String, Relation> commonTables = new HashMap<>();
    private final Map<String, Relation> inputs = new HashMap<>();
    private final Map<String, Feeds> aliases = new HashMap<>();
    private final Map<String, WindowDefinition> windows = new HashMap<>();
    private Relation from = Relation.EMPTY;

    /** @param outer null for a statement's own */
    Sight(Sight outer) {
        this.outer = outer;
    }

    static String name(String identifier) {
        return Names.fold(SqlTable.physical(identifier));
    }

    /** With its catalog and schema, as far as they are written. */
    static String wholeName(Table table) {
        return Stream.of(table.getCatalogName(), table.getSchemaName(), table.getName())
                .filter(Objects::nonNull)
                .map(Sight::name)
                .collect(Collectors.joining("."));
    }

    static <T> List<T> orNone(List<T> list) {
        return list == null ? List.of() : list;
    }

    /** The sight of a subquery in FROM that is not lateral. */
    Sight withoutInputs() {
        Sight narrow = new Sight(outer);
        narrow.commonTables.putAll(commonTables);
        return narrow;
    }

    void commonTable(String name, Relation relation) {
        commonTables.put(name, relation);
    }

    Optional<Relation> commonTable(String name) {
        return Optional.ofNullable(commonTables.get(name))
                .or(() -> outer == null ? Optional.empty() : outer.commonTable(name));
    }

    void input(String label, Relation relation) {
        inputs.put(label, relation);
    }

    Optional<Relation> input(String label) {
        return Optional.ofNullable(inputs.get(label)).or(() -> outer == null ? Optional.empty() : outer.input(label));
    }

    void alias(String name, Feeds feeds) {
        aliases.put(name, feeds);
    }

    Map<String, WindowDefinition> windows() {
        return windows;
    }

    /** All its inputs, joined. */
    Relation from() {
        return from;
    }

    void from(Relation joined) {
        from = joined;
    }

    /** A column that the design or a subquery declares, and that is in sight. */
    Optional<Feeds> declared(String name) {
        return from.field(name).or(() -> outer == null ? Optional.empty() : outer.declared(name));
    }

    /**
     * A name without a qualifier. Beside a table that has it, an undeclared one cannot, or the SQL would be ambiguous.
     * But an undeclared table would hide an alias, or a column of a query further out.
     */
    Feeds column(String name) {
        List<Relation.Open> passed = new ArrayList<>();
        for (Sight level = this; level != null; level = level.outer) {
            Optional<Feeds> field = level.from.field(name);
            if (field.isPresent()) {
                return unlessHidden(name, field.get(), passed);
            }
            passed.addAll(level.from.open());
            if (level.aliases.containsKey(name)) {
                Feeds alias = level.aliases.get(name);
                Feeds same = Relation.among(passed, name);
                boolean madeOfIt = passed.size() == 1
                        && alias.origins().keySet().containsAll(same.origins().keySet());
                return madeOfIt ? same : unlessHidden(name, alias, passed);
            }
            if (level.inputs.containsKey(name)) {
                return unlessHidden(name, level.inputs.get(name).everything(), passed);
            }
        }
        return Relation.among(passed, name);
    }

    private static Feeds unlessHidden(String name, Feeds found, List<Relation.Open> nearer) {
        List<Feeds> hiding = nearer.stream()
                .filter(place -> !place.declared())
                .map(Relation.Open::whole)
                .toList();
        return hiding.isEmpty()
                ? found
                : Feeds.unknown(
                        "'" + name + "' could be in a table that is not declared", found.and(Feeds.all(hiding)));
    }
}
