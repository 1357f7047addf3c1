package org.loadstone.ui.diagram.canvas;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.eclipse.draw2d.geometry.Point;

/** A diagram, indexed and with every card placed, as the edit parts read it. */
final class Scene {
    private final Map<String, Card> cards = new LinkedHashMap<>();
    private final Map<String, List<Link>> outgoing;
    private final Map<String, List<Link>> incoming;
    private final Arrangement arrangement;
    private final int drop;

    /** @param drop how far down the arranged cards go, to clear those that have a place of their own */
    Scene(Diagram diagram, Arrangement arrangement, int drop) {
        this.arrangement = arrangement;
        this.drop = drop;
        diagram.cards().forEach(card -> cards.put(card.id(), card));
        List<Link> links = diagram.links().stream()
                .filter(link -> cards.containsKey(link.from().card())
                        && cards.containsKey(link.to().card()))
                .distinct()
                .toList();
        outgoing =
                links.stream().collect(Collectors.groupingBy(link -> link.from().card()));
        incoming =
                links.stream().collect(Collectors.groupingBy(link -> link.to().card()));
    }

    /** Whether the same cards lie in the same places with the same links, so that only their looks can differ. */
    boolean hasShapeOf(Scene other) {
        return arrangement == other.arrangement
                && drop == 0
                && other.drop == 0
                && ids().equals(other.ids())
                && outgoing.equals(other.outgoing);
    }

    boolean isEmpty() {
        return cards.isEmpty();
    }

    List<String> ids() {
        return List.copyOf(cards.keySet());
    }

    Card card(String id) {
        return cards.get(id);
    }

    Point place(String id) {
        Point own = cards.get(id).place();
        return own != null ? own : arrangement.places().get(id).getTranslated(0, drop);
    }

    List<Link> from(String id) {
        return outgoing.getOrDefault(id, List.of());
    }

    List<Link> to(String id) {
        return incoming.getOrDefault(id, List.of());
    }

    /** A layout's route holds only between headers, and while no card has been placed by hand. */
    List<Point> bends(Link link) {
        boolean routed = drop == 0 && link.from().row() == null && link.to().row() == null;
        return routed ? arrangement.bends().getOrDefault(Arrangement.Hop.of(link), List.of()) : List.of();
    }
}
