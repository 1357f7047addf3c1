package org.loadstone.sql.rows;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.loadstone.model.design.DataType;
import org.loadstone.sql.connect.Session;
import org.loadstone.sql.connect.SqlFailure;
import org.loadstone.sql.file.CsvFile;
import org.loadstone.sql.text.Sql;

/**
 * Finds the value that made a load fail. Loads only detect that one did, since finding its place would slow every
 * row; this reads the source once more.
 */
public final class Misfits {
    private static final int SHOWN_CHARACTERS = 200;
    private static final int SHOWN_FIELDS = 3;

    private Misfits() {}

    /** A sentence with the place, the column and the value of the first misfit. */
    public static Optional<String> first(Session session, RowSet rows) {
        for (RowSet input : rows.inputs()) {
            Optional<String> found = first(session, input);
            if (found.isPresent()) {
                return found;
            }
        }
        List<Field.Check> checks = new ArrayList<>();
        StringBuilder which = new StringBuilder("case");
        StringBuilder value = new StringBuilder("case");
        for (Field field : rows.fields()) {
            for (Field.Check check : field.checks()) {
                which.append(" when ").append(check.misfit()).append(" then ").append(checks.size());
                value.append(" when ")
                        .append(check.misfit())
                        .append(" then ")
                        .append(Sql.cast(field.raw(), DataType.TEXT));
                checks.add(check);
            }
        }
        if (checks.isEmpty()) {
            // With nothing to check, reading a file may still show what is wrong with it.
            which.append(" when length(concat(")
                    .append(rows.fields().get(0).raw())
                    .append(")) < 0 then 0");
            value.append(" when false then ''");
        }
        List<Field> label = label(rows);
        boolean inFile = rows.origin() instanceof RowOrigin.InFile;
        String place =
                inFile ? CsvFile.ROW_NUMBER : label.stream().map(Field::raw).collect(Collectors.joining(", "));
        String from =
                rows.origin() instanceof RowOrigin.InFile origin ? origin.file().from(true) : rows.from();
        String query = "select * from (select " + which + " end as misfit, " + value + " end as misfit_value, " + place
                + " from " + from + ") as checked where misfit is not null" + (inFile ? " order by 3" : "")
                + " limit 1";
        return read(session, query, rows.origin()).stream()
                .findFirst()
                .map(row -> place(rows, label, row.subList(2, row.size())) + ": "
                        + (row.get(1) == null ? "NULL" : "the value " + shown(row.get(1))) + " "
                        + checks.get(Integer.parseInt(row.get(0))).reason().get());
    }

    private static List<List<String>> read(Session session, String query, RowOrigin origin) {
        try {
            return session.rows(query);
        } catch (SqlFailure e) {
            throw origin instanceof RowOrigin.InFile inFile ? inFile.file().unreadable(e.getMessage(), e) : e;
        }
    }

    private static List<Field> label(RowSet rows) {
        boolean keyed =
                rows.origin() instanceof RowOrigin.ByKey origin && !origin.key().isEmpty();
        return keyed
                ? ((RowOrigin.ByKey) rows.origin()).key()
                : rows.fields().stream().limit(SHOWN_FIELDS).toList();
    }

    private static String place(RowSet rows, List<Field> label, List<String> values) {
        if (rows.origin() instanceof RowOrigin.InFile origin) {
            return origin.file().path() + ":" + origin.file().line(Long.parseLong(values.get(0)));
        }
        return "In the row of " + ((RowOrigin.ByKey) rows.origin()).source() + " with "
                + pairs(label.stream().map(Field::name).toList(), values);
    }

    /** As {@code id = '7', code = NULL}. */
    public static String pairs(List<String> names, List<String> values) {
        return IntStream.range(0, names.size())
                .mapToObj(i -> names.get(i) + " = " + shown(values.get(i)))
                .collect(Collectors.joining(", "));
    }

    private static String shown(String value) {
        if (value == null) {
            return "NULL";
        }
        String cut = value.length() > SHOWN_CHARACTERS ? value.substring(0, SHOWN_CHARACTERS) + "..." : value;
        return "'" + cut.replace("\n", "\\n").replace("\r", "\\r").replaceAll("\\p{Cc}", "?") + "'";
    }
}
