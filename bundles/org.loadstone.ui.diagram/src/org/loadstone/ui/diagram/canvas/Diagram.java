package org.loadstone.ui.diagram.canvas;

import java.util.List;

/** What a {@link DiagramCanvas} shows at one moment. It is immutable, so a job may make it. */
public record Diagram(List<Card> cards, List<Link> links) {
    public static final Diagram EMPTY = new Diagram(List.of(), List.of());
}
