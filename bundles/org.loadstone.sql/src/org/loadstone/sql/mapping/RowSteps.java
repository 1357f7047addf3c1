package org.loadstone.sql.mapping;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.loadstone.model.Branch;
import org.loadstone.model.Column;
import org.loadstone.model.ConstantOperator;
import org.loadstone.model.FilterOperator;
import org.loadstone.model.Formula;
import org.loadstone.model.InputOperator;
import org.loadstone.model.LodePackage.Literals;
import org.loadstone.model.Operator;
import org.loadstone.model.SequenceOperator;
import org.loadstone.model.SortOperator;
import org.loadstone.model.SplitOperator;
import org.loadstone.model.Table;
import org.loadstone.model.TargetOperator;
import org.loadstone.model.UnpivotOperator;
import org.loadstone.model.design.DataType;
import org.loadstone.model.design.Loads;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.Suggestions;
import org.loadstone.model.design.Tables;
import org.loadstone.sql.analysis.TypeRules;
import org.loadstone.sql.text.Sql;
import org.loadstone.sql.text.SqlToken;

/** The operators that take one input row by row. */
final class RowSteps {
    private RowSteps() {}

    static Step filter(FilterOperator filter, Builder builder) {
        Step step = builder.step().passAll(builder.input()).filterableThrough(builder.inputs());
        if (!builder.has(filter.getCondition(), "This filter has no condition. Say which rows pass.")) {
            return step;
        }
        Fragment condition =
                builder.binder().condition(filter.getCondition(), builder.spot(Literals.FILTER_OPERATOR__CONDITION));
        return step.meeting(filter.getCondition()).select(Fragment.concat("\nwhere ", condition));
    }

    /** Expressions and constants. Without an input, constants are one row. */
    static Step formulas(Operator operator, Builder builder) {
        Step step = builder.step();
        List<Formula> formulas = builder.formulas();
        Binder binder = builder.binder(operator instanceof ConstantOperator ? List.of() : builder.inputs());
        if (builder.inputs().isEmpty()) {
            builder.has(formulas, "This operator has no columns. Add one with its value.");
            step.query(parts -> "select " + parts.items());
        } else {
            builder.others(formulas.stream().map(Formula::getName).toList()).forEach(step::pass);
            boolean windowed = formulas.stream()
                    .anyMatch(formula ->
                            SqlToken.of(formula.getExpression()).stream().anyMatch(token -> token.is("over")));
            step.select(Fragment.of("")).filterableThrough(windowed ? List.of() : builder.inputs());
        }
        for (Formula formula : formulas) {
            Binder.Bound bound = binder.value(formula.getExpression(), Builder.spot(formula));
            step.output(FlowColumn.of(Names.physical(formula.getName()), bound.type()), bound.fragment());
        }
        return step;
    }

    /** Each branch's step, by the key of its name. A row goes to every branch whose condition it meets. */
    static Map<String, Step> split(SplitOperator split, Builder builder) {
        builder.has(split.getBranches(), "This split has no branches. Add one with its condition.");
        Map<Branch, Fragment> conditions = new LinkedHashMap<>();
        split.getBranches().stream()
                .filter(branch -> branch.getCondition() != null)
                .forEach(branch -> conditions.put(
                        branch,
                        builder.binder()
                                .condition(
                                        branch.getCondition(), new Binder.Spot(branch, Literals.BRANCH__CONDITION))));
        List<Fragment> none = new ArrayList<>(conditions.values().stream()
                .map(condition -> Fragment.concat(condition, " is not true"))
                .toList());
        Fragment remainder = none.isEmpty() ? Fragment.of("true") : Fragment.join(" and ", none);
        Map<String, Step> steps = new LinkedHashMap<>();
        for (Branch branch : split.getBranches()) {
            Step step = builder.step(
                    Names.physical(split.getName()) + "_" + Names.physical(branch.getName()), builder.inputs());
            step.calledBy(Names.physical(branch.getName()))
                    .passAll(builder.input())
                    .select(Fragment.concat("\nwhere ", conditions.getOrDefault(branch, remainder)));
            if (steps.put(Names.key(branch.getName()), step) != null) {
                builder.binder()
                        .error(
                                new Binder.Spot(branch, null),
                                "Duplicate branch '" + branch.getName() + "'. Rename or remove one.");
            }
        }
        return steps;
    }

    static Step sort(SortOperator sort, Builder builder) {
        Step step = builder.step().passAll(builder.input());
        if (!builder.has(sort.getOrder(), "This sort has no order. Say what to sort by.")) {
            return step;
        }
        Fragment order = builder.binder().ordering(sort.getOrder(), builder.spot(Literals.SORT_OPERATOR__ORDER));
        return step.select(
                Fragment.concat("\norder by ", order, sort.getLimit() == null ? "" : "\nlimit " + sort.getLimit()));
    }

    static Step sequence(SequenceOperator sequence, Builder builder) {
        Step step = builder.step();
        builder.others(Stream.ofNullable(sequence.getColumn()).toList()).forEach(step::pass);
        if (builder.has(sequence.getColumn(), "This sequence has no column. Name the column that takes its numbers.")) {
            Fragment order = sequence.getOrder() == null
                    ? Fragment.of("")
                    : Fragment.concat(
                            "order by ",
                            builder.binder()
                                    .ordering(sequence.getOrder(), builder.spot(Literals.SEQUENCE_OPERATOR__ORDER)));
            step.output(
                    FlowColumn.of(Names.physical(sequence.getColumn()), Optional.of(DataType.of(DataType.Base.BIGINT))),
                    Fragment.concat(MappingProgram.LAST_NUMBER + " + row_number() over (", order, ")"));
        }
        return step.select(Fragment.of(""));
    }

    static Step unpivot(UnpivotOperator unpivot, Builder builder) {
        Step step = builder.step();
        List<Fragment.Use> spread =
                builder.binder().columns(unpivot.getColumns(), unpivot, Literals.UNPIVOT_OPERATOR__COLUMNS);
        builder
                .others(Stream.of(unpivot.getNameColumn(), unpivot.getValueColumn())
                        .filter(Objects::nonNull)
                        .toList())
                .stream()
                .filter(use -> !spread.contains(use))
                .forEach(step::pass);
        if (!builder.has(unpivot.getColumns(), "This unpivot has no columns. Name those that become rows.")
                || !builder.has(unpivot.getNameColumn(), "This unpivot needs a column for the names.")
                || !builder.has(unpivot.getValueColumn(), "This unpivot needs a column for the values.")) {
            return step;
        }
        if (Names.same(unpivot.getNameColumn(), unpivot.getValueColumn())) {
            builder.error(
                    Literals.UNPIVOT_OPERATOR__VALUE_COLUMN,
                    "The names and the values need a column each. Rename one.");
        }
        Fragment value = Fragment.concat(
                "case loadstone_name ",
                Fragment.join(
                        " ",
                        spread.stream()
                                .map(use -> Fragment.concat(
                                        "when " + Sql.text(use.column().name()) + " then ", use.plain()))
                                .toList()),
                " end");
        String names = spread.stream()
                .map(use -> "(" + Sql.text(use.column().name()) + ")")
                .collect(Collectors.joining(", "));
        return step.output(
                        FlowColumn.of(Names.physical(unpivot.getNameColumn()), Optional.of(DataType.TEXT)),
                        Fragment.of("loadstone_name"))
                .output(
                        FlowColumn.of(
                                Names.physical(unpivot.getValueColumn()),
                                GroupSteps.common(spread, builder, "The columns cannot share one")),
                        value)
                .select(Fragment.concat(
                        " cross join (values " + names + ") as loadstone_names (loadstone_name)\nwhere ",
                        value,
                        " is not null"));
    }

    /** A sub-mapping's input: the declared columns, and no others, of what it is given. */
    static Step input(InputOperator input, Builder builder) {
        Step step = builder.step();
        builder.has(input.getColumns(), "This input has no columns. Declare those that it needs.");
        for (Column column : Tables.active(input.getColumns())) {
            Optional<DataType> declared = Optional.of(column.getType())
                    .filter(type -> !type.equals("sql"))
                    .map(DataType::parse);
            List<Fragment.Use> given = builder.inputs().isEmpty()
                    ? List.of()
                    : builder.binder().columns(List.of(column.getName()), input, null);
            given.stream()
                    .flatMap(use -> use.column().type().stream())
                    .forEach(type -> declared.ifPresent(wanted -> TypeRules.common(
                            List.of(wanted, type),
                            fault -> builder.error(
                                    null,
                                    "Column '" + column.getName() + "' must be " + wanted + ", but is given as " + type
                                            + "."))));
            step.output(
                    FlowColumn.of(Names.physical(column.getName()), declared),
                    given.isEmpty() ? Fragment.of("null") : given.get(0).plain());
        }
        return builder.inputs().isEmpty()
                ? step.query(parts -> "select " + parts.items() + "\nwhere false")
                : step.select(Fragment.of(""));
    }

    /** The columns that a target takes: its formulas', and the input's that have the name of one of the table's. */
    static Step target(TargetOperator target, Table table, Builder builder) {
        Step step = builder.step().filterableThrough(builder.inputs());
        Binder binder = builder.binder();
        List<Column> intake = Loads.intake(target, table);
        Map<String, Formula> formulas = new HashMap<>();
        for (Formula formula : builder.formulas()) {
            formulas.put(Names.key(formula.getName()), formula);
            if (intake.stream().noneMatch(column -> Names.same(column.getName(), formula.getName()))) {
                binder.error(
                        new Binder.Spot(formula, null),
                        "This load takes no column '" + formula.getName() + "' for " + table.getName() + ". "
                                + Suggestions.didYouMean(
                                        formula.getName(),
                                        intake.stream().map(Column::getName).toList(),
                                        "Remove the link."));
            }
        }
        for (Column column : intake) {
            Formula formula = formulas.get(Names.key(column.getName()));
            Binder.Spot spot = formula == null ? new Binder.Spot(target, null) : Builder.spot(formula);
            List<Fragment.Use> named = binder.candidates(null, Names.folded(column.getName()));
            if (formula == null && named.size() > 1) {
                binder.error(
                        spot,
                        "'" + column.getName() + "' is ambiguous. Say which fills it, as in: " + column.getName()
                                + " = \"" + named.get(0).column().sql() + "\".");
            }
            if (formula != null || !named.isEmpty()) {
                Binder.Bound bound = formula != null
                        ? binder.value(formula.getExpression(), spot)
                        : new Binder.Bound(
                                named.get(0).plain(), named.get(0).column().type());
                bound.type()
                        .filter(type -> !TypeRules.mayFit(type, DataType.of(column)))
                        .ifPresent(type -> binder.error(
                                spot,
                                "Column '" + column.getName() + "' of " + table.getName() + " is " + column.getType()
                                        + ", and cannot take " + type + ". Convert it in an expression."));
                step.output(FlowColumn.of(Names.physical(column.getName()), bound.type()), bound.fragment());
            }
        }
        return step.select(Fragment.of(""));
    }
}
