package org.loadstone.ui.diagram.edit;

import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.loadstone.model.Branch;
import org.loadstone.model.JoinOperator;
import org.loadstone.model.KeyedOperator;
import org.loadstone.model.Operator;
import org.loadstone.model.OperatorGraph;
import org.loadstone.model.SetOperator;
import org.loadstone.model.SplitOperator;
import org.loadstone.model.UnpivotOperator;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.Operators;
import org.loadstone.sql.text.Sql;
import org.loadstone.sql.text.SqlSpot;
import org.loadstone.sql.text.SqlToken;

/** Renames an operator or a branch, together with its uses in the mapping. */
public final class Renames {
    private Renames() {}

    static List<String> names(List<Operator> operators) {
        return operators.stream()
                .map(Operator::getName)
                .filter(Objects::nonNull)
                .toList();
    }

    /** The name or, if it is taken, the name with a number. */
    static String unused(String wanted, Collection<String> taken) {
        Set<String> keys = taken.stream().map(Names::key).collect(Collectors.toSet());
        String name = wanted;
        for (int number = 2; keys.contains(Names.key(name)); number++) {
            name = Names.legal(Names.bare(wanted).replaceFirst("_\\d$", "") + "_" + number);
        }
        return name;
    }

    /** @throws LoadstoneException if the operator cannot have the name, before anything is changed */
    public static void check(Operator operator, String name) {
        OperatorGraph graph = (OperatorGraph) operator.eContainer();
        if (Operators.producer(graph, name).filter(other -> other != operator).isPresent()) {
            throw new LoadstoneException("Another operator is called " + name + ". Choose a different name.");
        }
        if (operator instanceof SetOperator && name.equals("all")) {
            throw new LoadstoneException("A set operation cannot be called 'all'. Choose a different name.");
        }
    }

    public static void operator(Operator operator, String name) {
        check(operator, name);
        String old = operator.getName();
        List<Operator> consumers = downstream(operator);
        operator.setName(name);
        for (Operator consumer : consumers) {
            requalify(consumer.getInputs(), old, name, 1);
            requalify(consumer, old, name);
        }
    }

    public static void branch(Branch branch, String name) {
        SplitOperator split = (SplitOperator) branch.eContainer();
        String old = branch.getName();
        String output = split.getName() + "." + old;
        branch.setName(name);
        for (Operator consumer : downstream(split)) {
            replace(consumer.getInputs(), input -> Names.same(input, output) ? split.getName() + "." + name : input);
            requalify(consumer, old, name);
        }
    }

    private static List<Operator> downstream(Operator operator) {
        OperatorGraph graph = (OperatorGraph) operator.eContainer();
        return graph.getOperators().stream()
                .filter(other ->
                        other != operator && Operators.upstream(graph, other).contains(operator))
                .toList();
    }

    private static void requalify(Operator consumer, String old, String name) {
        if (consumer instanceof KeyedOperator keyed) {
            requalify(keyed.getKeyColumns(), old, name, 2);
        } else if (consumer instanceof UnpivotOperator unpivot) {
            requalify(unpivot.getColumns(), old, name, 2);
        }
        for (SqlSpot spot : SqlSpot.in(List.of(consumer))) {
            String sql = requalified(spot, Names.folded(old), Sql.nameIfNeeded(Names.physical(name)));
            if (spot.owner() instanceof JoinOperator join) {
                join.getConditions().set(spot.index(), sql);
            } else {
                spot.owner().eSet(spot.feature(), sql);
            }
        }
    }

    /** Replaces the first part of the names that have at least so many. */
    private static void requalify(List<String> names, String old, String name, int leastParts) {
        replace(names, written -> {
            List<String> parts = Names.split(written);
            return parts.size() >= leastParts && Names.same(parts.get(0), old)
                    ? name + written.substring(parts.get(0).length())
                    : written;
        });
    }

    private static void replace(List<String> names, UnaryOperator<String> change) {
        for (int i = 0; i < names.size(); i++) {
            names.set(i, change.apply(names.get(i)));
        }
    }

    private static String requalified(SqlSpot spot, String old, String name) {
        List<SqlToken> tokens = SqlToken.of(spot.text());
        StringBuilder sql = new StringBuilder(spot.text());
        for (int i = tokens.size() - 1; i >= 0; i--) {
            SqlToken token = tokens.get(i);
            if (!token.isName() || !token.folded().equals(old)) {
                continue;
            }
            boolean qualifies = i + 1 < tokens.size() && tokens.get(i + 1).is(".");
            if (qualifies && (i == 0 || !tokens.get(i - 1).is("."))) {
                sql.replace(token.offset(), token.end(), name);
            } else if (!qualifies && spot.hasSubquery()) {
                // The subquery has a table or an alias of this name, which is not the operator.
                return spot.text();
            }
        }
        return sql.toString();
    }
}
