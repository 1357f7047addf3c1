package org.loadstone.sql.file;

import org.loadstone.model.Column;
import org.loadstone.model.Table;
import org.loadstone.model.design.DataType;
import org.loadstone.model.design.DataType.Base;
import org.loadstone.model.design.Names;
import org.loadstone.sql.dialect.Dialects;
import org.loadstone.sql.rows.Conversions;
import org.loadstone.sql.rows.Field;
import org.loadstone.sql.text.Sql;

/** Turns a file's text into a declared column's values and back, as the table's options say. */
final class FileFields {
    private FileFields() {}

    /** @param isIso an SQL condition for the dates and times to which the table's formats do not apply, or null */
    static Field read(Field text, Table table, Column column, String isIso) {
        DataType type = DataType.of(column);
        Field field = text;
        if (type.base() != Base.VARCHAR) {
            // Programs that quote every field write "" for a missing number or date.
            field = field.then("nullif(" + text.value() + ", '')", DataType.TEXT);
        }
        String advice = "";
        if (type.base() == Base.DATE) {
            field = formatted(field, table.getDateFormat(), DataType.of(Base.TIMESTAMP), misfit(table, column), isIso);
            advice = " For another spelling, give the table a line such as: date format \"%d/%m/%Y\".";
        } else if (type.base() == Base.TIMESTAMP || type.base() == Base.TIMESTAMPTZ) {
            boolean zoned = table.getTimestampFormat() != null
                    && Names.fold(table.getTimestampFormat()).contains("%z");
            field = formatted(
                    field,
                    table.getTimestampFormat(),
                    DataType.of(zoned ? Base.TIMESTAMPTZ : Base.TIMESTAMP),
                    misfit(table, column),
                    isIso);
            advice = " For another spelling, give the table a line such as: timestamp format \"%d/%m/%Y %H:%M\".";
        } else if (type.base().isNumber() && table.isDecimalComma()) {
            // The two swap, so that a point, which may be a thousands separator here, is refused.
            field = field.then("translate(" + field.value() + ", ',.', '.,')", DataType.TEXT);
        } else if (type.base() == Base.DECIMAL || type.base() == Base.DOUBLE) {
            advice = " If the file writes 1,5 for 1.5, give the table the line: decimal comma.";
        } else if (type.base().isInteger()) {
            advice = " The file must write them without thousands separators.";
        }
        return Conversions.convert(field, table, column, Dialects.DUCKDB.syntax(), advice);
    }

    /** SQL for the text that {@link #read} takes for the column's value. */
    static String written(Table table, Column column) {
        DataType type = DataType.of(column);
        String format = switch (type.base()) {
            case DATE -> table.getDateFormat();
            case TIMESTAMP, TIMESTAMPTZ -> table.getTimestampFormat();
            default -> null;
        };
        if (format != null) {
            return "strftime(" + Sql.name(column) + ", " + Sql.text(format) + ")";
        }
        String text = Dialects.DUCKDB.syntax().print(Sql.name(column), type);
        return type.base().isNumber() && table.isDecimalComma() ? "replace(" + text + ", '.', ',')" : text;
    }

    /** The start of a check's reason. */
    static String misfit(Table table, Column column) {
        return "does not fit column " + Names.bare(column.getName()) + " of " + table.getName() + ": ";
    }

    private static Field formatted(Field field, String format, DataType result, String reason, String isIso) {
        if (format == null) {
            return field;
        }
        String parsed = "try_strptime(" + field.value() + ", " + Sql.text(format) + ")";
        if (isIso != null) {
            parsed = "if(" + isIso + ", try_" + Sql.cast(field.value(), result) + ", " + parsed + ")";
        }
        // %Y also takes two digits, and would put them in the first century.
        String misfit = field.value() + " is not null and coalesce(year(" + parsed + "), 0) < 100";
        return field.then(
                parsed,
                result,
                new Field.Check(misfit, () -> reason + "it is not a real date in the format \"" + format + "\"."));
    }
}
