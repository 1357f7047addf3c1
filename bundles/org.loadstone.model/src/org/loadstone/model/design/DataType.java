package org.loadstone.model.design;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.loadstone.model.Column;

/**
 * A column or parameter type.
 *
 * @param size a decimal's precision or a varchar's length; 0 where there is none or it is unbounded
 */
public record DataType(Base base, int size, int scale) {
    public static final int MAX_PRECISION = 38;
    public static final int MAX_LENGTH = 10_485_760;
    public static final DataType TEXT = of(Base.VARCHAR);

    private static final Pattern SYNTAX = Pattern.compile("([^(]+)(?:\\((\\d{1,9})(?:,(\\d{1,9}))?\\))?");
    private static final Map<String, String> SQL_SPELLINGS = Map.of(
            "integer",
            "int",
            "text",
            "varchar",
            "string",
            "varchar",
            "char",
            "varchar",
            "numeric",
            "decimal",
            "number",
            "decimal",
            "float",
            "double",
            "real",
            "double",
            "datetime",
            "timestamp",
            "bool",
            "boolean");
    private static final Map<String, DataType> PARSED = new ConcurrentHashMap<>();

    public enum Base {
        BOOLEAN,
        SMALLINT,
        INT,
        BIGINT,
        DECIMAL,
        DOUBLE,
        VARCHAR,
        DATE,
        TIME,
        TIMESTAMP,
        TIMESTAMPTZ,
        UUID,
        JSON,
        BINARY;

        public String word() {
            return Names.fold(name());
        }

        public boolean isInteger() {
            return this == SMALLINT || this == INT || this == BIGINT;
        }

        public boolean isNumber() {
            return isInteger() || this == DECIMAL || this == DOUBLE;
        }
    }

    public static DataType of(Base base) {
        return new DataType(base, 0, 0);
    }

    public static DataType of(Column column) {
        return parse(column.getType());
    }

    public static DataType parse(String text) {
        return PARSED.computeIfAbsent(text, DataType::read);
    }

    /** Takes the usual SQL names too, such as {@code integer} and {@code numeric(10,2)}. */
    public static DataType parseSql(String text) {
        String base = Names.fold(text).split("\\(", 2)[0];
        return parse(SQL_SPELLINGS.getOrDefault(base.strip(), base)
                + Names.fold(text).substring(base.length()));
    }

    private static DataType read(String text) {
        Matcher parts = SYNTAX.matcher(Names.fold(text).replaceAll("\\s", ""));
        if (!parts.matches()) {
            throw new LoadstoneException("'" + text + "' is not a type. Write one such as int or decimal(10,2).");
        }
        Base base = baseNamed(parts.group(1));
        int size = parts.group(2) == null ? 0 : Integer.parseInt(parts.group(2));
        int scale = parts.group(3) == null ? 0 : Integer.parseInt(parts.group(3));
        if (base == Base.DECIMAL) {
            require(
                    size >= 1 && size <= MAX_PRECISION && scale <= size,
                    "A decimal needs a precision from 1 to 38 and a scale no larger, such as decimal(10,2).");
        } else if (base == Base.VARCHAR && parts.group(2) != null) {
            require(
                    size >= 1 && size <= MAX_LENGTH && parts.group(3) == null,
                    "A varchar takes one length from 1 to " + MAX_LENGTH + ", or none.");
        } else {
            require(parts.group(2) == null, "The type " + base.word() + " takes no size. Remove the parentheses.");
        }
        return new DataType(base, size, scale);
    }

    private static Base baseNamed(String word) {
        List<String> words = Stream.of(Base.values()).map(Base::word).toList();
        if (words.contains(word)) {
            return Base.values()[words.indexOf(word)];
        }
        String remedy = Suggestions.didYouMean(
                SQL_SPELLINGS.getOrDefault(word, word), words, "The types are " + String.join(", ", words) + ".");
        throw new LoadstoneException("Unknown type '" + word + "'. " + remedy);
    }

    private static void require(boolean holds, String message) {
        if (!holds) {
            throw new LoadstoneException(message);
        }
    }

    // The generated forms of these two are linked on first use, which every command would pay for at start-up.
    @Override
    public boolean equals(Object other) {
        return other instanceof DataType type && base == type.base && size == type.size && scale == type.scale;
    }

    @Override
    public int hashCode() {
        return (base.ordinal() * 31 + size) * 31 + scale;
    }

    @Override
    public String toString() {
        if (size == 0) {
            return base.word();
        }
        return base.word() + "(" + size + (base == Base.DECIMAL ? "," + scale : "") + ")";
    }
}
