package org.loadstone.tests.fuzz;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Damages texts as slips of the hand, bad merges and cut transfers do. */
final class Mutations {
    private static final List<String> NUMBERS =
            List.of("0", "1", "39", "64", "1000000", "2147483647", "2147483648", "9223372036854775807");
    private static final Pattern TOKEN = Pattern.compile("\\w+|\\s+|\"\"\"|.", Pattern.DOTALL);
    private static final List<String> AWKWARD = List.of(
            "",
            "\"",
            "\"\"\"",
            "'",
            "`",
            "``",
            "\\",
            "{",
            "}",
            "(",
            ")",
            "[",
            "]",
            "${",
            "#{",
            "$$",
            "/*",
            "*/",
            "//",
            "--",
            ",",
            ".",
            ";",
            "*",
            "-1",
            "0",
            "99999999999999999999",
            "1e999",
            "null",
            "\0",
            "\r",
            "\uFEFF",
            "\uD83D",
            "İ😀",
            "<",
            "&#0;",
            "]]>",
            "%s");

    private final Random random = new Random(Feeding.SEED);
    private final List<List<String>> corpus;

    Mutations(List<String> texts) {
        corpus = texts.stream()
                .map(text ->
                        TOKEN.matcher(text).results().map(MatchResult::group).toList())
                .toList();
    }

    /** @param reader gets the index of the original and the mutant, and tells whether it took it */
    void feed(int count, BiPredicate<Integer, String> reader) {
        Feeding.feed(count, () -> {
            int original = random.nextInt(corpus.size());
            String mutant = mutate(corpus.get(original));
            return new Feeding.Meal(mutant, () -> reader.test(original, mutant));
        });
    }

    private String mutate(List<String> original) {
        List<String> tokens = new ArrayList<>(original);
        for (int left = 1 + random.nextInt(2); left > 0 && !tokens.isEmpty(); left--) {
            int at = random.nextInt(tokens.size());
            List<String> stretch = tokens.subList(at, Math.min(tokens.size(), at + 1 + random.nextInt(12)));
            List<String> donor = pick(corpus);
            switch (random.nextInt(16)) {
                case 0 -> tokens.remove(at);
                case 1 -> stretch.clear();
                case 2 -> tokens.addAll(at, List.copyOf(stretch));
                case 3 -> tokens.add(at, pick(AWKWARD));
                case 4 -> tokens.set(at, pick(AWKWARD));
                case 5 -> tokens.set(at, pick(donor));
                case 6 -> tokens.set(at, pick(original));
                case 7, 8 -> swap(tokens, "\\d+", NUMBERS);
                case 9, 10 -> swap(tokens, "[a-z]\\w*", random.nextBoolean() ? original : donor);
                case 11, 12 -> changeString(tokens, donor);
                default -> changeLine(tokens, at, donor);
            }
        }
        return String.join("", tokens);
    }

    /** A number for a number, or a word for a word. */
    private void swap(List<String> tokens, String kind, List<String> donor) {
        List<Integer> places = places(tokens, kind);
        List<Integer> others = places(donor, kind);
        if (!places.isEmpty() && !others.isEmpty()) {
            tokens.set(pick(places), donor.get(pick(others)));
        }
    }

    private static List<Integer> places(List<String> tokens, String kind) {
        Predicate<String> fits = Pattern.compile(kind).asMatchPredicate();
        return IntStream.range(0, tokens.size())
                .filter(at -> fits.test(tokens.get(at)))
                .boxed()
                .toList();
    }

    /** Strings hold languages of their own: SQL, schedules, zones, times and expressions. */
    private void changeString(List<String> tokens, List<String> donor) {
        List<Integer> quotes = places(tokens, "\"|\"\"\"");
        if (quotes.size() > 1) {
            int opening = random.nextInt(quotes.size() / 2) * 2;
            List<String> content = tokens.subList(quotes.get(opening) + 1, quotes.get(opening + 1));
            int from = random.nextInt(content.size() + 1);
            content.subList(random.nextInt(4) == 0 ? 0 : from, random.nextBoolean() ? from : content.size())
                    .clear();
            content.add(Math.min(from, content.size()), pick(random.nextBoolean() ? AWKWARD : donor));
        }
    }

    /** Whole lines keep more texts well-formed, and so reach what lies behind the parser. */
    private void changeLine(List<String> tokens, int at, List<String> donor) {
        List<String> lines = new ArrayList<>(
                String.join("", tokens).lines().map(line -> line + "\n").toList());
        if (!lines.isEmpty() && random.nextBoolean()) {
            lines.remove(at % lines.size());
        } else {
            lines.add(
                    at % (lines.size() + 1), pick(String.join("", donor).lines().toList()) + "\n");
        }
        tokens.clear();
        tokens.addAll(lines);
    }

    private <T> T pick(List<T> options) {
        return options.get(random.nextInt(options.size()));
    }
}
