package org.loadstone.ui.diagram.canvas;

import org.eclipse.draw2d.ConnectionLayer;
import org.eclipse.draw2d.FreeformLayer;
import org.eclipse.draw2d.FreeformLayeredPane;
import org.eclipse.draw2d.Graphics;
import org.eclipse.draw2d.LayeredPane;
import org.eclipse.draw2d.ScalableFreeformLayeredPane;
import org.eclipse.gef.editparts.ScalableFreeformRootEditPart;

/** The layers. Links lie under the cards, and zooming is left to the graphics system, which keeps curves and text smooth. */
final class RootPart extends ScalableFreeformRootEditPart {
    @Override
    protected ScalableFreeformLayeredPane createScaledLayers() {
        ScalableFreeformLayeredPane layers = new ScalableFreeformLayeredPane() {
            @Override
            protected void paintClientArea(Graphics graphics) {
                graphics.pushState();
                graphics.scale(getScale());
                graphics.pushState();
                paintChildren(graphics);
                graphics.popState();
                graphics.popState();
            }
        };
        layers.add(createGridLayer(), GRID_LAYER);
        layers.add(getPrintableLayers(), PRINTABLE_LAYERS);
        layers.add(new FreeformLayer(), SCALED_FEEDBACK_LAYER);
        layers.getLayer(SCALED_FEEDBACK_LAYER).setEnabled(false);
        return layers;
    }

    @Override
    protected LayeredPane createPrintableLayers() {
        FreeformLayeredPane layers = new FreeformLayeredPane();
        layers.add(new ConnectionLayer(), CONNECTION_LAYER);
        layers.add(new FreeformLayer(), PRIMARY_LAYER);
        return layers;
    }
}
