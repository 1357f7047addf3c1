package org.loadstone.sql.mapping;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.loadstone.model.design.DataType;
import org.loadstone.model.design.Names;
import org.loadstone.sql.text.Clauses;
import org.loadstone.sql.text.Sql;
import org.loadstone.sql.text.SqlToken;

/**
 * Finds the parts of later filters that a source's own database can apply. Only comparisons that mean the same in
 * every database qualify. The filters stay where they are, so this changes how many rows move and nothing else.
 */
final class PushDown {
    private static final Set<String> PORTABLE = Set.of(
            "and",
            "or",
            "not",
            "in",
            "is",
            "null",
            "true",
            "false",
            "date",
            "timestamp",
            "=",
            "<>",
            "!=",
            "(",
            ")",
            ",",
            "-");
    /** Databases sort text differently, so these are kept for other types. */
    private static final Set<String> ORDERING = Set.of("<", ">", "<=", ">=", "between");

    private PushDown() {}

    /** Null if there is none. */
    static String filter(Step source, Map<Step, List<Step>> readers) {
        List<String> pushed = new ArrayList<>();
        Map<FlowColumn, FlowColumn> origins = new HashMap<>();
        source.columns().forEach(column -> origins.put(column, column));
        Step step = source;
        while (readers.getOrDefault(step, List.of()).size() == 1
                && readers.get(step).get(0).isFilterableThrough(step)) {
            Step input = step;
            step = readers.get(input).get(0);
            if (step.conditions().stream()
                    .anyMatch(condition -> SqlToken.of(condition).stream().anyMatch(token -> token.is("over")))) {
                break;
            }
            step.conditions().stream()
                    .flatMap(condition -> Clauses.conjuncts(condition).stream())
                    .flatMap(conjunct -> atSource(conjunct, input, origins).stream())
                    .forEach(pushed::add);
            Map<FlowColumn, FlowColumn> carried = new HashMap<>();
            step.outputs().stream()
                    .filter(output -> output.passes() != null
                            && output.passes().step() == input
                            && origins.containsKey(output.passes().column()))
                    .forEach(output -> carried.put(
                            output.column(), origins.get(output.passes().column())));
            origins.clear();
            origins.putAll(carried);
        }
        return pushed.isEmpty() ? null : String.join(" and ", pushed);
    }

    /** The condition in terms of the source's columns, if it is portable and uses no others. */
    private static Optional<String> atSource(String conjunct, Step input, Map<FlowColumn, FlowColumn> origins) {
        List<SqlToken> tokens = SqlToken.of(conjunct);
        List<String> words = new ArrayList<>();
        boolean text = false;
        int i = 0;
        while (i < tokens.size()) {
            boolean qualified = i + 2 < tokens.size() && tokens.get(i + 1).is(".");
            String qualifier = qualified ? tokens.get(i).folded() : null;
            SqlToken token = tokens.get(qualified ? i + 2 : i);
            i += qualified ? 3 : 1;
            boolean beforeLiteral = i < tokens.size() && makesKeywordOfLast(tokens.get(i));
            List<FlowColumn> meant = input.columns().stream()
                    .filter(column -> token.isName() && !beforeLiteral && column.answersTo(qualifier, token.folded()))
                    .toList();
            if (meant.size() == 1 && origins.containsKey(meant.get(0))) {
                words.add(Sql.name(origins.get(meant.get(0)).name()));
                text |= meant.get(0)
                        .type()
                        .filter(type -> type.base() == DataType.Base.VARCHAR)
                        .isPresent();
            } else if (meant.isEmpty() && !qualified && isPortable(token)) {
                words.add(token.text());
            } else {
                return Optional.empty();
            }
        }
        boolean sortsText = text && tokens.stream().anyMatch(token -> ORDERING.contains(Names.fold(token.text())));
        return sortsText ? Optional.empty() : Optional.of("(" + String.join(" ", words) + ")");
    }

    /** A word before a string or a parenthesis is a type or a function, even if a column has its name. */
    private static boolean makesKeywordOfLast(SqlToken next) {
        return next.type() == SqlToken.Type.STRING || next.is("(");
    }

    private static boolean isPortable(SqlToken token) {
        return switch (token.type()) {
            case NUMBER, PLACEHOLDER -> true;
            case STRING -> token.text().startsWith("'");
            default -> PORTABLE.contains(Names.fold(token.text())) || ORDERING.contains(Names.fold(token.text()));
        };
    }
}
