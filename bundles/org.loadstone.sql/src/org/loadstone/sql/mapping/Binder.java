package org.loadstone.sql.mapping;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.loadstone.model.design.DataType;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.Problem;
import org.loadstone.model.design.Suggestions;
import org.loadstone.sql.analysis.ExpressionFacts;
import org.loadstone.sql.analysis.TypeRules;
import org.loadstone.sql.text.Clauses;
import org.loadstone.sql.text.SqlToken;

/** Finds the columns that a user's SQL or list of names means among some steps' columns, and reports those it cannot. */
final class Binder {
    private final MappingScope scope;
    private final Consumer<MappingFault> faults;
    private final List<Fragment.Use> columns;
    private final boolean severalInputs;

    /** Where something is written. */
    record Spot(EObject at, EStructuralFeature feature, int index) {
        Spot(EObject at, EStructuralFeature feature) {
            this(at, feature, 0);
        }
    }

    record Bound(Fragment fragment, Optional<DataType> type) {}

    Binder(MappingScope scope, Consumer<MappingFault> faults, List<Step> inputs) {
        this.scope = scope;
        this.faults = faults;
        this.columns = inputs.stream().flatMap(input -> input.uses().stream()).toList();
        this.severalInputs = inputs.size() > 1;
    }

    void error(Spot spot, String message) {
        faults.accept(new MappingFault(Problem.Severity.ERROR, spot.at(), spot.feature(), spot.index(), message));
    }

    /** An expression of one row. */
    Bound value(String sql, Spot spot) {
        if (scope.facts(sql).aggregates()) {
            error(spot, "This aggregates several rows. Do that in an aggregate operator, or add 'over (…)'.");
        }
        return bind(sql, spot);
    }

    Fragment condition(String sql, Spot spot) {
        return condition(value(sql, spot), spot);
    }

    Fragment condition(Bound bound, Spot spot) {
        bound.type()
                .filter(type -> type.base() != DataType.Base.BOOLEAN)
                .ifPresent(type -> error(
                        spot,
                        "A condition must be true or false, but this is " + type + ". Compare it with something."));
        return bound.fragment().enclosed();
    }

    /** An expression of a group of rows that share the given columns. */
    Bound grouped(String sql, List<Fragment.Use> keys, Spot spot) {
        for (ExpressionFacts.ColumnUse use : scope.facts(sql).columns()) {
            List<Fragment.Use> found = candidates(use.qualifier(), use.name());
            if (use.perRow() && found.size() == 1 && !keys.contains(found.get(0))) {
                error(
                        spot,
                        "'" + use.name()
                                + "' differs within a group. Group by it, or put it in an aggregate such as sum or max.");
            }
        }
        return bind(sql, spot);
    }

    /** The unqualified names that an expression uses outside any aggregate function. */
    Set<String> perRowNames(String sql) {
        return scope.facts(sql).columns().stream()
                .filter(use -> use.perRow() && use.qualifier() == null)
                .map(ExpressionFacts.ColumnUse::name)
                .collect(Collectors.toSet());
    }

    Fragment ordering(String list, Spot spot) {
        return Fragment.join(
                ", ",
                Clauses.orderings(list).stream()
                        .map(item ->
                                Fragment.concat(value(item.expression(), spot).fragment(), item.direction()))
                        .toList());
    }

    /** Leaves out those that it reports. */
    List<Fragment.Use> columns(List<String> written, EObject at, EStructuralFeature feature) {
        List<Fragment.Use> found = new ArrayList<>();
        for (int i = 0; i < written.size(); i++) {
            List<String> parts =
                    Names.split(written.get(i)).stream().map(Names::folded).toList();
            find(parts.size() > 1 ? parts.get(0) : null, parts.get(parts.size() - 1), new Spot(at, feature, i))
                    .filter(use -> !found.contains(use))
                    .ifPresent(found::add);
        }
        return found;
    }

    /** A qualifier means the nearest thing of that name: an input, before what the inputs came through. */
    List<Fragment.Use> candidates(String qualifier, String name) {
        List<Fragment.Use> all = columns.stream()
                .filter(use -> use.column().answersTo(qualifier, name))
                .toList();
        List<Fragment.Use> direct = all.stream()
                .filter(use -> Names.fold(use.column().name()).equals(qualifier + "." + name)
                        || (severalInputs && Names.fold(use.step().qualifier()).equals(qualifier)))
                .toList();
        return direct.size() == 1 ? direct : all;
    }

    private Optional<Fragment.Use> find(String qualifier, String name, Spot spot) {
        List<Fragment.Use> found = candidates(qualifier, name);
        String shown = qualifier == null ? name : qualifier + "." + name;
        if (found.isEmpty()) {
            error(
                    spot,
                    "Unknown column '" + shown + "'. "
                            + Suggestions.didYouMean(
                                    shown,
                                    columns.stream()
                                            .map(use -> spelling(use, qualifier != null))
                                            .toList(),
                                    columns.isEmpty()
                                            ? "There are no input columns here."
                                            : "The input has "
                                                    + columns.stream()
                                                            .limit(20)
                                                            .map(use -> spelling(use, false))
                                                            .collect(Collectors.joining(", "))
                                                    + "."));
        } else if (found.size() > 1) {
            error(
                    spot,
                    "'" + shown + "' is ambiguous. Write "
                            + found.stream().map(use -> spelling(use, true)).collect(Collectors.joining(" or ")) + ".");
        }
        return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
    }

    private static String spelling(Fragment.Use use, boolean qualified) {
        FlowColumn column = use.column();
        return qualified && column.name().equals(column.bare())
                ? use.step().qualifier() + "." + column.sql()
                : column.sql();
    }

    private Bound bind(String sql, Spot spot) {
        ExpressionFacts facts = scope.facts(sql);
        if (!Clauses.isOneExpression(sql)) {
            error(spot, Clauses.NOT_ONE_EXPRESSION);
        } else if (facts.unparsed() != null) {
            faults.accept(new MappingFault(
                    Problem.Severity.WARNING,
                    spot.at(),
                    spot.feature(),
                    spot.index(),
                    "This cannot be checked before it runs: " + facts.unparsed() + "."));
        }
        for (ExpressionFacts.ColumnUse use : facts.columns()) {
            // A qualifier that is itself a column picks a field of that column's value.
            if (use.qualifier() == null || candidates(null, use.qualifier()).isEmpty()) {
                find(use.qualifier(), use.name(), spot);
            }
        }
        Optional<DataType> type = TypeRules.of(
                facts.typing(),
                (qualifier, name) -> candidates(qualifier, name).stream()
                        .findFirst()
                        .flatMap(use -> use.column().type()),
                fault -> error(spot, "This cannot work: " + fault + "."));
        return new Bound(rewrite(sql), type);
    }

    /**
     * Spells qualified columns as the generated SQL has them. It goes by the words alone, so that it also serves SQL
     * that cannot be parsed; at worst it takes a keyword for a column, and keeps a column that is not needed.
     */
    Fragment rewrite(String sql) {
        List<SqlToken> tokens = SqlToken.of(sql);
        List<Fragment> parts = new ArrayList<>();
        int copied = 0;
        for (int i = 0; i < tokens.size(); i++) {
            SqlToken token = tokens.get(i);
            if (!token.isName() || (i > 0 && tokens.get(i - 1).is("."))) {
                continue;
            }
            boolean qualified = i + 2 < tokens.size()
                    && tokens.get(i + 1).is(".")
                    && !candidates(token.folded(), tokens.get(i + 2).folded()).isEmpty();
            SqlToken last = qualified ? tokens.get(i + 2) : token;
            List<Fragment.Use> found = candidates(qualified ? token.folded() : null, last.folded());
            if (found.size() == 1
                    && (qualified
                            || last.type() == SqlToken.Type.QUOTED_NAME
                            || !found.get(0).column().name().equals(last.folded()))) {
                parts.add(Fragment.of(sql.substring(copied, token.offset())));
                parts.add(
                        qualified || severalInputs
                                ? found.get(0).qualified()
                                : found.get(0).plain());
                copied = last.end();
            } else {
                parts.add(new Fragment("", new LinkedHashSet<>(found)));
            }
        }
        parts.add(Fragment.of(sql.substring(copied) + (sql.contains("--") ? "\n" : "")));
        return Fragment.join("", parts);
    }
}
