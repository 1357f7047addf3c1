package org.loadstone.ui.diagram.canvas;

import java.util.HashMap;
import java.util.Map;
import org.eclipse.draw2d.PositionConstants;
import org.eclipse.draw2d.geometry.Point;
import org.eclipse.draw2d.geometry.PrecisionPoint;
import org.eclipse.draw2d.geometry.PrecisionRectangle;
import org.eclipse.draw2d.geometry.Rectangle;
import org.eclipse.gef.SnapToHelper;
import org.eclipse.gef.commands.Command;
import org.eclipse.gef.requests.ChangeBoundsRequest;
import org.eclipse.gef.tools.DragEditPartsTracker;

/** Drags the selected cards, and reports all their new places as one gesture. */
final class MoveTracker extends DragEditPartsTracker {
    private final DiagramCanvas canvas;
    private final SnapToHelper snapping;
    private final Map<String, Point> places = new HashMap<>();

    MoveTracker(DiagramCanvas canvas, CardPart part) {
        super(part);
        this.canvas = canvas;
        snapping = ((ScenePart) part.getParent()).snapping();
    }

    /** GEF would ask the canvas's part for its snapping through a method that has no types. */
    @Override
    protected void updateTargetRequest() {
        super.updateTargetRequest();
        if (getCurrentInput().isAltKeyDown()) {
            return;
        }
        ChangeBoundsRequest request = (ChangeBoundsRequest) getTargetRequest();
        CardPart part = (CardPart) getSourceEditPart();
        PrecisionRectangle box = new PrecisionRectangle(
                new Rectangle(canvas.scene().place(part.id()), part.card().box().getSize())
                        .expand(CardFigure.HALO, CardFigure.HALO));
        part.card().translateToAbsolute(box);
        box.translate(request.getMoveDelta());
        PrecisionPoint delta = new PrecisionPoint(request.getMoveDelta());
        snapping.snapPoint(
                request,
                PositionConstants.HORIZONTAL | PositionConstants.VERTICAL,
                new PrecisionRectangle[] {box},
                delta);
        request.setMoveDelta(delta);
    }

    @Override
    protected boolean isMove() {
        return true;
    }

    @Override
    protected Command getCommand() {
        places.clear();
        canvas.selectedCards().forEach(id -> places.put(id, canvas.bounds(id).getLocation()));
        return new Command() {};
    }

    /** The move goes to the owner's command stack, not to GEF's. */
    @Override
    protected void performDrag() {
        canvas.gestures().move(Map.copyOf(places));
    }
}
