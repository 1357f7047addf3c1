package org.loadstone.engine;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.plan.ExecutionPlan;
import org.loadstone.plan.Wait;

/**
 * The chain of waiting tasks whose times add up to the most. No number of connections makes a run shorter than that.
 *
 * @param tasks first to last
 */
public record CriticalPath(List<ObjectRef> tasks, Duration length) {
    public static final CriticalPath NONE = new CriticalPath(List.of(), Duration.ZERO);

    private record Chain(ObjectRef last, Optional<Chain> before, Duration length, int size) {}

    /** Of the tasks that have started, each with its latest try. A running one counts up to now. */
    public static CriticalPath of(RunState state, ExecutionPlan plan) {
        Map<ObjectRef, List<Wait>> waits = new HashMap<>();
        plan.tasks().forEach(task -> waits.put(task.ref(), task.waits()));
        Comparator<Chain> longer = Comparator.comparing(Chain::length).thenComparingInt(Chain::size);
        Map<ObjectRef, Chain> chains = new LinkedHashMap<>();
        // In the run's own order, so that a wait which the design has reversed since then finds no chain.
        for (TaskState task : state.tasks()) {
            task.attempt().ifPresent(attempt -> {
                Optional<Chain> before = waits.getOrDefault(task.ref(), List.of()).stream()
                        .map(wait -> chains.get(wait.task()))
                        .filter(Objects::nonNull)
                        .max(longer);
                Duration length =
                        before.map(Chain::length).orElse(Duration.ZERO).plus(attempt.duration());
                chains.put(
                        task.ref(),
                        new Chain(
                                task.ref(),
                                before,
                                length,
                                before.map(Chain::size).orElse(0) + 1));
            });
        }
        return chains.values().stream().max(longer).map(CriticalPath::along).orElse(NONE);
    }

    private static CriticalPath along(Chain longest) {
        Deque<ObjectRef> tasks = new ArrayDeque<>();
        for (Optional<Chain> link = Optional.of(longest);
                link.isPresent();
                link = link.get().before()) {
            tasks.addFirst(link.get().last());
        }
        return new CriticalPath(List.copyOf(tasks), longest.length());
    }
}
