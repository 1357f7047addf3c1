package org.loadstone.ui.diagram.canvas;

import java.util.HashMap;
import java.util.Map;
import java.util.function.IntBinaryOperator;
import org.eclipse.draw2d.FigureUtilities;
import org.eclipse.draw2d.geometry.Dimension;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.graphics.Font;
import org.loadstone.ui.Palette;

/** The fonts and blended colours that figures share. */
final class Ink {
    private static final int MOST_REMEMBERED = 20_000;

    /** Asking the window system is slow, and a running plan measures its thousand cards several times a second. */
    private static final Map<Font, Map<String, Dimension>> EXTENTS = new HashMap<>();

    private Ink() {}

    static Font plain() {
        return JFaceResources.getDefaultFont();
    }

    static Font bold() {
        return JFaceResources.getFontRegistry().getBold(JFaceResources.DEFAULT_FONT);
    }

    static int lineHeight() {
        return extent("Xg", plain()).height;
    }

    static int width(String text, Font font) {
        return text.isEmpty() ? 0 : extent(text, font).width;
    }

    private static Dimension extent(String text, Font font) {
        Map<String, Dimension> known = EXTENTS.computeIfAbsent(font, key -> new HashMap<>());
        if (known.size() > MOST_REMEMBERED) {
            known.clear();
        }
        return known.computeIfAbsent(text, key -> FigureUtilities.getStringExtents(text, font));
    }

    /** The text, or as much of it as fits before an ellipsis. */
    static String fit(String text, Font font, int room) {
        int width = width(text, font);
        if (width <= room) {
            return text;
        }
        int length = Math.max(0, text.length() * room / width);
        while (length > 0 && width(text.substring(0, length) + "…", font) > room) {
            length--;
        }
        return text.substring(0, length) + "…";
    }

    /** So many percent of a colour, on paper. */
    static Color tint(Palette colour, int percent) {
        Color ink = colour.color();
        Color paper = Palette.PAPER.color();
        IntBinaryOperator mix = (a, b) -> (a * percent + b * (100 - percent)) / 100;
        return new Color(
                mix.applyAsInt(ink.getRed(), paper.getRed()),
                mix.applyAsInt(ink.getGreen(), paper.getGreen()),
                mix.applyAsInt(ink.getBlue(), paper.getBlue()));
    }

    static Color ground() {
        return tint(Palette.MUTED, 6);
    }
}
