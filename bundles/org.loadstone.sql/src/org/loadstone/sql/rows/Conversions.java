package org.loadstone.sql.rows;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.loadstone.model.Column;
import org.loadstone.model.Table;
import org.loadstone.model.design.DataType;
import org.loadstone.model.design.DataType.Base;
import org.loadstone.model.design.Names;
import org.loadstone.sql.dialect.ColumnType;
import org.loadstone.sql.dialect.Syntax;
import org.loadstone.sql.text.Sql;
import org.loadstone.sql.text.TextForms;

/**
 * Converts a field to a column's type in SQL, with the checks that keep any value from being changed on the way.
 * The databases' own casts would round, cut and guess.
 */
public final class Conversions {
    private static final DataType DOUBLE = DataType.of(Base.DOUBLE);
    private static final long EXACT_IN_DOUBLE = 1L << 53;
    /** A double that is this many digits closer to a decimal than its last digit differs from it by noise alone. */
    public static final int NOISE_DIGITS = 7;

    private static final Map<DataType, Bounds> BOUNDS = new ConcurrentHashMap<>();

    /** The nearest whole numbers that a type cannot hold. */
    private record Bounds(String below, String above) {}

    private final Syntax syntax;
    private final DataType to;
    private final Supplier<String> reason;

    private Conversions(Syntax syntax, DataType to, Supplier<String> reason) {
        this.syntax = syntax;
        this.to = to;
        this.reason = reason;
    }

    /** @param advice what else to tell the user about a value that does not fit */
    public static Field convert(Field field, Table table, Column column, Syntax syntax, String advice) {
        DataType to = DataType.of(column);
        Supplier<String> reason = () -> "does not fit column " + Names.bare(column.getName()) + " of " + table.getName()
                + ": " + to + " takes " + TextForms.expectation(to) + "." + advice;
        return new Conversions(syntax, to, reason).convert(field).named(Names.physical(column.getName()));
    }

    /** Adds the checks for a live column that keeps less than its declared type does. */
    public static Field narrow(Field field, ColumnType live, Table table, Column column) {
        String value = field.value();
        String misfit;
        if (live.type().base() == Base.DOUBLE && live.match() == ColumnType.Match.AS_TEXT) {
            misfit = "case when abs(" + value + ") between 1e-37 and 3e38 then "
                    + Sql.cast("cast(cast(" + value + " as real) as varchar)", DOUBLE) + " <> " + value + " else "
                    + value + " <> 0 and abs(" + value + ") < " + Sql.cast("'Infinity'", DOUBLE) + " end";
        } else if (live.fractionDigits() < ColumnType.MICROSECONDS) {
            misfit = "cast(extract(microseconds from " + value + ") as bigint) % "
                    + BigInteger.TEN.pow(ColumnType.MICROSECONDS - live.fractionDigits()) + " <> 0";
        } else {
            return field;
        }
        return field.then(
                value,
                field.type().type(),
                new Field.Check(
                        misfit,
                        () -> "does not fit column " + Names.bare(column.getName()) + " of " + table.getName()
                                + ", which the database would round it for. Round it in the query, or widen the column."));
    }

    private Field convert(Field field) {
        DataType from = field.type().type();
        String value = field.value();
        if (field.type().match() == ColumnType.Match.LOOSE) {
            return convert(firm(field));
        }
        if (field.type().match() == ColumnType.Match.AS_TEXT) {
            String text = Sql.cast(value, DataType.TEXT);
            return convert(
                    from.base() == Base.DOUBLE
                            ? field.then(Sql.cast(text, DOUBLE), DOUBLE)
                            : field.then(text, DataType.TEXT));
        }
        if (to.base() == Base.VARCHAR) {
            return toText(field, from);
        }
        if (from.equals(to) && field.type().match() == ColumnType.Match.EXACT) {
            return field;
        }
        if (from.base().isNumber() && to.base().isNumber()) {
            return toNumber(field, from);
        }
        if (from.base() == to.base() || (isMoment(from) && isMoment(to))) {
            return toKindred(field, from);
        }
        if (from.base() == Base.BOOLEAN && to.base().isNumber()) {
            return convert(field.then(Sql.cast(value, DataType.of(Base.INT)), DataType.of(Base.INT)));
        }
        String text = from.base() == Base.VARCHAR ? value : syntax.print(value, from);
        String misfit = textMisfit(text);
        return checked(
                field,
                syntax.parse(text, to),
                syntax.plainlyFits(text, to)
                        .map(fits -> "case when " + fits + " then false else " + misfit + " end")
                        .orElse(misfit));
    }

    /** Text that stands for a time, a double or a boolean becomes that first, and then converts as any such value does. */
    private Field firm(Field loose) {
        DataType meant = loose.type().type();
        Field text = loose.then(loose.value(), DataType.TEXT);
        boolean likewise = (isMoment(meant) && isMoment(to))
                || ((meant.base() == Base.DOUBLE || meant.base() == Base.BOOLEAN)
                        && to.base().isNumber());
        return likewise ? new Conversions(syntax, meant, reason).convert(text) : text;
    }

    /** The condition that a text is no value of a type, unless every text is. */
    static Optional<String> misfitOfText(String text, DataType type, Syntax syntax) {
        return Optional.of(type)
                .filter(any -> type.base() != Base.VARCHAR)
                .map(any -> new Conversions(syntax, type, () -> "").textMisfit(text));
    }

    /** To another size of its type, or from one kind of moment to another. */
    private Field toKindred(Field field, DataType from) {
        String value = from.base() == Base.TIMESTAMPTZ && to.base() != from.base()
                ? syntax.inSessionZone(field.value())
                : field.value();
        return checked(field, Sql.cast(value, to), momentMisfit(value, from));
    }

    private Field toNumber(Field field, DataType from) {
        String converted = Sql.cast(field.value(), to);
        String misfit = numberMisfit(field.value(), from);
        // Every database refuses a whole number that is too large, where it would round a fraction.
        return to.base().isInteger() && outOfRange(field.value()).equals(misfit)
                ? field.then(converted, to, new Field.Check(misfit, reason, true))
                : checked(field, converted, misfit);
    }

    private Field toText(Field field, DataType from) {
        boolean isText = from.base() == Base.VARCHAR;
        String text = isText && field.type().match() == ColumnType.Match.EXACT
                ? field.value()
                : syntax.print(field.value(), from);
        boolean fits = to.size() == 0 || (isText && from.size() > 0 && from.size() <= to.size());
        return checked(field, text, fits ? null : "length(" + text + ") > " + to.size());
    }

    private Field checked(Field field, String value, String misfit) {
        return misfit == null ? field.then(value, to) : field.then(value, to, new Field.Check(misfit, reason));
    }

    /** A time of day does not fit a date, nor does a time that the session's zone skips fit a timestamptz. */
    private String momentMisfit(String value, DataType from) {
        boolean lossy = (to.base() == Base.DATE && from.base() != Base.DATE)
                || (to.base() == Base.TIMESTAMPTZ && from.base() == Base.TIMESTAMP);
        return lossy ? value + " <> " + Sql.cast(Sql.cast(value, to), from) : null;
    }

    private static boolean isMoment(DataType type) {
        return type.base() == Base.DATE || type.base() == Base.TIMESTAMP || type.base() == Base.TIMESTAMPTZ;
    }

    /** Null where every value fits. */
    private String numberMisfit(String value, DataType from) {
        if (to.base() == Base.DOUBLE) {
            boolean wide = from.base() == Base.BIGINT
                    || (from.base() == Base.DECIMAL && from.scale() == 0 && from.size() > 15);
            return wide ? value + " not between " + -EXACT_IN_DOUBLE + " and " + EXACT_IN_DOUBLE : null;
        }
        if (from.base() == Base.DOUBLE) {
            String relative =
                    to.base().isInteger() ? "" : " + least(abs(" + value + ") * 1e-14, 1e-" + (to.scale() + 1) + ")";
            return doubleMisfit(value, "1e-" + (to.scale() + NOISE_DIGITS) + relative);
        }
        boolean unbounded = from.equals(ColumnType.ANY_DECIMAL);
        List<String> misfits = new ArrayList<>();
        if (unbounded || from.scale() > to.scale()) {
            misfits.add(value + " <> trunc(" + value + ", " + to.scale() + ")");
        }
        if (unbounded || TextForms.least(from).compareTo(TextForms.least(to)) < 0) {
            misfits.add(outOfRange(value));
        }
        return misfits.isEmpty() ? null : String.join(" or ", misfits);
    }

    /** Only whole numbers are compared with, since a fraction in the bound could overflow the comparison's type. */
    private String outOfRange(String value) {
        Bounds bounds = BOUNDS.computeIfAbsent(
                to,
                type -> new Bounds(
                        TextForms.least(type)
                                .toBigInteger()
                                .subtract(BigInteger.ONE)
                                .toString(),
                        TextForms.greatest(type)
                                .toBigInteger()
                                .add(BigInteger.ONE)
                                .toString()));
        return value + " >= " + bounds.above() + " or " + value + " <= " + bounds.below();
    }

    private String doubleMisfit(String value, String noise) {
        String nearest = Sql.cast(Sql.cast(value, to), DOUBLE);
        // Half a step from the limit a value would round past it, and the cast would fail.
        BigDecimal limit = TextForms.greatest(to).add(new BigDecimal(BigInteger.valueOf(4), to.scale() + 1));
        String least = to.base().isInteger()
                ? TextForms.least(to).toString()
                : limit.negate().toPlainString();
        return "case when " + value + " >= " + Sql.cast(Sql.text(limit.toPlainString()), DOUBLE) + " or " + value
                + " < " + Sql.cast(Sql.text(least), DOUBLE) + " then true else abs(" + value + " - " + nearest + ") > "
                + noise + " end";
    }

    private String textMisfit(String text) {
        if (to.base() == Base.JSON) {
            return syntax.isNotJson(text).orElse(null);
        }
        String usual = syntax.matches(text, TextForms.of(to));
        if (to.base().isInteger()) {
            String whole = Sql.cast(text, new DataType(Base.DECIMAL, DataType.MAX_PRECISION, 0));
            return unusual(text, usual, TextForms.WHOLE_NUMBER, outOfRange(whole));
        }
        if (to.base() == Base.DECIMAL) {
            return unusual(
                    text,
                    usual,
                    TextForms.WITH_EXPONENT,
                    doubleMisfit(Sql.cast(text, DOUBLE), "abs(" + Sql.cast(text, DOUBLE) + ") * 1e-15"));
        }
        if (to.base() == Base.DOUBLE) {
            // A long whole number is as a rule an identifier, which must not be rounded.
            return "case when " + syntax.matches(text, " *[+-]?[0-9]{16,19} *") + " then abs("
                    + Sql.cast(text, new DataType(Base.DECIMAL, DataType.MAX_PRECISION, 0)) + ") > " + EXACT_IN_DOUBLE
                    + " else not " + usual + " end";
        }
        return "not " + usual;
    }

    private String unusual(String text, String usual, String otherForm, String otherMisfit) {
        return "case when " + usual + " then false when " + syntax.matches(text, otherForm) + " then " + otherMisfit
                + " else " + text + " is not null end";
    }
}
