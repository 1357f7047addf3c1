package org.loadstone.engine.load;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.loadstone.model.Column;
import org.loadstone.model.Table;
import org.loadstone.model.design.DataType;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.TableName;
import org.loadstone.model.design.Tables;
import org.loadstone.plan.TaskTables;
import org.loadstone.sql.connect.Session;
import org.loadstone.sql.connect.SqlFailure;
import org.loadstone.sql.dialect.ColumnType;
import org.loadstone.sql.dialect.Errors;
import org.loadstone.sql.dialect.LiveTable;
import org.loadstone.sql.dialect.Syntax;
import org.loadstone.sql.rows.ColumnMatch;
import org.loadstone.sql.rows.Conversions;
import org.loadstone.sql.rows.Field;
import org.loadstone.sql.rows.Misfits;
import org.loadstone.sql.rows.RowSet;
import org.loadstone.sql.rows.Transfer;
import org.loadstone.sql.text.Sql;

/**
 * A source's rows, converted to a table's columns. They are checked and converted where they come from, so only rows
 * of exactly the target's types ever cross between databases.
 */
final class Delivery {
    private final TaskContext context;
    private final Source source;
    private final Table table;
    private final List<RowSet> parts = new ArrayList<>();
    private List<Column> columns = List.of();

    /** @param key the columns that the load matches rows on, which must be delivered and never NULL */
    Delivery(TaskContext context, Source source, Table table, List<Column> key) {
        this.context = context;
        this.source = source;
        this.table = table;
        Syntax syntax = source.session().dialect().syntax();
        for (RowSet part : source.parts()) {
            ColumnMatch match = new ColumnMatch(part.names(), table);
            String subject = source.label().replaceFirst("^the", "The");
            match.ambiguity(subject).or(() -> match.gap(subject, key)).ifPresent(fault -> {
                throw new LoadstoneException(fault);
            });
            List<Field> fields = new ArrayList<>();
            match.filled().forEach((column, index) -> {
                Field field = Conversions.convert(part.fields().get(index), table, column, syntax, "");
                fields.add(key.contains(column) ? refusingNull(field, column, "is part of the key") : field);
            });
            columns = List.copyOf(match.filled().keySet());
            parts.add(part.with(fields));
        }
    }

    private Field refusingNull(Field field, Column column, String why) {
        return field.then(
                field.value(),
                field.type().type(),
                new Field.Check(
                        field.value() + " is null",
                        () -> "does not fit column " + Names.bare(column.getName()) + " of " + table.getName()
                                + ", which " + why + "."));
    }

    /** The columns that are filled, in the table's order. */
    List<Column> columns() {
        return columns;
    }

    long intoTable() {
        LiveTable live = context.schema().table(TableName.of(table)).orElseThrow();
        boolean exact = true;
        for (Column column : columns) {
            exact &= live.column(column).orElseThrow().type().match() == ColumnType.Match.EXACT;
        }
        return into(Sql.name(TableName.of(table)), exact);
    }

    /** Creates the temporary table, which the caller drops. */
    long intoTemporary(String name) {
        context.target()
                .execute("create temp table " + name + " ("
                        + columns.stream()
                                .map(column -> Sql.name(column) + " " + Sql.type(DataType.of(column)))
                                .collect(Collectors.joining(", "))
                        + ")");
        return into(name, true);
    }

    private long into(String name, boolean exactTypes) {
        List<Long> rows = new ArrayList<>();
        long total = 0;
        for (RowSet part : parts) {
            String query = part.select(source.session().dialect().syntax());
            long count = source.session() == context.target()
                    ? context.target().execute("insert into " + name + " (" + Sql.names(columns) + ")\n" + query)
                    : Transfer.rows(source.session(), query, context.target(), name, columns, exactTypes);
            rows.add(count);
            total += count;
        }
        source.loaded(rows);
        return total;
    }

    /** Ends the task's transaction, and finds the value behind a failure if one was. */
    LoadstoneException explain(SqlFailure failure) {
        if (failure.kind() != Errors.Cause.DATA) {
            return failure;
        }
        context.target().rollback();
        try (Session reader = context.connections().session(TaskTables.sourceLocation(context.task()))) {
            for (RowSet part : parts) {
                List<Field> fields = new ArrayList<>();
                for (Field field : part.fields()) {
                    Column column = columns.get(fields.size());
                    fields.add(Tables.refusesNull(column) ? refusingNull(field, column, "must have a value") : field);
                }
                Optional<String> misfit = Misfits.first(reader, part.with(fields));
                if (misfit.isPresent()) {
                    return new LoadstoneException(misfit.get(), failure);
                }
            }
        } catch (SqlFailure sourceItselfFails) {
            return failure;
        }
        return new LoadstoneException(
                "Loading " + source.label() + " into " + table.getName() + " failed: " + failure.getMessage(), failure);
    }
}
