package org.loadstone.engine.work;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.loadstone.engine.load.Scripts;
import org.loadstone.engine.load.TaskContext;
import org.loadstone.model.Assertion;
import org.loadstone.model.Column;
import org.loadstone.model.Table;
import org.loadstone.model.design.Assertions;
import org.loadstone.model.design.DataType;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.Tables;
import org.loadstone.model.design.Wording;
import org.loadstone.plan.Flows;
import org.loadstone.plan.TaskTables;
import org.loadstone.sql.connect.Session;
import org.loadstone.sql.file.FileTables;
import org.loadstone.sql.file.SourceFiles;
import org.loadstone.sql.rows.FirstRows;
import org.loadstone.sql.text.Ddl;
import org.loadstone.sql.text.Sql;
import org.loadstone.sql.text.SqlStatement;

/** Checks a task's assertions against what its open transaction has made of the tables. */
public final class AssertionRun {
    /** Sums of doubles depend on the order in which a database adds them up. */
    private static final double NOISE = 1e-9;

    private final TaskContext context;
    private final Session session;
    private final Assertion assertion;

    private AssertionRun(TaskContext context, Assertion assertion) {
        this.context = context;
        this.session = context.target();
        this.assertion = assertion;
    }

    /** Fails the task with all those that do not hold. */
    public static void check(TaskContext context) {
        List<String> failures = new ArrayList<>();
        for (Assertion assertion : Tables.active(context.task().getAssertions())) {
            String label = "Assertion '" + assertion.getName() + "'";
            try {
                new AssertionRun(context, assertion)
                        .faults()
                        .filter(fault -> !context.isRehearsal())
                        .forEach(fault -> failures.add(label + " failed: " + fault));
            } catch (LoadstoneException e) {
                failures.add(label + " could not be checked");
                throw Scripts.at(String.join("\n", failures), e);
            }
        }
        if (!failures.isEmpty()) {
            throw new LoadstoneException(String.join("\n", failures));
        }
    }

    private Stream<String> faults() {
        return switch (assertion.getKind()) {
            case UNIQUE -> unique(table()).stream();
            case NOT_NULL -> notNull(table()).stream();
            case REFERENCES ->
                Assertions.columns(assertion, table()).stream().flatMap(column -> references(table(), column).stream());
            case ROWS -> rows(table()).stream();
            case TOTAL -> total(table()).stream();
            case EMPTY ->
                SampleRows.of(session, SqlStatement.single(context.fill(assertion.getSql())))
                        .map(sample ->
                                "its query returns " + Wording.count(sample.total(), "row") + "." + sample.text())
                        .stream();
        };
    }

    private Table table() {
        Flows flows = context.member().flows();
        return flows.assertedTable(assertion, context.member().parameters())
                .flatMap(flows::declared)
                .orElseThrow();
    }

    /** As in a unique index, a row with a NULL equals no other. */
    private Optional<String> unique(Table table) {
        List<Column> columns = Assertions.columns(assertion, table);
        String names = Sql.names(columns);
        return SampleRows.of(
                        session,
                        "select " + names + ", count(*) as \"(rows)\" from " + Ddl.name(table) + " where not ("
                                + anyNull(columns) + ") group by " + names + " having count(*) > 1 order by " + names)
                .map(sample -> table.getName() + " repeats " + Wording.count(sample.total(), "value") + " of ("
                        + listed(columns) + ")." + sample.text());
    }

    private Optional<String> notNull(Table table) {
        List<Column> columns = Assertions.columns(assertion, table);
        return rowsWhere(table, columns, anyNull(columns))
                .map(sample -> table.getName() + " has " + Wording.count(sample.total(), "row") + " with NULL in ("
                        + listed(columns) + ")." + sample.text());
    }

    private Optional<String> references(Table table, Column column) {
        Column referenced = context.member().flows().checkedReference(column).orElseThrow();
        Table other = (Table) referenced.eContainer();
        String value = "t." + Sql.name(column);
        return rowsWhere(
                        table,
                        List.of(column),
                        value + " is not null and not exists (select 1 from " + Ddl.name(other) + " as r where r."
                                + Sql.name(referenced) + " = " + value + ")")
                .map(sample -> table.getName() + " has " + Wording.count(sample.total(), "row") + " whose "
                        + Names.bare(column.getName()) + " is not in " + other.getName() + "." + sample.text());
    }

    /** The key and the columns at fault go first, since a sample has room for only some. */
    private Optional<SampleRows> rowsWhere(Table table, List<Column> atFault, String condition) {
        List<Column> key = Tables.primaryKey(table);
        List<Column> shown = Stream.of(key, atFault, Tables.columns(table))
                .flatMap(List::stream)
                .distinct()
                .toList();
        return SampleRows.of(
                session,
                "select " + Sql.names(shown) + " from " + Ddl.name(table) + " as t where " + condition
                        + (key.isEmpty() ? "" : " order by " + Sql.names(key)));
    }

    private Optional<String> rows(Table table) {
        String query = "select count(*) from " + Ddl.name(table);
        session.log(query);
        long rows = Long.parseLong(session.value(query).orElseThrow());
        String has = table.getName() + " has " + Wording.count(rows, "row") + ", but must have ";
        if (assertion.getLeast() != null && rows < assertion.getLeast()) {
            return Optional.of(has + "at least " + Wording.number(assertion.getLeast()) + ".");
        }
        return Optional.ofNullable(assertion.getMost())
                .filter(most -> rows > most)
                .map(most -> has + "at most " + Wording.number(most) + ".");
    }

    private Optional<String> total(Table table) {
        Total ours = Total.of(
                session, "select " + Sql.enclosed(context.fill(assertion.getSql())) + " from " + Ddl.name(table));
        String location = TaskTables.sourceLocation(assertion).orElseThrow();
        Total theirs = sourceTotal(location, assertion.getSourceSql());
        return ours.agreesWith(theirs)
                ? Optional.empty()
                : Optional.of(assertion.getSql().strip() + " of " + table.getName() + " is " + ours
                        + ", but the query on " + location + " gives " + theirs + ".");
    }

    private Total sourceTotal(String location, String sql) {
        boolean folder = context.connections().isFolder(location);
        if (!folder && location.equals(session.location())) {
            return Total.of(session, context.fillQuery(session, sql));
        }
        try (Session reader = context.connections().session(location);
                FileTables files = new FileTables(reader)) {
            reader.logWith(session);
            String query = context.fillQuery(reader, sql);
            return Total.of(
                    reader,
                    !folder
                            ? query
                            : context.isRehearsal()
                                    ? FileTables.overNoRows(query, tablesRead(location))
                                    : files.query(
                                            query,
                                            tablesRead(location).stream()
                                                    .collect(Collectors.toMap(
                                                            table -> table,
                                                            table -> SourceFiles.of(
                                                                    table,
                                                                    context.connections()
                                                                            .folder(location)),
                                                            (first, same) -> first,
                                                            LinkedHashMap::new))));
        }
    }

    private List<Table> tablesRead(String location) {
        Flows flows = context.member().flows();
        return flows.facts(context.member().parameters().shape(assertion.getSourceSql())).uses().stream()
                .flatMap(use -> flows.declared(flows.meant(use.table(), location)).stream())
                .distinct()
                .toList();
    }

    private static String anyNull(List<Column> columns) {
        return columns.stream().map(column -> Sql.name(column) + " is null").collect(Collectors.joining(" or "));
    }

    private static String listed(List<Column> columns) {
        return columns.stream().map(column -> Names.bare(column.getName())).collect(Collectors.joining(", "));
    }

    /** @param text null for NULL */
    private record Total(String text, DataType.Base type) {
        static Total of(Session session, String query) {
            session.log(query);
            FirstRows first = FirstRows.of(session, query, 2);
            List<Total> values = first.rows().stream()
                    .flatMap(List::stream)
                    .map(text ->
                            new Total(text, first.columns().get(0).type().type().base()))
                    .toList();
            if (session.rehearsal().isPresent()) {
                return new Total(null, DataType.Base.VARCHAR);
            }
            if (values.size() != 1) {
                throw new LoadstoneException(
                        "A total is one value, but this gives " + (values.isEmpty() ? "none: " : "several: ") + query);
            }
            return values.get(0);
        }

        boolean agreesWith(Total other) {
            if (Objects.equals(text, other.text) || text == null || other.text == null) {
                return Objects.equals(text, other.text);
            }
            try {
                BigDecimal ours = new BigDecimal(text);
                BigDecimal gap = ours.subtract(new BigDecimal(other.text)).abs();
                boolean inexact = type == DataType.Base.DOUBLE || other.type == DataType.Base.DOUBLE;
                return gap.signum() == 0
                        || (inexact && gap.doubleValue() <= ours.abs().doubleValue() * NOISE);
            } catch (NumberFormatException notNumbers) {
                return false;
            }
        }

        @Override
        public String toString() {
            return Objects.requireNonNullElse(text, "NULL");
        }
    }
}
