package org.loadstone.tests.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BinaryOperator;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.loadstone.model.design.LoadstoneException;

/** Feeds a reader many inputs, and gathers what they do to it. */
final class Feeding {
    static final long SEED = Long.getLong("loadstone.seed", 1);

    /** {@code -Dloadstone.fuzz=100} makes every test try a hundred times as many. */
    private static final int SCALE = Integer.getInteger("loadstone.fuzz", 1);

    private static final Pattern UNCLEAR =
            Pattern.compile("(?s)\\s*|.*(java\\.lang\\.\\w+(Exception|Error)|itself failed).*");

    /** @param taken tells whether the reader took the text */
    record Meal(String text, BooleanSupplier taken) {}

    private Feeding() {}

    /** Fails on a hang, on anything thrown but an error for the user, and unless more than a hundredth of the inputs is taken and some are not. */
    static void feed(int count, Supplier<Meal> meals) {
        Map<String, String> crashes = new TreeMap<>();
        ExecutorService reader = Executors.newSingleThreadExecutor();
        int taken = 0;
        try {
            for (int i = 0; i < count * SCALE; i++) {
                Meal meal = meals.get();
                try {
                    taken += CompletableFuture.supplyAsync(meal.taken()::getAsBoolean, reader)
                                    .orTimeout(2, TimeUnit.MINUTES)
                                    .join()
                            ? 1
                            : 0;
                } catch (CompletionException failure) {
                    assertThat(failure.getCause())
                            .as("It hangs on " + meal.text())
                            .isNotInstanceOf(TimeoutException.class);
                    fault(failure.getCause())
                            .ifPresent(fault -> crashes.merge(
                                    fault, meal.text(), BinaryOperator.minBy(Comparator.comparing(String::length))));
                }
            }
        } finally {
            reader.shutdownNow();
        }
        assertThat(crashes).as("seed " + SEED).isEmpty();
        assertThat(taken).isBetween(count * SCALE / 100 + 1, count * SCALE - 1);
    }

    private static Optional<String> fault(Throwable thrown) {
        if (thrown instanceof LoadstoneException) {
            return Optional.of(Objects.toString(thrown.getMessage(), ""))
                    .filter(UNCLEAR.asMatchPredicate())
                    .map(message -> "unclear: " + message);
        }
        return Optional.of(thrown.getClass().getSimpleName() + " at "
                + Stream.of(thrown.getStackTrace())
                        .filter(frame -> frame.getClassName().startsWith("org.loadstone"))
                        .limit(3)
                        .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
                        .toList());
    }
}
