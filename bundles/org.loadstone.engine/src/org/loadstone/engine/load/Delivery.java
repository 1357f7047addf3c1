package org.loadstone.engine.load;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.loadstone.model.Column;
import org.loadstone.model.design.DataType;
import org.loadstone.model.design.Loads;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.TableName;
import org.loadstone.model.design.Tables;
import org.loadstone.sql.connect.Session;
import org.loadstone.sql.connect.SqlFailure;
import org.loadstone.sql.dialect.ColumnType;
import org.loadstone.sql.dialect.Errors;
import org.loadstone.sql.dialect.LiveTable;
import org.loadstone.sql.dialect.Syntax;
import org.loadstone.sql.file.DataFile;
import org.loadstone.sql.file.FileScans;
import org.loadstone.sql.rows.ColumnMatch;
import org.loadstone.sql.rows.Conversions;
import org.loadstone.sql.rows.Field;
import org.loadstone.sql.rows.Intake;
import org.loadstone.sql.rows.Misfits;
import org.loadstone.sql.rows.RowOrigin;
import org.loadstone.sql.rows.RowSet;
import org.loadstone.sql.rows.Transfer;
import org.loadstone.sql.text.JsonRows;
import org.loadstone.sql.text.Sql;
import org.loadstone.sql.text.SqlToken;

/**
 * A source's rows, converted to a table's columns. They are checked and converted where they come from, so only rows
 * of exactly the target's types ever cross between databases.
 */
final class Delivery {
    static final long WORTH_ANALYZING = 10_000;

    private final TaskContext context;
    private final Source source;
    private final Intake intake;
    private final Optional<LiveTable> live;
    private final Syntax syntax;
    private final List<RowSet> parts = new ArrayList<>();
    private List<Column> columns = List.of();

    /** @param live the table that the rows end up in; empty if they are only copied for a mapping */
    Delivery(TaskContext context, Source source, Intake intake, Optional<LiveTable> live) {
        this.context = context;
        this.source = source;
        this.intake = intake;
        this.live = live;
        syntax = source.session().dialect().syntax();
        for (RowSet part : source.parts()) {
            ColumnMatch match = new ColumnMatch(part.names(), intake);
            String subject = source.label().startsWith("the ")
                    ? "The " + source.label().substring("the ".length())
                    : source.label();
            match.ambiguity(subject).or(() -> match.gap(subject)).ifPresent(fault -> {
                throw new LoadstoneException(fault);
            });
            List<Field> fields = new ArrayList<>();
            match.filled()
                    .forEach((column, index) -> fields.add(convert(part.fields().get(index), column)));
            columns = List.copyOf(match.filled().keySet());
            parts.add(part.with(fields));
        }
        if (live.isEmpty()) {
            columns = intake.columns();
        }
    }

    private Field convert(Field delivered, Column column) {
        Field field = Conversions.convert(delivered, intake.table(), column, syntax, "");
        Optional<ColumnType> stored = liveType(column);
        if (stored.isPresent()) {
            field = Conversions.narrow(field, stored.get(), intake.table(), column);
        }
        if (live.isPresent()
                && column.getReferences() != null
                && context.member().flows().takesUnknownMember(column)) {
            field = field.then(
                    "coalesce(" + field.value() + ", "
                            + Sql.cast(Long.toString(Loads.UNKNOWN_MEMBER), DataType.of(column)) + ")",
                    DataType.of(column));
        }
        return intake.identifying().contains(column)
                ? refusingNull(
                        field,
                        column,
                        column.isKey() || column.eContainer() != null ? "is part of the key" : "dates the versions")
                : field;
    }

    private Optional<ColumnType> liveType(Column column) {
        return column.eContainer() == null
                ? Optional.empty()
                : live.flatMap(table -> table.column(column)).map(LiveTable.LiveColumn::type);
    }

    private Field refusingNull(Field field, Column column, String why) {
        return field.then(
                field.value(),
                field.type().type(),
                new Field.Check(
                        field.value() + " is null",
                        () -> "does not fit column " + Names.bare(column.getName()) + " of "
                                + intake.table().getName() + ", which " + why + "."));
    }

    /**
     * Makes each row's load fail unless a condition on the table's columns holds for it, which saves counting them
     * afterwards. Tells whether it could: the condition must mean the same for the source's rows.
     */
    boolean confine(String condition, String reason) {
        List<SqlToken> tokens = SqlToken.of(condition);
        Set<String> named =
                tokens.stream().filter(SqlToken::isName).map(SqlToken::folded).collect(Collectors.toSet());
        List<LiveTable.LiveColumn> used = live.orElseThrow().columns().stream()
                .filter(column -> named.contains(Names.fold(column.name())))
                .toList();
        if (source.session() != context.target()
                || parts.size() != 1
                || used.isEmpty()
                || tokens.stream().anyMatch(token -> token.is(".") || token.is("select") || token.is("from"))) {
            return false;
        }
        List<Field> fields = new ArrayList<>(parts.get(0).fields());
        List<String> values = fields.stream()
                .map(field -> field.checks().isEmpty() && field.value().equals(field.raw()) ? field.raw() : "")
                .toList();
        if (!used.stream()
                .allMatch(column -> column.type().match() == ColumnType.Match.EXACT
                        && values.contains("q." + Sql.name(column.name())))) {
            return false;
        }
        int index = values.indexOf("q." + Sql.name(used.get(0).name()));
        Field field = fields.get(index);
        fields.set(
                index,
                field.then(
                        field.value(),
                        field.type().type(),
                        new Field.Check(Sql.enclosed(condition) + " is not true", () -> reason)));
        parts.set(0, parts.get(0).with(fields));
        return true;
    }

    /** With the checks that the target would otherwise make itself. */
    private RowSet strict(RowSet part) {
        List<Field> fields = new ArrayList<>();
        for (Field field : part.fields()) {
            Column column = columns.get(fields.size());
            fields.add(
                    live.isPresent() && Tables.refusesNull(column)
                            ? refusingNull(field, column, "must have a value")
                            : field);
        }
        return part.with(fields);
    }

    /** The columns that are filled, in the table's order. None if there was nothing new to read. */
    List<Column> columns() {
        return columns;
    }

    /** The file of each part, if they are files. */
    List<DataFile> fileOrigins() {
        return parts.stream()
                .map(RowSet::origin)
                .filter(RowOrigin.InFile.class::isInstance)
                .map(origin -> ((RowOrigin.InFile) origin).file())
                .toList();
    }

    boolean isEmpty() {
        return parts.stream()
                .allMatch(part -> source.session()
                        .value("select 1 from " + part.from() + " limit 1")
                        .isEmpty());
    }

    long intoTable() {
        return into(
                Sql.name(TableName.of(intake.table())),
                columns,
                index -> parts.get(index).select(syntax));
    }

    /**
     * Creates the temporary table, which the caller drops.
     *
     * @param filter a condition on the converted columns, or null
     */
    long intoTemporary(String name, String filter) {
        return temporary(
                name,
                columns,
                index -> filter == null
                        ? parts.get(index).select(syntax)
                        : "select * from " + Sql.enclosed(parts.get(index).select(syntax)) + " as q where " + filter);
    }

    /** As {@link #intoTemporary}, but a row that does not fit is marked for {@link Screening} and fails nothing. */
    long intoScreening(String name) {
        List<Column> all = new ArrayList<>(columns);
        Stream.of(Screening.REASON, Screening.ORIGIN, Screening.VALUES)
                .forEach(extra -> all.add(Tables.newColumn(extra, DataType.TEXT)));
        return temporary(name, all, index -> marked(strict(parts.get(index)), index));
    }

    private String marked(RowSet part, int index) {
        List<Field.Check> checks =
                part.fields().stream().flatMap(field -> field.checks().stream()).toList();
        StringBuilder failed = new StringBuilder("case when false then 0");
        StringBuilder reason = new StringBuilder("case loadstone_check when -1 then ''");
        for (int i = 0; i < checks.size(); i++) {
            failed.append(" when ")
                    .append(checks.get(i).misfit())
                    .append(" then ")
                    .append(i);
            reason.append(" when ")
                    .append(i)
                    .append(" then ")
                    .append(Sql.text("The value " + checks.get(i).reason().get()));
        }
        StringJoiner list = new StringJoiner(",\n  ", "select\n  ", "\n");
        part.fields()
                .forEach(field -> list.add("case when loadstone_check is null then " + field.value() + " end as "
                        + Sql.name(field.name())));
        list.add(reason + " end as " + Screening.REASON);
        list.add(Misfits.origin(part, index) + " as " + Screening.ORIGIN);
        list.add("case when loadstone_check is not null then "
                + JsonRows.of(columns, part.fields().stream().map(Field::raw).toList()) + " end as "
                + Screening.VALUES);
        return list + "from (select *, " + failed + " end as loadstone_check from " + part.numberedFrom()
                + syntax.fence() + ") as q";
    }

    private long temporary(String name, List<Column> all, IntFunction<String> queries) {
        if (all.isEmpty() || (parts.isEmpty() && live.isPresent())) {
            source.loaded(List.of());
            return 0;
        }
        context.target()
                .execute("create temp table " + name + " ("
                        + all.stream()
                                .map(column -> Sql.name(column) + " "
                                        + foreignType(column).orElse(Sql.type(DataType.of(column))))
                                .collect(Collectors.joining(", "))
                        + ")");
        long rows = into(name, all, queries);
        if (rows > WORTH_ANALYZING) {
            context.target().dialect().syntax().afterFilling(name).forEach(context.target()::execute);
        }
        return rows;
    }

    /** The type of a live column that the design can only declare as text, such as an enum. */
    private Optional<String> foreignType(Column column) {
        return liveType(column)
                .filter(type ->
                        type.match() == ColumnType.Match.AS_TEXT && type.type().base() == DataType.Base.VARCHAR)
                .map(type -> context.target().dialect().syntax().vendorType(type));
    }

    private long into(String name, List<Column> all, IntFunction<String> queries) {
        Session target = context.target();
        boolean exact = true;
        boolean foreign = false;
        for (Column column : all) {
            exact &= liveType(column)
                    .map(type -> type.match() == ColumnType.Match.EXACT)
                    .orElse(true);
            foreign |= foreignType(column).isPresent();
        }
        List<Long> rows = new ArrayList<>();
        long total = 0;
        for (String query : source.countsParts()
                ? IntStream.range(0, parts.size()).mapToObj(queries).toList()
                : FileScans.combined(parts, queries)) {
            long count = source.session() == target
                    ? target.execute(target.dialect().syntax().insertInto(name, Sql.names(all)) + "\n"
                            + (foreign ? withForeignTypes(query, all) : query))
                    : Transfer.rows(source.session(), query, target, name, all, exact);
            rows.add(count);
            total += count;
        }
        source.loaded(rows);
        return total;
    }

    private String withForeignTypes(String query, List<Column> all) {
        return "select "
                + all.stream()
                        .map(column -> foreignType(column)
                                .map(type -> "cast(" + Sql.name(column) + " as " + type + ")")
                                .orElse(Sql.name(column)))
                        .collect(Collectors.joining(", "))
                + " from " + Sql.enclosed(query) + " as q";
    }

    /** Ends the task's transaction, and finds the value behind a failure if one was. */
    LoadstoneException explain(SqlFailure failure) {
        if (failure.kind() != Errors.Cause.DATA || context.isRehearsal()) {
            return failure;
        }
        context.target().rollback();
        List<Column> key = live.isPresent() && columns.containsAll(Tables.primaryKey(intake.table()))
                ? Tables.primaryKey(intake.table())
                : List.of();
        try {
            return new LoadstoneException(
                    source.examine(reader -> parts.stream()
                                    .flatMap(part -> Misfits.first(reader, strict(part)).stream())
                                    .findFirst()
                                    .or(() -> parts.stream()
                                            .flatMap(part -> Misfits.repeatedKey(reader, part, key).stream())
                                            .findFirst()))
                            .orElse("Loading " + source.label() + " into "
                                    + intake.table().getName() + " failed: " + failure.getMessage()),
                    failure);
        } catch (SqlFailure sourceItselfFails) {
            return failure;
        }
    }
}
