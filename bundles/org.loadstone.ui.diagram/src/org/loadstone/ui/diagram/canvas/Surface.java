package org.loadstone.ui.diagram.canvas;

import java.util.function.Consumer;
import java.util.function.IntBinaryOperator;
import org.eclipse.draw2d.FigureCanvas;
import org.eclipse.draw2d.Graphics;
import org.eclipse.draw2d.GraphicsSource;
import org.eclipse.draw2d.Viewport;
import org.eclipse.draw2d.geometry.Dimension;
import org.eclipse.draw2d.geometry.Point;
import org.eclipse.draw2d.geometry.Rectangle;
import org.eclipse.jface.action.IMenuManager;
import org.eclipse.jface.action.MenuManager;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.TextLayout;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Menu;
import org.loadstone.ui.Background;
import org.loadstone.ui.Palette;

/** What a diagram asks of its control. */
final class Surface {
    private static final int SCROLL_STEP = 16;

    private Surface() {}

    /** Painting only when the window system asks is what works on GTK 3, on macOS and at any scaling. */
    static void paintOnDemand(FigureCanvas control) {
        control.getLightweightSystem().getUpdateManager().setGraphicsSource(new GraphicsSource() {
            @Override
            public Graphics getGraphics(Rectangle region) {
                if (!control.isDisposed()) {
                    control.redraw(region.x, region.y, region.width, region.height, false);
                }
                return null;
            }

            @Override
            public void flushGraphics(Rectangle region) {}
        });
    }

    static void paintHint(Control control, GC gc, String hint) {
        TextLayout text = new TextLayout(gc.getDevice());
        text.setText(hint);
        text.setAlignment(SWT.CENTER);
        text.setWidth(Math.max(50, control.getSize().x - 60));
        gc.setForeground(Palette.MUTED.color());
        text.draw(gc, 30, control.getSize().y / 3);
        text.dispose();
    }

    /** Scrolls a little if a drag has left the window. */
    static void scrollTowards(FigureCanvas control, Point location) {
        Dimension size = control.getViewport().getSize();
        IntBinaryOperator step = (at, length) -> at < 0 ? -SCROLL_STEP : at > length ? SCROLL_STEP : 0;
        control.getViewport()
                .setViewLocation(control.getViewport()
                        .getViewLocation()
                        .getTranslated(
                                step.applyAsInt(location.x, size.width), step.applyAsInt(location.y, size.height)));
    }

    /** Scrolls to a card only if its title is out of sight, so that a tall card does not move the view. */
    static void reveal(FigureCanvas control, CardFigure card) {
        Rectangle title = card.titleBox();
        Rectangle box = card.box();
        card.translateToAbsolute(title);
        card.translateToAbsolute(box);
        Viewport viewport = control.getViewport();
        if (!viewport.getBounds().contains(title)) {
            box.expand(Arrangement.MARGIN, Arrangement.MARGIN);
            Dimension size = viewport.getSize();
            viewport.setViewLocation(viewport.getViewLocation()
                    .getTranslated(
                            Math.min(box.x, Math.max(0, box.right() - size.width)),
                            Math.min(box.y, Math.max(0, box.bottom() - size.height))));
        }
    }

    static void popUp(Control control, Consumer<IMenuManager> filler) {
        MenuManager manager = new MenuManager();
        filler.accept(manager);
        if (!manager.isEmpty()) {
            Menu menu = manager.createContextMenu(control);
            menu.addListener(SWT.Hide, event -> Background.onUiThread(manager::dispose));
            menu.setVisible(true);
        }
    }
}
