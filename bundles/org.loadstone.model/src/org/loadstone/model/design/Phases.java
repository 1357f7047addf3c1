package org.loadstone.model.design;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.loadstone.model.Phase;

/** The order of the built-in phases and a design's own. */
public final class Phases {
    public static final List<String> BUILT_IN = List.of("extract", "stage", "dimension", "fact", "aggregate", "post");

    private Phases() {}

    /**
     * The keys of all phases, earliest first. A design's phase comes straight after the one that it names, or first
     * of all if it names none. One that names an unknown phase, or is part of a cycle, is left out.
     */
    public static List<String> inOrder(Design design) {
        Map<String, List<String>> followers = new HashMap<>();
        for (Phase phase : Tables.active(design.topLevel().all(Phase.class))) {
            String name = Names.key(phase.getName());
            if (!BUILT_IN.contains(name)) {
                String after = phase.getAfter() == null ? "" : Names.key(phase.getAfter());
                followers.computeIfAbsent(after, key -> new ArrayList<>()).add(name);
            }
        }
        List<String> order = new ArrayList<>();
        followers.getOrDefault("", List.of()).forEach(phase -> add(phase, followers, order));
        BUILT_IN.forEach(phase -> add(phase, followers, order));
        return order;
    }

    private static void add(String phase, Map<String, List<String>> followers, List<String> order) {
        order.add(phase);
        followers.getOrDefault(phase, List.of()).forEach(follower -> add(follower, followers, order));
    }
}
