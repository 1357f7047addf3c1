package org.loadstone.tests.fuzz;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Well-formed expressions, which reach every method and operator with arguments that none of them expects. */
final class Formulas {
    private static final List<String> VALUES = List.of(
            "0",
            "1",
            "-1",
            "7",
            "2147483647",
            "-2147483648",
            "999999999",
            "9223372036854775807",
            "99999999999999999999",
            "1.5",
            "1e99",
            "1b",
            "0x7f",
            "NaN",
            "null",
            "true",
            "''",
            "'a,b'",
            "' '",
            "'İ😀'",
            "'yyyy-MM-dd'",
            "'\\''",
            "'2024-02-30'",
            "Job.planTime",
            "Job.name",
            "Job",
            "StringUtil.split('a b')",
            "StringUtil.repeat('ab', 4999)");
    private static final List<String> OPERATORS = List.of(
            "+",
            "-",
            "*",
            "/",
            "%",
            "div",
            "mod",
            "==",
            "<",
            "ge",
            "and",
            "||",
            "?:",
            "??",
            "&",
            "|",
            ">>",
            ">>>",
            "===",
            "instanceof");
    private static final List<String> PREFIXES = List.of("-", "+", "!", "empty ", "size ");
    private static final List<String> OURS = List.of(
            "DateUtil.format 2",
            "DateUtil.parseDate 2",
            "DateUtil.addMonths 2",
            "DateUtil.addDays 2",
            "DateUtil.addHours 2",
            "DateUtil.addMinutes 2",
            "DateUtil.getDay 1",
            "DateUtil.getQuarter 1",
            "DateUtil.getTime 1",
            "Job.getParam 1",
            "Job.getPlanTime 1",
            "Job.getYesterday 1",
            "Job.getLastHour 1",
            "Job.getNodeStatus 1",
            "Env.get 1");
    private static final List<String> OF_STRINGS = Stream.of(StringUtils.class.getMethods())
            .map(method -> "StringUtil." + method.getName() + " " + method.getParameterCount())
            .distinct()
            .sorted()
            .toList();

    private final Random random;

    Formulas(Random random) {
        this.random = random;
    }

    String next() {
        return "#{" + term(1 + random.nextInt(3)) + "}";
    }

    private String term(int depth) {
        return switch (depth == 0 ? 0 : random.nextInt(9)) {
            case 0 -> pick(VALUES);
            case 1, 2 -> "(" + term(depth - 1) + " " + pick(OPERATORS) + " " + term(depth - 1) + ")";
            case 3 -> pick(PREFIXES) + term(depth - 1);
            case 4 -> term(depth - 1) + "[" + term(0) + "]";
            case 5 -> call(pick(OURS), depth);
            default -> call(pick(OF_STRINGS), depth);
        };
    }

    private String call(String nameAndArity, int depth) {
        String[] parts = nameAndArity.split(" ");
        return Stream.generate(() -> term(depth - 1))
                .limit(Integer.parseInt(parts[1]))
                .collect(Collectors.joining(", ", parts[0] + "(", ")"));
    }

    private String pick(List<String> options) {
        return options.get(random.nextInt(options.size()));
    }
}
