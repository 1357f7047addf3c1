package org.loadstone.sql.mapping;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.loadstone.model.AggregateOperator;
import org.loadstone.model.DeduplicateOperator;
import org.loadstone.model.Formula;
import org.loadstone.model.KeyedOperator;
import org.loadstone.model.LodePackage.Literals;
import org.loadstone.model.PivotOperator;
import org.loadstone.model.SetOperator;
import org.loadstone.model.SetType;
import org.loadstone.model.design.DataType;
import org.loadstone.model.design.Names;
import org.loadstone.sql.analysis.TypeRules;
import org.loadstone.sql.text.Clauses;
import org.loadstone.sql.text.Sql;
import org.loadstone.sql.text.SqlToken;

/** The operators that compare rows with each other. */
final class GroupSteps {
    private GroupSteps() {}

    static Step aggregate(AggregateOperator aggregate, Builder builder) {
        Binder binder = builder.binder();
        List<Fragment.Use> keys = keys(aggregate, binder);
        Step step = grouped(keys, builder);
        if (aggregate.getKeyColumns().isEmpty()) {
            builder.has(
                    aggregate.getFormulas(),
                    "This aggregate has no columns. Name those to group by, or add one such as a sum.");
            step.whole();
        }
        for (Formula formula : unlikeKeys(keys, builder)) {
            Binder.Bound bound = binder.grouped(formula.getExpression(), keys, Builder.spot(formula));
            step.output(FlowColumn.of(Names.physical(formula.getName()), bound.type()), bound.fragment());
        }
        if (aggregate.getHaving() == null) {
            return step.select(groupBy(keys));
        }
        Binder.Spot spot = builder.spot(Literals.AGGREGATE_OPERATOR__HAVING);
        String having = withResults(aggregate.getHaving(), aggregate, binder);
        return step.select(Fragment.concat(
                groupBy(keys), "\nhaving ", binder.condition(binder.grouped(having, keys, spot), spot)));
    }

    /** Lets the condition name the aggregate's own results, which SQL's HAVING cannot. In a function, an input's column wins. */
    private static String withResults(String having, AggregateOperator aggregate, Binder binder) {
        StringBuilder expanded = new StringBuilder(having);
        List<SqlToken> tokens = SqlToken.of(having);
        Set<String> perRow = binder.perRowNames(having);
        for (int i = tokens.size() - 1; i >= 0; i--) {
            SqlToken token = tokens.get(i);
            boolean alone = (i == 0 || !tokens.get(i - 1).is("."))
                    && (i + 1 == tokens.size()
                            || !(tokens.get(i + 1).is("(") || tokens.get(i + 1).is(".")));
            if (token.isName()
                    && alone
                    && (perRow.contains(token.folded())
                            || binder.candidates(null, token.folded()).isEmpty())) {
                aggregate.getFormulas().stream()
                        .filter(formula -> Names.folded(formula.getName()).equals(token.folded()))
                        .findFirst()
                        .ifPresent(formula ->
                                expanded.replace(token.offset(), token.end(), Sql.enclosed(formula.getExpression())));
            }
        }
        return expanded.toString();
    }

    static Step pivot(PivotOperator pivot, Builder builder) {
        Binder binder = builder.binder();
        List<Fragment.Use> keys = keys(pivot, binder);
        Step step = grouped(keys, builder);
        if (!builder.has(pivot.getSelector(), "This pivot does not say which value picks the column.")
                || !builder.has(pivot.getMeasure(), "This pivot has no value. Give an aggregate, such as sum(amount).")
                || !builder.has(
                        pivot.getFormulas(), "This pivot has no columns. Add one for each value that it is to pick.")) {
            return step;
        }
        Binder.Spot spot = builder.spot(Literals.PIVOT_OPERATOR__MEASURE);
        List<SqlToken> tokens = SqlToken.of(pivot.getMeasure());
        if (tokens.size() < 4
                || !tokens.get(1).is("(")
                || !Clauses.isOneExpression(pivot.getMeasure()
                        .substring(
                                tokens.get(1).end(),
                                tokens.get(tokens.size() - 1).offset()))) {
            binder.error(
                    spot,
                    "A pivot's value is one aggregate function, such as sum(amount). Compute anything else before or after it.");
        }
        Binder.Bound measure = binder.grouped(pivot.getMeasure(), List.of(), spot);
        Fragment selector = binder.value(pivot.getSelector(), builder.spot(Literals.PIVOT_OPERATOR__SELECTOR))
                .fragment()
                .enclosed();
        for (Formula formula : unlikeKeys(keys, builder)) {
            Fragment picked = builder.binder(List.of())
                    .value(formula.getExpression(), Builder.spot(formula))
                    .fragment()
                    .enclosed();
            step.output(
                    FlowColumn.of(Names.physical(formula.getName()), measure.type()),
                    Fragment.concat(
                            measure.fragment(), " filter (where ", selector, " is not distinct from ", picked, ")"));
        }
        return step.select(groupBy(keys));
    }

    private static List<Fragment.Use> keys(KeyedOperator operator, Binder binder) {
        return binder.columns(operator.getKeyColumns(), operator, Literals.KEYED_OPERATOR__KEY_COLUMNS);
    }

    /** A key that no longer shares its name with another goes by that name alone. */
    private static Step grouped(List<Fragment.Use> keys, Builder builder) {
        Step step = builder.step();
        for (Fragment.Use key : keys) {
            boolean shared = keys.stream()
                    .anyMatch(other -> other != key
                            && other.column()
                                    .bare()
                                    .equalsIgnoreCase(key.column().bare()));
            step.pass(key, shared ? key.column().name() : key.column().bare(), key.plain());
        }
        return step;
    }

    private static List<Formula> unlikeKeys(List<Fragment.Use> keys, Builder builder) {
        List<Formula> formulas = new ArrayList<>();
        for (Formula formula : builder.formulas()) {
            if (keys.stream().anyMatch(key -> key.column().answersTo(null, Names.folded(formula.getName())))) {
                builder.binder()
                        .error(
                                new Binder.Spot(formula, null),
                                "'" + formula.getName() + "' is already a column to group by. Choose another name.");
            } else {
                formulas.add(formula);
            }
        }
        return formulas;
    }

    private static Fragment groupBy(List<Fragment.Use> keys) {
        return keys.isEmpty() ? Fragment.of("") : Fragment.concat("\ngroup by ", list(keys));
    }

    private static Fragment list(List<Fragment.Use> columns) {
        return Fragment.join(", ", columns.stream().map(Fragment.Use::plain).toList());
    }

    static Step deduplicate(DeduplicateOperator operator, Builder builder) {
        Step step = builder.step().passAll(builder.input());
        if (operator.getKeyColumns().isEmpty() && operator.getLatest() == null) {
            return step.whole()
                    .query(parts -> "select distinct " + parts.items() + "\nfrom "
                            + parts.from().apply(builder.input()));
        }
        if (!builder.has(operator.getKeyColumns(), "Name the key whose latest row is to stay.")
                || !builder.has(operator.getLatest(), "Say which value tells the latest row of a key.")) {
            return step;
        }
        Binder binder = builder.binder();
        Fragment key = list(keys(operator, binder));
        Fragment latest = Fragment.join(
                ", ",
                Clauses.split(operator.getLatest(), ",").stream()
                        .map(item -> Fragment.concat(
                                binder.value(item, builder.spot(Literals.DEDUPLICATE_OPERATOR__LATEST))
                                        .fragment(),
                                " desc nulls last"))
                        .toList());
        return step.query(
                parts -> "select " + parts.names() + "\nfrom (\n  select " + parts.names()
                        + ", row_number() over (partition by " + key.sql()
                        + " order by " + latest.sql() + tieBreak(parts) + ") as loadstone_rank\n  from "
                        + parts.from().apply(builder.input())
                        + "\n) as ranked\nwhere loadstone_rank = 1",
                key,
                latest);
    }

    /** Rows that tie are told apart by their values, so that every run keeps the same one. */
    static String tieBreak(Step.Parts parts) {
        return parts.columns().stream()
                .filter(column -> column.type()
                        .filter(type -> type.base() != DataType.Base.JSON)
                        .isPresent())
                .map(column -> ", " + Sql.nameIfNeeded(column.name()) + " nulls last")
                .collect(Collectors.joining());
    }

    /** Columns are matched by name. */
    static Step set(SetOperator set, Builder builder) {
        Step step = builder.step();
        for (Step input : builder.inputs()) {
            for (Step other : builder.inputs()) {
                input.columns().stream()
                        .filter(column -> named(other, column).isEmpty())
                        .findFirst()
                        .ifPresent(column -> builder.error(
                                Literals.OPERATOR__INPUTS,
                                "'" + other.qualifier() + "' has no column '" + column.name() + "', which '"
                                        + input.qualifier() + "' has. All inputs need the same columns."));
            }
        }
        for (FlowColumn column : builder.input().columns()) {
            List<Fragment.Use> alike = builder.inputs().stream()
                    .flatMap(input -> named(input, column).stream())
                    .toList();
            Optional<DataType> type =
                    common(alike, builder, "The inputs cannot share the column '" + column.name() + "'");
            step.output(
                    new FlowColumn(column.name(), column.bare(), column.qualifiers(), type, column.origin()),
                    new Fragment("", new LinkedHashSet<>(alike)));
        }
        String keyword =
                set.getType() == SetType.UNION_ALL ? "union all" : set.getType().getLiteral();
        step.query(parts -> builder.inputs().stream()
                .map(input -> "select "
                        + list(parts.columns().stream()
                                        .flatMap(column -> named(input, column).stream())
                                        .toList())
                                .sql() + " from " + parts.from().apply(input))
                .collect(Collectors.joining("\n" + keyword + "\n")));
        return set.getType() == SetType.UNION_ALL ? step : step.whole();
    }

    private static Optional<Fragment.Use> named(Step input, FlowColumn column) {
        return input.uses().stream()
                .filter(use -> use.column().name().equalsIgnoreCase(column.name()))
                .findFirst();
    }

    static Optional<DataType> common(List<Fragment.Use> columns, Builder builder, String subject) {
        List<DataType> known =
                columns.stream().flatMap(use -> use.column().type().stream()).toList();
        return TypeRules.common(known, fault -> builder.error(null, subject + ": " + fault + "."))
                .filter(type -> known.size() == columns.size());
    }
}
