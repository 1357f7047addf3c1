package org.loadstone.sql.mapping;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.loadstone.model.Column;
import org.loadstone.model.Formula;
import org.loadstone.model.LodePackage.Literals;
import org.loadstone.model.LookupOperator;
import org.loadstone.model.Operator;
import org.loadstone.model.Table;
import org.loadstone.model.design.Kind;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.Suggestions;
import org.loadstone.model.design.TableName;
import org.loadstone.model.design.Tables;
import org.loadstone.sql.text.Sql;

/** What every kind of operator needs to become steps. One builder serves one operator. */
final class Builder {
    private final MappingScope scope;
    private final Consumer<MappingFault> faults;
    private final UnaryOperator<String> uniqueNames;
    private final Operator operator;
    private final List<Step> inputs;

    Builder(
            MappingScope scope,
            Consumer<MappingFault> faults,
            UnaryOperator<String> uniqueNames,
            Operator operator,
            List<Step> inputs) {
        this.scope = scope;
        this.faults = faults;
        this.uniqueNames = uniqueNames;
        this.operator = operator;
        this.inputs = inputs;
    }

    List<Step> inputs() {
        return inputs;
    }

    Step input() {
        return inputs.get(0);
    }

    /** The operator's own step. */
    Step step() {
        return step(operator.getName() == null ? "target" : Names.physical(operator.getName()), inputs);
    }

    Step step(String name, List<Step> from) {
        return new Step(uniqueNames.apply(name), operator, from);
    }

    Binder binder() {
        return binder(inputs);
    }

    Binder binder(List<Step> over) {
        return new Binder(scope, faults, over);
    }

    Binder.Spot spot(EStructuralFeature feature) {
        return new Binder.Spot(operator, feature);
    }

    static Binder.Spot spot(Formula formula) {
        return new Binder.Spot(formula, Literals.FORMULA__EXPRESSION);
    }

    /** @param feature null for the operator as a whole */
    void error(EStructuralFeature feature, String message) {
        binder(List.of()).error(spot(feature), message);
    }

    /** Whether a value is there; if not, reports the message. */
    boolean has(Object value, String message) {
        boolean present = value instanceof Collection<?> values ? !values.isEmpty() : value != null;
        if (!present) {
            error(null, message);
        }
        return present;
    }

    /** The operator's formulas, less any that repeat a name, which it reports. */
    List<Formula> formulas() {
        Set<String> seen = new HashSet<>();
        List<Formula> distinct = new ArrayList<>();
        for (Formula formula : operator.getFormulas()) {
            if (seen.add(Names.key(formula.getName()))) {
                distinct.add(formula);
            } else {
                binder().error(
                                new Binder.Spot(formula, null),
                                "Duplicate column '" + formula.getName() + "'. Rename or remove one.");
            }
            if (formula.getFallback() != null && !(operator instanceof LookupOperator)) {
                binder().error(
                                new Binder.Spot(formula, Literals.FORMULA__FALLBACK),
                                "Only a lookup has defaults. Use coalesce in the expression.");
            }
        }
        return distinct;
    }

    /** The input's columns that none of the given names takes the place of. */
    List<Fragment.Use> others(Collection<String> written) {
        Set<String> replaced = written.stream().map(Names::folded).collect(Collectors.toSet());
        return input().uses().stream()
                .filter(use -> !replaced.contains(Names.fold(use.column().bare())))
                .toList();
    }

    /** A step that reads the declared columns of a table, unless there is no such table. */
    Optional<Step> read(String written, EStructuralFeature feature, Function<Table, String> name) {
        Optional<Table> found = scope.table(written);
        if (found.isEmpty()) {
            error(
                    feature,
                    "Unknown table '" + written + "'. "
                            + Suggestions.didYouMean(
                                    written, scope.scope().names(Kind.TABLE), "Declare it, or correct the name."));
        } else if (found.get().isInactive() || Tables.columns(found.get()).isEmpty()) {
            error(
                    feature,
                    "Table " + written
                            + (found.get().isInactive()
                                    ? " is inactive."
                                    : " declares no columns, which a mapping needs. Declare them."));
            return Optional.empty();
        }
        return found.map(table -> {
            Step step = step(name.apply(table), List.of()).reading(table);
            for (Column column : Tables.columns(table)) {
                String physical = Names.physical(column.getName());
                FlowColumn flowing =
                        FlowColumn.of(column).through(TableName.of(table).name());
                step.output(flowing, Fragment.of(Sql.nameIfNeeded(physical)));
            }
            return step.query(parts ->
                    "select " + parts.items() + "\nfrom " + parts.from().apply(step));
        });
    }
}
