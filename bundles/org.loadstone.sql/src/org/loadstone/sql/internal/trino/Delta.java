package org.loadstone.sql.internal.trino;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.loadstone.sql.dialect.Errors;
import org.loadstone.sql.rows.Misfits;
import org.loadstone.sql.text.Sql;
import org.loadstone.sql.text.SqlToken;
import org.loadstone.sql.text.TextForms;

/** What one statement does to a draft. It is worked out into a scratch table, and checked there. */
final class Delta {
    private static final String FOUND = "loadstone_found";
    private static final String BRANCH = "loadstone_branch";
    private static final String NEW = "loadstone_new";
    /** Rows of Loadstone's own tables that are spelt out in fewer characters need no table. */
    private static final int MOST_INLINE = 20_000;
    /** With one of these, a condition may not choose the same rows at the commit. */
    private static final Pattern UNSTEADY =
            Pattern.compile("\\.|select|table|rand|random|shuffle|uuid|now|localtime(stamp)?|current_(?!timezone).*");

    private final Write write;
    private final Draft draft;
    private final Declared declared;
    private final Drafts drafts;
    private final Wire wire;
    private final List<Write.Branch> branches = new ArrayList<>();

    Delta(Write write, Draft draft, Declared declared, Drafts drafts, Wire wire) throws SQLException {
        this.write = write;
        this.draft = draft;
        this.declared = declared;
        this.drafts = drafts;
        this.wire = wire;
        for (Write.Branch branch : write.branches()) {
            branches.add(complete(branch));
        }
    }

    /** With the columns and values that an insert leaves unsaid. */
    private Write.Branch complete(Write.Branch branch) throws SQLException {
        List<String> all = draft.columns().stream().map(Draft.Slot::name).toList();
        List<String> columns =
                branch.verb() == Write.Verb.INSERT && branch.columns().isEmpty() ? all : branch.columns();
        List<String> values = write.verb() == Write.Verb.INSERT
                ? columns.stream().map(name -> NEW + "." + Sql.name(name)).toList()
                : branch.values();
        for (String column : columns) {
            if (!all.contains(column) || columns.indexOf(column) != columns.lastIndexOf(column)) {
                throw TrinoErrors.of(
                        Errors.Cause.INVALID,
                        "Column '" + column + "' " + (all.contains(column) ? "is named twice for " : "is not in ")
                                + draft.label() + ".");
            }
        }
        if (values.size() != columns.size()) {
            throw TrinoErrors.of(Errors.Cause.INVALID, "The insert has not as many values as columns.");
        }
        return new Write.Branch(branch.verb(), branch.condition(), columns, values);
    }

    /** Returns how many rows the statement changes. */
    long stage(Scratch scratch) throws SQLException {
        if (write.verb() == Write.Verb.DELETE && isSteady()) {
            long rows = wire.number(drafts.reading("select count(*) from " + rows()));
            if (rows > 0) {
                draft.remove(write.condition().isEmpty() ? "true" : write.condition());
            }
            return rows;
        }
        String changes;
        long rows;
        if (isInline()) {
            changes = "(" + query() + ")";
            rows = Words.of(write.source()).split(",").size();
        } else {
            changes = scratch.next(wire).sql();
            rows = wire.run("create table " + changes + " as " + query());
        }
        if (rows > 0) {
            requireOneMatch(changes);
            draft.apply(changes, has(verb -> verb != Write.Verb.INSERT), has(verb -> verb != Write.Verb.DELETE));
            for (List<String> key : declared.keys()) {
                requireUnique(key, changes);
            }
            draft.fold(wire, scratch);
        }
        return rows;
    }

    private boolean has(Predicate<Write.Verb> test) {
        return branches.stream().map(Write.Branch::verb).anyMatch(test);
    }

    private boolean isSteady() {
        return SqlToken.of(write.condition()).stream()
                .noneMatch(token -> token.type() != SqlToken.Type.QUOTED_NAME
                        && UNSTEADY.matcher(token.folded()).matches());
    }

    private boolean isInline() {
        return write.verb() == Write.Verb.INSERT
                && !write.skipsTwins()
                && draft.place().flatMap(Place::own).isPresent()
                && write.source().length() < MOST_INLINE
                && write.source().startsWith("values");
    }

    /** The rows of a table of changes. It fails on a value that the table must not take. */
    String query() throws SQLException {
        String changes = "select "
                + byBranch(branch -> branch.verb() == Write.Verb.INSERT
                        ? "cast(null as varbinary)"
                        : draft.hash(write.alias() + "."))
                + " as " + Draft.GONE + ", " + byBranch(branch -> Boolean.toString(branch.verb() != Write.Verb.DELETE))
                + " as " + Draft.COMES + ", "
                + draft.list(column -> byBranch(branch -> value(branch, column)) + " as " + column.sql()) + " from "
                + rows();
        return drafts.reading("select " + Draft.GONE + ", " + Draft.COMES + ", " + draft.list(this::checked) + " from "
                + Sql.enclosed(changes) + " as " + NEW + (write.skipsTwins() ? " where not " + isTaken() : ""));
    }

    private String isTaken() throws SQLException {
        if (declared.keys().isEmpty()) {
            throw TrinoErrors.of(Errors.Cause.INVALID, draft.label() + " declares no key for a row to conflict with.");
        }
        return declared.keys().stream()
                .map(key -> key.stream()
                        .map(name -> "t." + Sql.name(name) + " = " + NEW + "." + Sql.name(name))
                        .collect(Collectors.joining(
                                " and ", "exists (select 1 from " + draft.name() + " as t where ", ")")))
                .collect(Collectors.joining(" or ", "(", ")"));
    }

    private String byBranch(Function<Write.Branch, String> each) {
        return branches.size() == 1
                ? each.apply(branches.get(0))
                : IntStream.range(0, branches.size())
                        .mapToObj(i -> " when " + i + " then " + each.apply(branches.get(i)))
                        .collect(Collectors.joining("", "case " + BRANCH, " end"));
    }

    private String value(Write.Branch branch, Draft.Slot column) {
        int given = branch.columns().indexOf(column.name());
        if (given >= 0) {
            return column.cast(branch.values().get(given));
        }
        return switch (branch.verb()) {
            case UPDATE -> write.alias() + "." + column.sql();
            case INSERT -> column.cast(declared.defaults().getOrDefault(column.name(), "null"));
            default -> column.cast("null");
        };
    }

    private String checked(Draft.Slot column) {
        String about = "Column " + column.name() + " of " + draft.label();
        String checks = (column.notNull()
                        ? failing(Draft.COMES + " and " + column.sql() + " is null", about + " must have a value.")
                        : "")
                + declared.misfit(column.name())
                        .map(misfit -> failing(
                                misfit,
                                about + " takes "
                                        + TextForms.expectation(declared.types().get(column.name())) + "."))
                        .orElse("");
        return checks.isEmpty() ? column.sql() : "case" + checks + " else " + column.sql() + " end as " + column.sql();
    }

    private static String failing(String condition, String message) {
        return " when " + condition + " then fail(" + Sql.text(message) + ")";
    }

    /** From after {@code from} on: one row for each that the statement changes. */
    private String rows() {
        if (write.verb() == Write.Verb.INSERT) {
            return Sql.enclosed(write.source()) + " as " + NEW + " ("
                    + names(branches.get(0).columns()) + ")";
        }
        if (write.verb() != Write.Verb.MERGE) {
            return draft.name() + " as " + write.alias() + (write.source().isEmpty() ? "" : ", " + write.source())
                    + (write.condition().isEmpty() ? "" : " where " + write.condition());
        }
        StringBuilder chosen = new StringBuilder("case");
        for (int i = 0; i < branches.size(); i++) {
            Write.Branch branch = branches.get(i);
            chosen.append(" when " + FOUND + (branch.verb() == Write.Verb.INSERT ? " is null" : ""))
                    .append(branch.condition().isEmpty() ? "" : " and " + Sql.enclosed(branch.condition()))
                    .append(" then ")
                    .append(i);
        }
        return "(select *, true as " + FOUND + " from " + draft.name() + ") as " + write.alias() + " right join "
                + write.source() + " on " + write.condition() + " cross join unnest(array[" + chosen
                + " end]) as loadstone_branches (" + BRANCH + ") where " + BRANCH + " is not null";
    }

    private static String names(List<String> columns) {
        return columns.stream().map(Sql::name).collect(Collectors.joining(", "));
    }

    /** Otherwise a row would come back once for each match. The table is read only if some row goes more than once. */
    private void requireOneMatch(String changes) throws SQLException {
        String repeated = "select " + Draft.GONE + " as gone, count(*) as times from " + changes + " where "
                + Draft.GONE + " is not null group by 1 having count(*) > 1";
        if (write.verb() != Write.Verb.INSERT
                && !write.source().isEmpty()
                && wire.finds(repeated + " limit 1")
                && wire.finds(
                        "select 1 from (select " + draft.hash("") + " as gone, count(*) as twins from (" + draft.rows()
                                + ") group by 1) join (" + repeated + ") using (gone) where times > twins limit 1")) {
            throw TrinoErrors.of(
                    Errors.Cause.DATA, "A row of " + draft.label() + " matches more than one row of the source.");
        }
    }

    private void requireUnique(List<String> key, String changes) throws SQLException {
        if (branches.stream()
                .noneMatch(
                        branch -> branch.verb() == Write.Verb.INSERT || !Collections.disjoint(branch.columns(), key))) {
            return;
        }
        String names = names(key);
        for (List<String> twin : wire.rows("select " + names + " from (" + draft.rows() + ") join (select distinct "
                + names + " from " + changes + " where " + Draft.COMES + ") using (" + names + ") group by " + names
                + " having count(*) > 1 limit 1")) {
            throw TrinoErrors.of(
                    Errors.Cause.DATA,
                    "Duplicate key: " + draft.label() + " would have more than one row with " + Misfits.named(key, twin)
                            + ".");
        }
    }
}
