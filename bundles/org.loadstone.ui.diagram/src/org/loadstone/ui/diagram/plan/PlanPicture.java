package org.loadstone.ui.diagram.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Wording;
import org.loadstone.plan.PlannedTask;
import org.loadstone.plan.Wait;
import org.loadstone.ui.diagram.canvas.Arrangement;
import org.loadstone.ui.diagram.canvas.Card;
import org.loadstone.ui.diagram.canvas.Diagram;
import org.loadstone.ui.diagram.canvas.End;
import org.loadstone.ui.diagram.canvas.Link;

/** A plan as cards and links. The tasks of a folded phase are one card. It is immutable, so a job may make it. */
final class PlanPicture {
    /** The phase of the tasks that name none. */
    static final String NO_PHASE = "";

    private static final String PHASE_CARD = "phase ";

    private final Map<String, List<PlannedTask>> cards = new LinkedHashMap<>();
    private final Map<Link, List<Edge>> links = new LinkedHashMap<>();
    private final Map<ObjectRef, String> cardOfTask = new HashMap<>();
    private final Set<String> phases = new LinkedHashSet<>();

    /** One task's wait for another. */
    record Edge(ObjectRef waiting, Wait why) {
        boolean isNamed() {
            return why.cause() == Wait.Cause.AFTER;
        }

        String sentence() {
            return waiting.name() + " waits for " + why.task().name() + ", " + why.reason() + ".";
        }
    }

    /** What the cards look like, in the editor or in a run. */
    interface Look {
        Card task(String id, PlannedTask task);

        Card phase(String id, String title, List<PlannedTask> tasks);
    }

    PlanPicture(List<PlannedTask> tasks, Set<String> folded) {
        for (PlannedTask task : tasks) {
            String phase = phaseOf(task);
            String id = folded.contains(phase) ? PHASE_CARD + phase : task.ref().key();
            phases.add(phase);
            cardOfTask.put(task.ref(), id);
            cards.computeIfAbsent(id, key -> new ArrayList<>()).add(task);
        }
        Map<Arrangement.Hop, List<Edge>> hops = new LinkedHashMap<>();
        for (PlannedTask task : tasks) {
            for (Wait wait : task.waits()) {
                Arrangement.Hop hop = new Arrangement.Hop(cardOfTask.get(wait.task()), cardOfTask.get(task.ref()));
                if (!hop.from().equals(hop.to())) {
                    hops.computeIfAbsent(hop, key -> new ArrayList<>()).add(new Edge(task.ref(), wait));
                }
            }
        }
        hops.forEach((hop, edges) -> links.put(link(hop, edges), edges));
    }

    private static Link link(Arrangement.Hop hop, List<Edge> edges) {
        return new Link(
                End.of(hop.from()),
                End.of(hop.to()),
                edges.stream().allMatch(Edge::isNamed) ? Link.Style.DASHED : Link.Style.SOLID,
                edges.size() == 1 ? edges.get(0).sentence() : Wording.count(edges.size(), "wait"));
    }

    static String phaseOf(PlannedTask task) {
        return task.task().getPhase() == null ? NO_PHASE : Names.key(task.task().getPhase());
    }

    static String title(String phase) {
        return phase.equals(NO_PHASE) ? "No phase" : "Phase " + phase;
    }

    Diagram diagram(Look look) {
        return new Diagram(
                cards.entrySet().stream()
                        .map(card -> foldedPhase(card.getKey())
                                .map(phase -> look.phase(card.getKey(), title(phase), card.getValue()))
                                .orElseGet(() ->
                                        look.task(card.getKey(), card.getValue().get(0))))
                        .toList(),
                List.copyOf(links.keySet()),
                true);
    }

    /** In the order of their first tasks. */
    Set<String> phases() {
        return phases;
    }

    Optional<String> foldedPhase(String card) {
        return card.startsWith(PHASE_CARD) ? Optional.of(card.substring(PHASE_CARD.length())) : Optional.empty();
    }

    /** Empty for a folded phase. */
    Optional<PlannedTask> task(String card) {
        return tasks(card).stream().findFirst().filter(task -> foldedPhase(card).isEmpty());
    }

    List<PlannedTask> tasks(String card) {
        return cards.getOrDefault(card, List.of());
    }

    Optional<String> card(ObjectRef task) {
        return Optional.ofNullable(cardOfTask.get(task));
    }

    List<Edge> edges(Link link) {
        return links.getOrDefault(link, List.of());
    }
}
