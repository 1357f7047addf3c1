package org.loadstone.ui.diagram.canvas;

import java.util.List;
import org.eclipse.draw2d.FreeformLayer;
import org.eclipse.draw2d.IFigure;
import org.eclipse.draw2d.MarginBorder;
import org.eclipse.gef.CompoundSnapToHelper;
import org.eclipse.gef.EditPart;
import org.eclipse.gef.Request;
import org.eclipse.gef.SnapToGeometry;
import org.eclipse.gef.SnapToGrid;
import org.eclipse.gef.SnapToHelper;
import org.eclipse.gef.editparts.AbstractGraphicalEditPart;
import org.eclipse.gef.editpolicies.SnapFeedbackPolicy;

/** The canvas itself: it holds the cards, and lets them be moved with snapping. */
final class ScenePart extends AbstractGraphicalEditPart {
    private final DiagramCanvas canvas;

    ScenePart(DiagramCanvas canvas) {
        this.canvas = canvas;
        setModel(canvas);
    }

    @Override
    protected IFigure createFigure() {
        FreeformLayer layer = new FreeformLayer();
        layer.setBorder(new MarginBorder(Arrangement.MARGIN - CardFigure.HALO));
        return layer;
    }

    @Override
    protected List<String> getModelChildren() {
        return canvas.scene().ids();
    }

    @Override
    protected EditPart createChild(Object id) {
        return new CardPart(canvas, (String) id);
    }

    @Override
    protected void createEditPolicies() {
        installEditPolicy("snapping", new SnapFeedbackPolicy());
    }

    @Override
    public EditPart getTargetEditPart(Request request) {
        return REQ_MOVE.equals(request.getType()) || REQ_ADD.equals(request.getType())
                ? this
                : super.getTargetEditPart(request);
    }

    SnapToHelper snapping() {
        return new CompoundSnapToHelper(new SnapToHelper[] {new SnapToGeometry(this), new SnapToGrid(this)});
    }

    void refreshSince(Scene before) {
        if (canvas.scene().hasShapeOf(before)) {
            canvas.parts().stream()
                    .filter(part -> !canvas.scene().card(part.id()).equals(before.card(part.id())))
                    .forEach(CardPart::refreshVisuals);
            return;
        }
        refresh();
        canvas.parts().forEach(CardPart::refresh);
        for (CardPart part : canvas.parts()) {
            for (Object link : part.getSourceConnections()) {
                ((LinkPart) link).refreshVisuals();
            }
        }
    }
}
