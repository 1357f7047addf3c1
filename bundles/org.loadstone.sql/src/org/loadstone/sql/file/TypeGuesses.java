package org.loadstone.sql.file;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.loadstone.model.design.DataType;
import org.loadstone.model.design.DataType.Base;
import org.loadstone.sql.connect.Session;
import org.loadstone.sql.connect.SqlFailure;
import org.loadstone.sql.text.TextForms;

/** Finds the type that holds every value of a file's column unchanged. Codes with leading zeros stay text. */
final class TypeGuesses {
    private static final String WHOLE = "-?(0|[1-9][0-9]*)";
    private static final int INT_DIGITS = 9;
    private static final int BIGINT_DIGITS = 18;
    private static final List<Base> BY_FORM = List.of(
            Base.BOOLEAN,
            Base.INT,
            Base.DECIMAL,
            Base.DOUBLE,
            Base.DATE,
            Base.TIME,
            Base.TIMESTAMP,
            Base.TIMESTAMPTZ,
            Base.UUID);

    private TypeGuesses() {}

    /** One type for each of the texts, which are SQL on the file's rows. */
    static List<DataType> of(DataFile file, List<String> texts, Session session) {
        // All columns' values go down one, since planning grows with the square of the measures.
        List<String> measures = new ArrayList<>();
        BY_FORM.forEach(
                base -> measures.add("bool_and(" + session.dialect().syntax().matches("text", form(base)) + ")"));
        measures.add("max(length(split_part(ltrim(text, '-'), '.', 1)))");
        measures.add("max(length(split_part(text, '.', 2)))");
        List<DataType> types = new ArrayList<>(Collections.nCopies(texts.size(), DataType.TEXT));
        try {
            session.rows("select " + String.join(", ", measures)
                            + ", place from (select place, nullif(trim(text), '') as text from (select unnest(["
                            + String.join(", ", texts) + "]) as text, unnest(range(" + texts.size()
                            + ")) as place from " + file.from(false) + ")) group by place")
                    .forEach(row -> types.set(Integer.parseInt(row.get(measures.size())), guess(row)));
            return types;
        } catch (SqlFailure e) {
            throw file.unreadable(e.getMessage(), e);
        }
    }

    private static String form(Base base) {
        return switch (base) {
            case BOOLEAN -> "(?i:true|false)";
            case INT -> WHOLE;
            case DECIMAL -> WHOLE + "(\\.[0-9]+)?";
            case DOUBLE -> WHOLE + "(\\.[0-9]+)?([eE][+-][0-9]{1,2})?";
            case DATE -> "[0-9]{4}-[0-9]{2}-[0-9]{2}";
            case UUID -> "[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}";
            default -> TextForms.of(DataType.of(base));
        };
    }

    private static DataType guess(List<String> measures) {
        int first = measures.subList(0, BY_FORM.size()).indexOf("true");
        if (first < 0) {
            return DataType.TEXT;
        }
        Base base = BY_FORM.get(first);
        int digits = Integer.parseInt(measures.get(BY_FORM.size()));
        int scale = Integer.parseInt(measures.get(BY_FORM.size() + 1));
        if (base == Base.INT && digits <= BIGINT_DIGITS) {
            return DataType.of(digits <= INT_DIGITS ? Base.INT : Base.BIGINT);
        }
        if (base != Base.INT && base != Base.DECIMAL) {
            return DataType.of(base);
        }
        if (digits + scale > DataType.MAX_PRECISION) {
            return DataType.TEXT;
        }
        // Later files may hold larger values than this one.
        return new DataType(
                Base.DECIMAL, digits + scale + 3 <= BIGINT_DIGITS ? BIGINT_DIGITS : DataType.MAX_PRECISION, scale);
    }
}
