package org.loadstone.sql.analysis;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.loadstone.model.design.TableName;

/**
 * Remembers the column facts of SQL texts, each with the shapes of the tables that it was worked out from. It holds as
 * long as those are the same. Safe for several threads.
 */
public final class ColumnCache {
    /** Containers may see other tables under the same SQL. */
    private static final int VARIANTS = 8;

    private final Map<String, List<Entry>> entries = new ConcurrentHashMap<>();
    private final Set<String> used = ConcurrentHashMap.newKeySet();
    private volatile boolean grown;

    record Entry(Map<TableName, TableShape> asked, ColumnFacts facts) {}

    /** @param catalogs the location's own */
    public ColumnFacts facts(
            String sql, String location, Set<String> catalogs, Function<TableName, TableShape> design) {
        String key = location + catalogs + "\n" + sql;
        used.add(key);
        List<Entry> known = entries.getOrDefault(key, List.of());
        for (Entry entry : known) {
            if (entry.asked().entrySet().stream()
                    .allMatch(shape -> design.apply(shape.getKey()).equals(shape.getValue()))) {
                return entry.facts();
            }
        }
        Map<TableName, TableShape> asked = new LinkedHashMap<>();
        ColumnFacts facts =
                ColumnAnalyzer.analyze(sql, location, catalogs, table -> asked.computeIfAbsent(table, design));
        List<Entry> variants = new ArrayList<>(known.subList(0, Math.min(known.size(), VARIANTS - 1)));
        variants.add(0, new Entry(asked, facts));
        entries.put(key, variants);
        grown = true;
        return facts;
    }

    /** Whether it holds anything that has not been written. */
    public boolean hasGrown() {
        return grown;
    }

    /** Lineage always covers whole containers, so what went unused is seldom wanted again. */
    public void write(DataOutput out) throws IOException {
        grown = false;
        Map<String, List<Entry>> kept = new HashMap<>(entries);
        if (kept.size() > 2 * used.size()) {
            kept.keySet().retainAll(used);
        }
        ColumnFormat format = new ColumnFormat();
        FactsFormat.write(out, kept.entrySet(), entry -> {
            FactsFormat.write(out, entry.getKey());
            FactsFormat.write(out, entry.getValue(), variant -> format.write(out, variant));
        });
    }

    public void read(DataInput in) throws IOException {
        ColumnFormat format = new ColumnFormat();
        FactsFormat.list(in, () -> entries.put(FactsFormat.text(in), FactsFormat.list(in, () -> format.entry(in))));
    }
}
