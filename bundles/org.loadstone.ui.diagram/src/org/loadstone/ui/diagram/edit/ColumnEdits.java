package org.loadstone.ui.diagram.edit;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.loadstone.model.AggregateOperator;
import org.loadstone.model.Column;
import org.loadstone.model.ExpressionOperator;
import org.loadstone.model.FilterOperator;
import org.loadstone.model.Formula;
import org.loadstone.model.JoinOperator;
import org.loadstone.model.JoinType;
import org.loadstone.model.KeyedOperator;
import org.loadstone.model.LodeFactory;
import org.loadstone.model.LookupOperator;
import org.loadstone.model.Operator;
import org.loadstone.model.SequenceOperator;
import org.loadstone.model.SortOperator;
import org.loadstone.model.Table;
import org.loadstone.model.TargetOperator;
import org.loadstone.model.UnpivotOperator;
import org.loadstone.model.design.DataType;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.Tables;
import org.loadstone.sql.mapping.FlowColumn;
import org.loadstone.sql.text.Clauses;
import org.loadstone.sql.text.Sql;

/** What it means to draw a link from a column to an operator. The caller records each change as a command. */
public final class ColumnEdits {
    private static final Set<DataType.Base> MEASURES = Set.of(DataType.Base.DECIMAL, DataType.Base.DOUBLE);

    private ColumnEdits() {}

    /** The column as a condition over several inputs names it. */
    public static String qualified(String output, FlowColumn column) {
        return column.name().equals(column.bare()) ? qualifier(output) + "." + column.sql() : column.sql();
    }

    /** An operator's, a branch's or a table's name in SQL. */
    public static String qualifier(String written) {
        List<String> parts = Names.split(written);
        return Sql.nameIfNeeded(Names.physical(parts.get(parts.size() - 1)));
    }

    /** Fills a target's column. A column of the same name needs no formula. */
    public static void fill(TargetOperator target, String column, FlowColumn from) {
        if (Names.fold(from.name()).equals(Names.folded(column))) {
            unfill(target, column);
        } else {
            setFormula(target, column, from.sql());
        }
    }

    /** Returns whether the column had a formula. */
    public static boolean unfill(TargetOperator target, String column) {
        return target.getFormulas().removeIf(formula -> Names.same(formula.getName(), column));
    }

    public static void setFormula(Operator operator, String column, String sql) {
        operator.getFormulas().stream()
                .filter(formula -> Names.same(formula.getName(), column))
                .findFirst()
                .ifPresentOrElse(
                        formula -> formula.setExpression(sql),
                        () -> operator.getFormulas().add(formula(column, sql)));
    }

    public static Formula formula(String name, String sql) {
        Formula formula = LodeFactory.eINSTANCE.createFormula();
        formula.setName(name);
        formula.setExpression(sql);
        return formula;
    }

    /**
     * Fills each column that has no formula from the first offered column of its name, whatever the case, spaces and
     * underscores.
     */
    public static void fillByName(TargetOperator target, List<String> columns, List<FlowColumn> offered) {
        UnaryOperator<String> loose = name -> Names.fold(name).replaceAll("[^\\p{L}\\p{N}]", "");
        for (String column : unfilled(target, columns)) {
            offered.stream()
                    .filter(from -> loose.apply(from.bare()).equals(loose.apply(column)))
                    .min(Comparator.comparing(from -> !Names.fold(from.bare()).equals(Names.folded(column))))
                    .ifPresent(from -> fill(target, column, from));
        }
    }

    /** Names the input in each column that has no formula and that one of the offered fills by name. */
    public static void fillFrom(TargetOperator target, List<String> columns, String input, List<FlowColumn> offered) {
        for (String column : unfilled(target, columns)) {
            offered.stream()
                    .filter(from -> from.answersTo(null, Names.folded(column)))
                    .forEach(from -> setFormula(target, column, qualified(input, from)));
        }
    }

    private static List<String> unfilled(TargetOperator target, List<String> columns) {
        return columns.stream()
                .filter(column ->
                        target.getFormulas().stream().noneMatch(formula -> Names.same(formula.getName(), column)))
                .toList();
    }

    /** Adds an equality to the condition that joins the input with this index to those before it. */
    public static void joinOn(JoinOperator join, int input, String left, String right) {
        List<String> conditions = join.getConditions();
        boolean oneForAll = join.getType() == JoinType.INNER
                && conditions.size() == 1
                && join.getInputs().stream()
                        .skip(2)
                        .anyMatch(later -> conditions.get(0).contains(qualifier(later) + "."));
        int index = oneForAll ? 0 : input - 1;
        setCondition(join, index, and(index < conditions.size() ? conditions.get(index) : null, left + " = " + right));
    }

    /** @param sql null for none. A gap before a later condition stays empty, which validation reports. */
    public static void setCondition(JoinOperator join, int index, String sql) {
        List<String> conditions = join.getConditions();
        while (conditions.size() <= index) {
            conditions.add("");
        }
        conditions.set(index, Objects.requireNonNullElse(sql, ""));
        while (!conditions.isEmpty() && conditions.get(conditions.size() - 1).isEmpty()) {
            conditions.remove(conditions.size() - 1);
        }
    }

    public static void matchOn(LookupOperator lookup, String ofInput, String tableColumn) {
        lookup.setCondition(and(
                lookup.getCondition(), qualifier(lookup.getTable()) + "." + qualifier(tableColumn) + " = " + ofInput));
    }

    /** Gives a lookup without a condition one on its table's key, if the input has each of those names once. */
    public static void matchByKey(LookupOperator lookup, Table table, String input, List<FlowColumn> offered) {
        Function<Column, List<FlowColumn>> namesakes = column -> offered.stream()
                .filter(from -> from.answersTo(null, Names.folded(column.getName())))
                .toList();
        List<Column> key = Tables.key(table);
        if (lookup.getCondition() == null && key.stream().map(namesakes).allMatch(found -> found.size() == 1)) {
            key.forEach(column ->
                    matchOn(lookup, qualified(input, namesakes.apply(column).get(0)), column.getName()));
        }
    }

    private static String and(String condition, String more) {
        if (condition == null || condition.isBlank()) {
            return more;
        }
        if (Clauses.conjuncts(condition).stream().anyMatch(part -> part.strip().equals(more))) {
            return condition;
        }
        return enclosedIfLoose(condition) + " and " + more;
    }

    /** Whether {@link #use} does something for the operator. */
    public static boolean canUse(Operator operator) {
        return operator instanceof KeyedOperator
                || operator instanceof UnpivotOperator
                || operator instanceof SortOperator
                || operator instanceof SequenceOperator
                || operator instanceof FilterOperator
                || operator instanceof ExpressionOperator;
    }

    /** Gives a column of its input the part that it most often has in an operator, for the designer to refine. */
    public static void use(Operator operator, FlowColumn column) {
        if (operator instanceof AggregateOperator
                && column.type().filter(type -> MEASURES.contains(type.base())).isPresent()) {
            addFormula(operator, column.bare(), "sum(" + column.sql() + ")");
        } else if (operator instanceof KeyedOperator keyed) {
            addName(keyed.getKeyColumns(), column.written());
        } else if (operator instanceof UnpivotOperator unpivot) {
            addName(unpivot.getColumns(), column.written());
        } else if (operator instanceof SortOperator sort) {
            sort.setOrder(thenBy(sort.getOrder(), column));
        } else if (operator instanceof SequenceOperator sequence) {
            sequence.setOrder(thenBy(sequence.getOrder(), column));
        } else if (operator instanceof FilterOperator filter) {
            filter.setCondition(and(filter.getCondition(), column.sql() + " is not null"));
        } else if (operator instanceof ExpressionOperator) {
            addFormula(operator, column.bare(), column.sql());
        }
    }

    private static void addFormula(Operator operator, String physical, String sql) {
        List<String> taken =
                operator.getFormulas().stream().map(Formula::getName).toList();
        operator.getFormulas().add(formula(Renames.unused(Names.written(physical), taken), sql));
    }

    private static void addName(List<String> names, String name) {
        if (names.stream().noneMatch(other -> Names.same(other, name))) {
            names.add(name);
        }
    }

    private static String thenBy(String order, FlowColumn column) {
        return order == null ? column.sql() : order + ", " + column.sql();
    }

    /** The two sides of each plain equality in a condition, in both orders. */
    public static List<List<String>> equalities(String condition) {
        return Clauses.conjuncts(condition).stream()
                .map(conjunct ->
                        Clauses.split(conjunct, "=").stream().map(String::strip).toList())
                .filter(sides -> sides.size() == 2)
                .flatMap(sides -> Stream.of(sides, List.of(sides.get(1), sides.get(0))))
                .toList();
    }

    /** Takes an equality, written either way round, out of a join's or a lookup's condition. */
    public static void removeEquality(Operator operator, String equality) {
        UnaryOperator<String> without = condition -> {
            List<String> all = Clauses.conjuncts(condition);
            List<String> kept = all.stream()
                    .filter(conjunct -> Collections.disjoint(equalities(conjunct), equalities(equality)))
                    .toList();
            return kept.equals(all)
                    ? condition
                    : kept.stream().reduce(null, (sum, next) -> and(sum, enclosedIfLoose(next.strip())));
        };
        if (operator instanceof LookupOperator lookup && lookup.getCondition() != null) {
            lookup.setCondition(without.apply(lookup.getCondition()));
        } else if (operator instanceof JoinOperator join) {
            List<String> conditions = List.copyOf(join.getConditions());
            for (int i = 0; i < conditions.size(); i++) {
                setCondition(join, i, without.apply(conditions.get(i)));
            }
        }
    }

    private static String enclosedIfLoose(String condition) {
        return condition.contains("--") || Clauses.split(condition, "or").size() > 1
                ? Sql.enclosed(condition)
                : condition;
    }
}
