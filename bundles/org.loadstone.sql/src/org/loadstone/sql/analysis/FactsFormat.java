package org.loadstone.sql.analysis;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Writes and reads the facts of SQL as bytes, for the cache. Only the build that wrote them reads them. */
final class FactsFormat {
    private static final SqlFacts.Access[] ACCESSES = SqlFacts.Access.values();
    private static final ExpressionFacts.Typing.Rule[] RULES = ExpressionFacts.Typing.Rule.values();

    private FactsFormat() {}

    interface Writing<T> {
        void write(T value) throws IOException;
    }

    interface Reading<T> {
        T read() throws IOException;
    }

    static void write(DataOutput out, SqlFacts facts) throws IOException {
        out.writeInt(facts.statements());
        write(out, facts.uses(), use -> {
            out.writeByte(use.access().ordinal());
            write(out, use.table());
        });
        write(out, facts.outputs(), output -> {
            write(out, output.name());
            write(out, output.allOf());
        });
        write(out, facts.unparsed());
        write(out, facts.transactionControl());
    }

    static SqlFacts sqlFacts(DataInput in) throws IOException {
        return new SqlFacts(
                in.readInt(),
                list(in, () -> new SqlFacts.Use(ACCESSES[in.readByte()], table(in))),
                list(in, () -> new SqlFacts.Output(text(in), table(in))),
                text(in),
                text(in));
    }

    static void write(DataOutput out, ExpressionFacts facts) throws IOException {
        write(out, facts.columns(), use -> {
            write(out, use.qualifier());
            write(out, use.name());
            out.writeBoolean(use.perRow());
        });
        write(out, facts.typing());
        out.writeBoolean(facts.aggregates());
        write(out, facts.unparsed());
    }

    static ExpressionFacts expressionFacts(DataInput in) throws IOException {
        return new ExpressionFacts(
                list(in, () -> new ExpressionFacts.ColumnUse(text(in), text(in), in.readBoolean())),
                typing(in),
                in.readBoolean(),
                text(in));
    }

    private static void write(DataOutput out, ExpressionFacts.Typing typing) throws IOException {
        out.writeByte(typing.rule().ordinal());
        write(out, typing.text());
        write(out, typing.parts(), part -> write(out, part));
    }

    private static ExpressionFacts.Typing typing(DataInput in) throws IOException {
        return new ExpressionFacts.Typing(RULES[in.readByte()], text(in), list(in, () -> typing(in)));
    }

    static <T> void write(DataOutput out, Collection<T> values, Writing<T> each) throws IOException {
        out.writeInt(values.size());
        for (T value : values) {
            each.write(value);
        }
    }

    static <T> List<T> list(DataInput in, Reading<T> each) throws IOException {
        List<T> values = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            values.add(each.read());
        }
        return values;
    }

    private static void write(DataOutput out, SqlTable table) throws IOException {
        write(out, table == null ? null : table.catalog());
        write(out, table == null ? null : table.schema());
        write(out, table == null ? null : table.name());
    }

    private static SqlTable table(DataInput in) throws IOException {
        String catalog = text(in);
        String schema = text(in);
        String name = text(in);
        return name == null ? null : new SqlTable(catalog, schema, name);
    }

    static void write(DataOutput out, String text) throws IOException {
        byte[] bytes = text == null ? new byte[0] : text.getBytes(StandardCharsets.UTF_8);
        out.writeInt(text == null ? -1 : bytes.length);
        out.write(bytes);
    }

    static String text(DataInput in) throws IOException {
        int length = in.readInt();
        byte[] bytes = new byte[Math.max(0, length)];
        in.readFully(bytes);
        return length < 0 ? null : new String(bytes, StandardCharsets.UTF_8);
    }
}
