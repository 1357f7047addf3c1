package org.loadstone.sql.mapping;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.loadstone.model.JoinOperator;
import org.loadstone.model.JoinType;
import org.loadstone.model.LodePackage.Literals;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.Wording;

/** The join operator. */
final class JoinSteps {
    private JoinSteps() {}

    static Step join(JoinOperator join, Builder builder) {
        List<Step> inputs = builder.inputs();
        Step step = withAllColumns(builder);
        int count = join.getConditions().size();
        boolean oneForAll = join.getType() == JoinType.INNER && count == 1;
        if (!builder.has(join.getConditions(), "This join has no condition. Say which rows belong together.")) {
            return step;
        }
        if (!oneForAll && count != inputs.size() - 1) {
            builder.error(
                    Literals.JOIN_OPERATOR__CONDITIONS,
                    "This join has " + inputs.size() + " inputs, so it needs "
                            + Wording.count(inputs.size() - 1L, "condition") + ": one for each input after the first.");
            return step;
        }
        List<Fragment> conditions = IntStream.range(0, count)
                .mapToObj(i -> builder.binder(oneForAll ? inputs : inputs.subList(0, i + 2))
                        .condition(
                                join.getConditions().get(i),
                                new Binder.Spot(join, Literals.JOIN_OPERATOR__CONDITIONS, i)))
                .toList();
        String keyword =
                join.getType() == JoinType.INNER ? "join" : join.getType().getLiteral() + " join";
        step.filterableThrough(
                join.getType() == JoinType.INNER
                        ? inputs
                        : join.getType() == JoinType.LEFT ? inputs.subList(0, 1) : List.of());
        return step.query(
                parts -> {
                    StringBuilder sql = new StringBuilder(
                            "select " + parts.items() + "\nfrom " + parts.from().apply(inputs.get(0)));
                    for (int i = 1; i < inputs.size(); i++) {
                        boolean later = oneForAll && i < inputs.size() - 1;
                        sql.append('\n')
                                .append(later ? "cross join" : keyword)
                                .append(' ')
                                .append(parts.from().apply(inputs.get(i)))
                                .append(
                                        later
                                                ? ""
                                                : " on "
                                                        + conditions
                                                                .get(oneForAll ? 0 : i - 1)
                                                                .sql());
                    }
                    return sql.toString();
                },
                conditions.toArray(Fragment[]::new));
    }

    /** A name that several inputs share is kept as {@code input.name}. */
    private static Step withAllColumns(Builder builder) {
        Step step = builder.step();
        List<Fragment.Use> all = builder.inputs().stream()
                .flatMap(input -> input.uses().stream())
                .toList();
        Map<String, Long> byBare = all.stream()
                .collect(Collectors.groupingBy(use -> Names.fold(use.column().bare()), Collectors.counting()));
        Map<String, Long> byName = all.stream()
                .collect(Collectors.groupingBy(use -> Names.fold(use.column().name()), Collectors.counting()));
        for (Fragment.Use use : all) {
            FlowColumn column = use.column();
            boolean shared = column.name().equals(column.bare())
                    ? byBare.get(Names.fold(column.bare())) > 1
                    : byName.get(Names.fold(column.name())) > 1;
            step.pass(use, shared ? use.step().qualifier() + "." + column.name() : column.name(), use.qualified());
        }
        return step;
    }
}
