package org.loadstone.ui.diagram.canvas;

/**
 * A card, or a row of one.
 *
 * @param row null for the card as a whole
 */
public record End(String card, String row) {
    public static End of(String card) {
        return new End(card, null);
    }
}
