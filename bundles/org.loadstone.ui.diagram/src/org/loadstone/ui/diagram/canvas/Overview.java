package org.loadstone.ui.diagram.canvas;

import java.util.EnumMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.eclipse.draw2d.FigureCanvas;
import org.eclipse.draw2d.geometry.Rectangle;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Event;
import org.loadstone.ui.Palette;

/** A small map in the corner of a diagram that does not fit its window. A click or a drag on it scrolls there. */
final class Overview {
    private static final int WIDTH = 150;
    private static final int HEIGHT = 90;

    private final DiagramCanvas diagram;
    private final FigureCanvas control;
    private final Canvas map;
    private boolean wanted = true;

    Overview(DiagramCanvas diagram, FigureCanvas control) {
        this.diagram = diagram;
        this.control = control;
        map = Palette.unstyled(new Canvas(control.getParent(), SWT.DOUBLE_BUFFERED | SWT.NO_FOCUS));
        map.moveAbove(control);
        map.setVisible(false);
        map.addPaintListener(event -> paint(event.gc));
        map.addListener(SWT.MouseDown, this::scroll);
        map.addListener(SWT.MouseMove, event -> {
            if ((event.stateMask & SWT.BUTTON1) != 0) {
                scroll(event);
            }
        });
        control.getViewport().getHorizontalRangeModel().addPropertyChangeListener(event -> update());
        control.getViewport().getVerticalRangeModel().addPropertyChangeListener(event -> update());
        control.addListener(SWT.Resize, event -> update());
    }

    void setWanted(boolean on) {
        wanted = on;
        update();
    }

    void update() {
        if (map.isDisposed()) {
            return;
        }
        Rectangle area = new Rectangle(control.getClientArea());
        map.setBounds(area.width - WIDTH - 14, area.height - HEIGHT - 14, WIDTH, HEIGHT);
        map.setVisible(wanted
                && area.height > 2 * HEIGHT
                && !diagram.scene().ids().isEmpty()
                && !window().contains(diagram.extent()));
        map.redraw();
    }

    private Rectangle window() {
        return new Rectangle(
                        control.getViewport().getViewLocation(),
                        control.getViewport().getSize())
                .scale(1 / diagram.zoom());
    }

    private Rectangle world() {
        return diagram.extent().union(window());
    }

    private static double scale(Rectangle world) {
        return Math.min((WIDTH - 1.0) / world.width, (HEIGHT - 1.0) / world.height);
    }

    private void paint(GC gc) {
        Rectangle world = world();
        UnaryOperator<Rectangle> shrink =
                box -> box.getTranslated(-world.x, -world.y).scale(scale(world));
        gc.setBackground(Palette.PAPER.color());
        gc.fillRectangle(0, 0, WIDTH, HEIGHT);
        Map<Palette, Color> tints = new EnumMap<>(Palette.class);
        for (CardPart part : diagram.parts()) {
            Rectangle box = shrink.apply(part.card().box());
            gc.setBackground(tints.computeIfAbsent(part.card().accent(), accent -> Ink.tint(accent, 55)));
            gc.fillRectangle(box.x, box.y, box.width, box.height);
        }
        gc.setForeground(Ink.tint(Palette.MUTED, 60));
        gc.drawRectangle(0, 0, WIDTH - 1, HEIGHT - 1);
        Rectangle window = shrink.apply(window());
        gc.setForeground(Palette.LINK.color());
        gc.drawRectangle(window.x, window.y, window.width - 1, window.height - 1);
    }

    private void scroll(Event event) {
        Rectangle world = world();
        Rectangle window = window();
        control.getViewport()
                .setViewLocation((int) ((world.x + event.x / scale(world) - window.width / 2.0) * diagram.zoom()), (int)
                        ((world.y + event.y / scale(world) - window.height / 2.0) * diagram.zoom()));
    }
}
