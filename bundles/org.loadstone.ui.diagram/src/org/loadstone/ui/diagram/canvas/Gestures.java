package org.loadstone.ui.diagram.canvas;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.draw2d.geometry.Point;
import org.eclipse.jface.action.IMenuManager;

/** What a diagram's owner makes of the user's gestures. By default a diagram can only be looked at. */
public interface Gestures {
    default boolean canMove() {
        return false;
    }

    /** @param places the new corners of cards, by id */
    default void move(Map<String, Point> places) {}

    /** Whether a link can be drawn from here. Such a header shows a port, and such a row can be dragged. */
    default boolean canStart(End from) {
        return false;
    }

    default boolean canConnect(End from, End to) {
        return false;
    }

    default void connect(End from, End to) {}

    /** Fills the menu for a link that was dropped on empty canvas. */
    default void offerNext(End from, Point at, IMenuManager menu) {}

    /** The text to edit in place, if the card can be renamed. */
    default Optional<String> name(String card) {
        return Optional.empty();
    }

    default void rename(String card, String name) {}

    default boolean canDelete(List<String> cards, List<Link> links) {
        return false;
    }

    default void delete(List<String> cards, List<Link> links) {}

    /** The text for the clipboard, if the cards can be copied. */
    default Optional<String> copy(List<String> cards) {
        return Optional.empty();
    }

    default boolean canPaste(String text) {
        return false;
    }

    default void paste(String text) {}

    /** A double click, or Enter. */
    default void open(End end) {}

    /** @param items the selection of the view that the drag began in */
    default boolean canDrop(List<?> items) {
        return false;
    }

    default void drop(List<?> items, Point at) {}

    /** Adds to the context menu, for the present selection. */
    default void fillMenu(IMenuManager menu, Point at) {}
}
