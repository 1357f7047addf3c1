package org.loadstone.sql.rows;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.loadstone.model.design.DataType;
import org.loadstone.model.design.Names;
import org.loadstone.sql.connect.Session;
import org.loadstone.sql.dialect.ColumnType;
import org.loadstone.sql.dialect.Cursor;
import org.loadstone.sql.dialect.ResultColumn;
import org.loadstone.sql.dialect.SourceDialect;
import org.loadstone.sql.text.Clauses;
import org.loadstone.sql.text.Placeholders;
import org.loadstone.sql.text.TextForms;

/** A table in a {@link SourceDialect}'s database, and the plain queries of it that any database takes. Its alias is {@code t}. */
public final class SourceTable {
    private static final Set<String> KEYWORDS = Set.of(
            "and", "or", "not", "in", "is", "null", "between", "=", "<>", "<", ">", "<=", ">=", "(", ")", ",", "-");
    private static final Pattern PART = Pattern.compile(
            "\\s*(?:(?<typed>cast\\('[^']*' as [a-z]+(?:\\([\\d,]+\\))?\\))|(?<kind>date|timestamp) '(?<time>[^']*)'"
                    + "|\"(?<name>(?:[^\"]|\"\")+)\"|(?<number>\\d+(?:\\.\\d+)?(?![\\w.]))|(?<word>[a-z]+|[<>!=]+|\\S))",
            Pattern.CASE_INSENSITIVE);

    private final Session session;
    private final SourceDialect dialect;
    private final String from;
    private final List<ResultColumn> columns;

    /** @param rows its name, or a query in parentheses */
    public SourceTable(Session session, String rows) {
        this.session = session;
        dialect = (SourceDialect) session.dialect();
        from = " from " + rows + " t";
        try (Cursor none = dialect.open(session, "select t.*" + from + " where 1 = 0", "", 1)) {
            columns = none.columns();
        }
    }

    public List<ResultColumn> columns() {
        return columns;
    }

    public String from() {
        return from;
    }

    public Optional<ResultColumn> column(String name) {
        List<String> names = columns.stream().map(ResultColumn::name).toList();
        return Names.among(name, names).map(names::indexOf).map(columns::get);
    }

    /** As SQL, in the database's own case. */
    public String value(String name) {
        return "t."
                + dialect.quoted(session, column(name).map(ResultColumn::name).orElse(name));
    }

    /** @param names none for all columns */
    public String select(List<String> names) {
        return "select "
                + (names.isEmpty() ? "t.*" : names.stream().map(this::value).collect(Collectors.joining(", "))) + from;
    }

    /**
     * A {@code where} with those parts of a condition that mean the same in this database: comparisons of its exact
     * numbers and its times. Collations decide what texts are equal, so those are left out.
     *
     * @param readAs gives the type that a column has in the condition, by its name
     */
    public String where(String condition, Function<String, DataType> readAs) {
        String safe = Clauses.conjuncts(condition).stream()
                .flatMap(conjunct -> translated(conjunct.strip(), readAs).stream())
                .collect(Collectors.joining(" and "));
        return safe.isEmpty() ? "" : " where " + safe;
    }

    private Optional<String> translated(String conjunct, Function<String, DataType> readAs) {
        List<Optional<String>> words = new ArrayList<>();
        for (Matcher part = PART.matcher(conjunct); part.find(); ) {
            words.add(translated(part, readAs));
        }
        return words.isEmpty() || words.contains(Optional.<String>empty())
                ? Optional.empty()
                : Optional.of(words.stream().flatMap(Optional::stream).collect(Collectors.joining(" ", "(", ")")));
    }

    private Optional<String> translated(Matcher part, Function<String, DataType> readAs) {
        if (part.group("typed") != null) {
            return literal(Placeholders.valueOf(part.group("typed")));
        }
        if (part.group("kind") != null) {
            return literal(new Placeholders.Value(DataType.parse(part.group("kind")), part.group("time")));
        }
        if (part.group("name") != null) {
            String name = part.group("name").replace("\"\"", "\"");
            return column(name)
                    .filter(found -> comparesAlike(found.type(), readAs.apply(name)))
                    .map(found -> value(name));
        }
        return Optional.ofNullable(part.group("number"))
                .or(() -> Optional.of(Names.fold(part.group("word")).replace("!=", "<>"))
                        .filter(KEYWORDS::contains));
    }

    private static boolean comparesAlike(ColumnType live, DataType read) {
        return live.match() != ColumnType.Match.AS_TEXT
                && ((isExactNumber(live.type()) && isExactNumber(read))
                        || (isLocalTime(read) && live.type().equals(read)));
    }

    /** Where clocks are put back, a time with a zone is not one time without. */
    private Optional<String> literal(Placeholders.Value value) {
        return Optional.ofNullable(value.type())
                .filter(type -> isExactNumber(type)
                        || isLocalTime(type)
                        || (type.base() == DataType.Base.TIMESTAMPTZ
                                && session.zone().getRules().isFixedOffset()))
                .filter(type -> TextForms.accepts(type, value.text()))
                .map(type -> dialect.literal(value.text().strip(), type, session.zone()));
    }

    private static boolean isExactNumber(DataType type) {
        return type.base().isInteger() || type.base() == DataType.Base.DECIMAL;
    }

    private static boolean isLocalTime(DataType type) {
        return type.base() == DataType.Base.DATE || type.base() == DataType.Base.TIMESTAMP;
    }
}
