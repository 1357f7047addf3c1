package org.loadstone.sql.analysis;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Remembers the facts of SQL texts, since parsing is most of what planning costs. Safe for several threads. */
public final class AnalysisCache {
    private static final int SPARE_ENTRIES = 20_000;

    private final Map<String, SqlFacts> known = new ConcurrentHashMap<>();
    private final Set<String> used = ConcurrentHashMap.newKeySet();
    private volatile boolean grown;

    public SqlFacts facts(String sql) {
        used.add(sql);
        SqlFacts facts = known.get(sql);
        if (facts == null) {
            facts = SqlAnalyzer.analyze(sql);
            known.put(sql, facts);
            grown = true;
        }
        return facts;
    }

    /** Whether it holds anything that has not been written. */
    public boolean hasGrown() {
        return grown;
    }

    public void write(DataOutput out) throws IOException {
        grown = false;
        Map<String, SqlFacts> kept = new HashMap<>(known);
        if (kept.size() > used.size() + SPARE_ENTRIES) {
            kept.keySet().retainAll(used);
        }
        out.writeInt(kept.size());
        for (Map.Entry<String, SqlFacts> entry : kept.entrySet()) {
            SqlFacts facts = entry.getValue();
            write(out, entry.getKey());
            out.writeInt(facts.statements());
            out.writeInt(facts.uses().size());
            for (SqlFacts.Use use : facts.uses()) {
                out.writeByte(use.access().ordinal());
                write(out, use.table());
            }
            out.writeInt(facts.outputs().size());
            for (SqlFacts.Output output : facts.outputs()) {
                write(out, output.name());
                write(out, output.allOf());
            }
            write(out, facts.unparsed());
            write(out, facts.transactionControl());
        }
    }

    public void read(DataInput in) throws IOException {
        SqlFacts.Access[] accesses = SqlFacts.Access.values();
        for (int entries = in.readInt(); entries > 0; entries--) {
            String sql = text(in);
            int statements = in.readInt();
            List<SqlFacts.Use> uses = new ArrayList<>();
            for (int left = in.readInt(); left > 0; left--) {
                uses.add(new SqlFacts.Use(accesses[in.readByte()], table(in)));
            }
            List<SqlFacts.Output> outputs = new ArrayList<>();
            for (int left = in.readInt(); left > 0; left--) {
                outputs.add(new SqlFacts.Output(text(in), table(in)));
            }
            known.put(sql, new SqlFacts(statements, uses, outputs, text(in), text(in)));
        }
    }

    private static void write(DataOutput out, SqlTable table) throws IOException {
        write(out, table == null ? null : table.schema());
        write(out, table == null ? null : table.name());
    }

    private static SqlTable table(DataInput in) throws IOException {
        String schema = text(in);
        String name = text(in);
        return name == null ? null : new SqlTable(schema, name);
    }

    private static void write(DataOutput out, String text) throws IOException {
        byte[] bytes = text == null ? new byte[0] : text.getBytes(StandardCharsets.UTF_8);
        out.writeInt(text == null ? -1 : bytes.length);
        out.write(bytes);
    }

    private static String text(DataInput in) throws IOException {
        int length = in.readInt();
        byte[] bytes = new byte[Math.max(0, length)];
        in.readFully(bytes);
        return length < 0 ? null : new String(bytes, StandardCharsets.UTF_8);
    }
}
