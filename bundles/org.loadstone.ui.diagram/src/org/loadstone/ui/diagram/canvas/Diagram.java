package org.loadstone.ui.diagram.canvas;

import java.util.List;

/**
 * What a {@link DiagramCanvas} shows at one moment. It is immutable, so a job may make it.
 *
 * @param linksApart whether the layout keeps links from sharing a line, so that each can be followed and selected
 */
public record Diagram(List<Card> cards, List<Link> links, boolean linksApart) {
    public static final Diagram EMPTY = new Diagram(List.of(), List.of());

    public Diagram(List<Card> cards, List<Link> links) {
        this(cards, links, false);
    }
}
