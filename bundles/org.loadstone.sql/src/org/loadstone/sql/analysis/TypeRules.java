package org.loadstone.sql.analysis;

import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.loadstone.model.design.DataType;
import org.loadstone.model.design.DataType.Base;
import org.loadstone.sql.analysis.ExpressionFacts.Typing;
import org.loadstone.sql.text.TextForms;

/** The types that expressions have at design time. Empty stands for a type that only the database can tell. */
public final class TypeRules {
    private TypeRules() {}

    /** @param columns gives the type for a qualifier, which may be null, and a name */
    public static Optional<DataType> of(
            Typing typing, BiFunction<String, String, Optional<DataType>> columns, Consumer<String> faults) {
        if (typing.rule() == Typing.Rule.COLUMN) {
            return columns.apply(
                    typing.parts().isEmpty() ? null : typing.parts().get(0).text(), typing.text());
        }
        List<Optional<DataType>> parts = typing.parts().stream()
                .filter(part -> part.rule() != Typing.Rule.ADAPTING)
                .map(part -> of(part, columns, faults))
                .toList();
        if (parts.stream().anyMatch(Optional::isEmpty)) {
            return Optional.empty();
        }
        List<DataType> types = parts.stream().map(Optional::get).toList();
        return switch (typing.rule()) {
            case FIXED -> Optional.of(DataType.parse(typing.text()));
            case COMMON ->
                common(types, faults)
                        .map(type -> type.base() == Base.VARCHAR
                                        && types.size() < typing.parts().size()
                                ? DataType.TEXT
                                : type);
            case SUM -> types.isEmpty() ? Optional.empty() : sum(types.get(0), faults);
            case ARITHMETIC ->
                types.size() == 2 ? arithmetic(typing.text(), types.get(0), types.get(1), faults) : Optional.empty();
            default -> Optional.empty();
        };
    }

    /** The type that holds the values of all. */
    public static Optional<DataType> common(List<DataType> types, Consumer<String> faults) {
        DataType common = types.isEmpty() ? null : types.get(0);
        for (DataType type : types) {
            if (family(type) != family(common)) {
                faults.accept("it mixes " + common + " and " + type + ". Cast one to the other");
                return Optional.empty();
            }
            common = wider(common, type);
        }
        return Optional.ofNullable(common);
    }

    /** Whether some value of one type could be loaded into the other. Text may hold anything. */
    public static boolean mayFit(DataType from, DataType to) {
        boolean truth = Stream.of(from, to).anyMatch(type -> type.base() == Base.BOOLEAN)
                && Stream.of(from, to).anyMatch(type -> type.base().isNumber());
        return truth
                || family(from) == family(to)
                || Stream.of(from, to).anyMatch(type -> type.base() == Base.VARCHAR || type.base() == Base.JSON);
    }

    private static Base family(DataType type) {
        return type.base().isNumber()
                ? Base.DECIMAL
                : type.base() == Base.DATE || type.base() == Base.TIMESTAMPTZ ? Base.TIMESTAMP : type.base();
    }

    private static DataType wider(DataType one, DataType other) {
        Base base = one.base().compareTo(other.base()) >= 0 ? one.base() : other.base();
        if (base == Base.DECIMAL) {
            return decimal(Math.max(digits(one), digits(other)), Math.max(one.scale(), other.scale()));
        }
        return new DataType(
                base,
                base == Base.VARCHAR && one.size() > 0 && other.size() > 0 ? Math.max(one.size(), other.size()) : 0,
                0);
    }

    private static Optional<DataType> sum(DataType type, Consumer<String> faults) {
        if (!type.base().isNumber()) {
            faults.accept("it sums " + type + ", which is not a number. Cast it first");
            return Optional.empty();
        }
        return Optional.of(
                type.base() == Base.DECIMAL
                        ? decimal(DataType.MAX_PRECISION, type.scale())
                        : wider(type, DataType.of(Base.BIGINT)));
    }

    private static Optional<DataType> arithmetic(
            String operator, DataType left, DataType right, Consumer<String> faults) {
        if (left.base() == Base.VARCHAR || right.base() == Base.VARCHAR) {
            faults.accept("it applies '" + operator + "' to text. Cast it to a number, or join texts with ||");
            return Optional.empty();
        }
        if (left.base() == Base.DATE && right.base().isInteger()) {
            return Optional.of(left);
        }
        // The databases divide differently.
        if (!left.base().isNumber() || !right.base().isNumber() || operator.equals("/")) {
            return Optional.empty();
        }
        DataType wider = wider(left, right);
        if (wider.base() != Base.DECIMAL) {
            return Optional.of(wider);
        }
        return Optional.of(
                operator.equals("*")
                        ? decimal(digits(left) + digits(right), left.scale() + right.scale())
                        : decimal(digits(wider) + 1, wider.scale()));
    }

    private static int digits(DataType number) {
        return TextForms.greatest(number).precision() - number.scale();
    }

    private static DataType decimal(int digits, int scale) {
        return new DataType(
                Base.DECIMAL,
                Math.min(DataType.MAX_PRECISION, digits + scale),
                Math.min(DataType.MAX_PRECISION, scale));
    }
}
