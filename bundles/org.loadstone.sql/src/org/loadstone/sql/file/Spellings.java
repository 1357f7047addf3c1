package org.loadstone.sql.file;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.loadstone.model.Column;
import org.loadstone.model.Table;
import org.loadstone.model.design.DataType;
import org.loadstone.model.design.DataType.Base;
import org.loadstone.model.design.Tables;
import org.loadstone.sql.dialect.ColumnType;
import org.loadstone.sql.dialect.Dialects;
import org.loadstone.sql.rows.Field;
import org.loadstone.sql.text.Sql;

/**
 * Rewrites the spellings of numbers and dates that can mean one thing only, so that they need no option. A column pays
 * for this only if one of its first values is spelt so.
 */
final class Spellings {
    static final int SAMPLED_ROWS = 200;

    private static final String GROUPED_WITH_POINT = " *[+-]?[1-9][0-9]{0,2}(,[0-9]{3})+\\.[0-9]+ *";
    private static final String GROUPED_WITH_COMMA = " *[+-]?[1-9][0-9]{0,2}([. \u00A0\u202F][0-9]{3})+,[0-9]+ *";

    /** All but the likes of 1,234, whose comma may group thousands. */
    private static final String DECIMAL_COMMA = " *[+-]?([0-9]+,([0-9]{1,2}|[0-9]{4,})|(0|[0-9]{4,}),[0-9]+) *";

    private static final String POINT_OR_THOUSANDS = " *[+-]?[1-9][0-9]{0,2}\\.[0-9]{2}0";

    /** The year has four digits, and it comes first or the month has a name. */
    private static final String CLEAR_DATE =
            " *((19|20)[0-9]{6}( .*)?|[0-9]{4}\\.[0-9].*|[0-9]{0,2}[ -]?[A-Za-z]{3,9}[ -]([0-9]{1,2},? )?[0-9]{4}( .*)?)";

    private static final List<String> DATES = List.of(
            "%Y%m%d", "%Y.%m.%d", "%d %b %Y", "%d %B %Y", "%d-%b-%Y", "%b %d, %Y", "%B %d, %Y", "%b %d %Y", "%B %d %Y");
    private static final List<String> TIMES = List.of("", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p");

    private Spellings() {}

    /** @param sample the column's first texts */
    static Field usual(Field text, Table table, Column column, List<String> sample) {
        Base base = DataType.of(column).base();
        if (base.isNumber()) {
            return number(text, table, column, sample);
        }
        boolean unformatted = base == Base.DATE
                ? table.getDateFormat() == null
                : (base == Base.TIMESTAMP || base == Base.TIMESTAMPTZ) && table.getTimestampFormat() == null;
        return unformatted && shows(sample, CLEAR_DATE) ? date(text) : text;
    }

    /** For a file that may come from where a point groups thousands. The column would take 1.500, but has no use for its zeros. */
    static Field refusingThousands(Field text, Table table, Column column) {
        DataType type = DataType.of(column);
        if (!type.base().isNumber() || type.base() == Base.DOUBLE || type.scale() > 2) {
            return text;
        }
        return text.then(
                text.value(),
                DataType.TEXT,
                new Field.Check(
                        "case when suffix(" + text.value() + ", '0') then " + matches(text, POINT_OR_THOUSANDS)
                                + " end",
                        () -> FileFields.misfit(table, column)
                                + "its point may group thousands. If it does, save the file without grouping."
                                + " If not, declare the column with three decimals in " + table.getName() + "."));
    }

    private static boolean shows(List<String> sample, String spelling) {
        return sample.stream().anyMatch(Pattern.compile(spelling).asMatchPredicate());
    }

    private static Field number(Field text, Table table, Column column, List<String> sample) {
        List<String> commas =
                sample.stream().filter(value -> value.indexOf(',') >= 0).toList();
        if (commas.isEmpty()) {
            return text;
        }
        boolean grouped = shows(commas, GROUPED_WITH_COMMA);
        Field digits = grouped ? ungrouped(text, GROUPED_WITH_COMMA, "[. \u00A0\u202F]") : text;
        if (table.isDecimalComma()) {
            return digits;
        }
        if (grouped || shows(commas, DECIMAL_COMMA)) {
            return digits.then(
                    "replace(" + digits.value() + ", ',', '.')",
                    DataType.TEXT,
                    new Field.Check(
                            "contains(" + digits.value() + ", '.')",
                            () -> FileFields.misfit(table, column)
                                    + "it has a point, and others in the column have a decimal comma. If the comma is"
                                    + " right, give the table the line: decimal comma."));
        }
        return shows(commas, GROUPED_WITH_POINT) ? ungrouped(text, GROUPED_WITH_POINT, ",") : text;
    }

    private static Field ungrouped(Field text, String spelling, String separator) {
        return text.then(
                "if(" + matches(text, spelling) + ", regexp_replace(" + text.value() + ", " + Sql.text(separator)
                        + ", '', 'g'), " + text.value() + ")",
                DataType.TEXT);
    }

    private static Field date(Field text) {
        String formats = TIMES.stream()
                .flatMap(time -> DATES.stream().map(date -> Sql.text(date + time)))
                .collect(Collectors.joining(", "));
        return text.then(
                "coalesce(if(" + matches(text, CLEAR_DATE) + ", try_strptime(" + text.value() + ", [" + formats
                        + "])::varchar, null), " + text.value() + ")",
                DataType.TEXT);
    }

    private static String matches(Field text, String spelling) {
        return Dialects.DUCKDB.syntax().matches(text.value(), spelling);
    }

    /** For a column of unknown type: the text as a number is usually spelt, if the sample is all numbers. */
    static String ifNumber(String text, Table table, List<String> sample) {
        if (!sample.stream().allMatch(value -> value.matches("[-+0-9., \u00A0\u202F]*"))) {
            return text;
        }
        Field field = number(
                Field.of("", text, ColumnType.of(DataType.TEXT)),
                table,
                Tables.newColumn("number", DataType.of(Base.DOUBLE)),
                sample);
        String value = table.isDecimalComma() ? "translate(" + field.value() + ", ',.', '.,')" : field.value();
        return field.checks().isEmpty() ? value : "if(" + field.checks().get(0).misfit() + ", 'text', " + value + ")";
    }
}
