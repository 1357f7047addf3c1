package org.loadstone.ui.diagram.canvas;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.draw2d.FigureCanvas;
import org.eclipse.draw2d.IFigure;
import org.eclipse.draw2d.geometry.Dimension;
import org.eclipse.draw2d.geometry.Point;
import org.eclipse.draw2d.geometry.Rectangle;
import org.eclipse.gef.EditDomain;
import org.eclipse.gef.EditPart;
import org.eclipse.gef.LayerConstants;
import org.eclipse.gef.MouseWheelHandler;
import org.eclipse.gef.MouseWheelZoomHandler;
import org.eclipse.gef.SnapToGrid;
import org.eclipse.gef.editparts.ZoomManager;
import org.eclipse.gef.ui.parts.ScrollingGraphicalViewer;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.action.IMenuManager;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.viewers.StructuredSelection;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.ui.services.IServiceLocator;
import org.loadstone.ui.Background;
import org.loadstone.ui.Dialogs;
import org.loadstone.ui.Icon;
import org.loadstone.ui.Latest;
import org.loadstone.ui.Palette;

/**
 * Shows a {@link Diagram} in an editor page or a view, under a toolbar, and tells its {@link Gestures} what the user
 * does. It lays out, in a job, the cards that have no place. Use it on the UI thread.
 */
public final class DiagramCanvas {
    private static final double[] ZOOMS = {0.05, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 1, 1.25, 1.5, 2, 3};
    /** A diagram opens no smaller than this, so that it can be read. */
    private static final double READABLE = 0.65;

    private static final int GRID = 8;

    private final ScrollingGraphicalViewer viewer = new ScrollingGraphicalViewer();
    private final RootPart root = new RootPart();
    private final ScenePart contents = new ScenePart(this);
    private final Tools tools;
    private final Gestures gestures;
    private final Supplier<String> name;
    private final FigureCanvas control;
    private final Overview overview;
    private final Latest arranging;
    private UnaryOperator<List<Arrangement.Hop>> order = UnaryOperator.identity();
    private Diagram diagram = Diagram.EMPTY;
    private Scene scene = new Scene(diagram, Arrangement.NONE, 0);
    private Arrangement arrangement = Arrangement.NONE;
    private Arrangement.Input arranged;
    private Arrangement.Input requested;
    private List<String> toSelect;
    private String hint = "";
    private boolean fitted;
    private double smallestForWidth = READABLE;

    /**
     * @param parent it gets one child, which fills it
     * @param name for an exported file
     */
    public DiagramCanvas(Composite parent, IServiceLocator site, Supplier<String> name, Gestures gestures) {
        this.name = name;
        this.gestures = gestures;
        Composite area = new Composite(parent, SWT.NONE);
        if (parent.getLayout() instanceof GridLayout) {
            GridDataFactory.fillDefaults().grab(true, true).applyTo(area);
        }
        GridLayoutFactory.fillDefaults().spacing(0, 0).applyTo(area);
        tools = new Tools(area, ownTools());
        // It has no layout, so that the overview and the rename field can float over the diagram.
        Composite stage = new Composite(area, SWT.NONE);
        GridDataFactory.fillDefaults().grab(true, true).hint(100, 100).applyTo(stage);
        viewer.setRootEditPart(root);
        control = (FigureCanvas) viewer.createControl(stage);
        stage.addListener(SWT.Resize, event -> {
            control.setBounds(stage.getClientArea());
            fitOnce();
        });
        control.setData(DiagramCanvas.class.getName(), this);
        arranging = new Latest("Laying out the diagram", control);
        overview = new Overview(this, control);
        configureViewer();
        new Editing(this, viewer, site);

        Palette.paint(control, () -> {
            control.setBackground(Ink.ground());
            control.redraw();
            overview.update();
        });
    }

    private void configureViewer() {
        new EditDomain().addViewer(viewer);
        Surface.paintOnDemand(control);
        root.getZoomManager().setZoomLevels(ZOOMS);
        viewer.setProperty(SnapToGrid.PROPERTY_GRID_SPACING, new Dimension(GRID, GRID));
        viewer.setProperty(SnapToGrid.PROPERTY_GRID_ORIGIN, new Point(-CardFigure.HALO, -CardFigure.HALO));
        viewer.setProperty(MouseWheelHandler.KeyGenerator.getKey(SWT.MOD1), MouseWheelZoomHandler.SINGLETON);
        viewer.setContents(contents);
        control.addListener(
                SWT.MouseMove, event -> control.setToolTipText(Dialogs.literal(tipAt(new Point(event.x, event.y)))));
        control.addPaintListener(event -> {
            if (scene.isEmpty()) {
                Surface.paintHint(control, event.gc, isBusy() ? "Laying out…" : hint);
            }
        });
    }

    private String tipAt(Point location) {
        EditPart part = viewer.findObjectAt(location);
        return part instanceof CardPart card
                ? card.card().tipAt(inDiagram(location))
                : part instanceof LinkPart link ? link.link().tip() : "";
    }

    private List<IAction> ownTools() {
        return List.of(
                Actions.of("Zoom Out", new Icon("zoom-out"), () -> zoomBy(-1)),
                Actions.of("Zoom In", new Icon("zoom-in"), () -> zoomBy(1)),
                Actions.of("Zoom to Fit", new Icon("zoom-fit"), this::zoomToFit),
                Actions.toggle("Overview", new Icon("overview"), true, this::showOverview),
                Actions.of("Export as PNG…", new Icon("picture"), this::export));
    }

    private void showOverview(boolean shown) {
        overview.setWanted(shown);
    }

    /** Adds the owner's action to the toolbar, with or without its label. */
    public void addTool(IAction action, boolean labelled) {
        tools.add(action, labelled);
    }

    public void showTool(IAction action, boolean shown) {
        tools.show(action, shown);
    }

    public Control control() {
        return control;
    }

    /** What an empty canvas says. */
    public void setHint(String text) {
        hint = text;
        control.redraw();
    }

    /** Lets the owner say which card of a hop lies left of the other, where links do not run from left to right. */
    public void setOrder(UnaryOperator<List<Arrangement.Hop>> leftToRight) {
        order = leftToRight;
    }

    /** The last one given, which may still be being laid out. */
    public Diagram diagram() {
        return diagram;
    }

    public boolean isBusy() {
        return arranging.isBusy() || contents.isBusy();
    }

    /** Keeps the selection and, unless the cards' sizes or the links have changed, the layout. */
    public void show(Diagram next) {
        diagram = next;
        Arrangement.Input input = Arrangement.Input.of(diagram, card -> card.place() == null, order);
        if (input.sizes().isEmpty() || input.equals(arranged)) {
            arranging.cancel();
            requested = null;
            refresh();
        } else if (!input.equals(requested)) {
            requested = input;
            arranging.run(
                    monitor -> Arrangement.of(input, monitor),
                    result -> {
                        arranged = input;
                        requested = null;
                        arrangement = result;
                        refresh();
                    },
                    this::setHint);
            control.redraw();
        }
    }

    /** Lays out all the cards afresh, and hands their places to {@link Gestures#move}. */
    public void arrange() {
        Arrangement.Input input = Arrangement.Input.of(diagram, card -> true, order);
        Background.run("Laying out the diagram", monitor -> Arrangement.of(input, monitor), result -> {
            if (!control.isDisposed()) {
                boolean same = bounds().entrySet().stream()
                        .allMatch(card -> card.getValue()
                                .getLocation()
                                .equals(result.places().get(card.getKey())));
                fitted = same;
                gestures.move(result.places());
                if (same) {
                    fit(READABLE);
                }
            }
        });
    }

    private void refresh() {
        int drop = diagram.cards().stream()
                .filter(card -> card.place() != null)
                .mapToInt(card -> Math.max(1, card.place().y + CardFigure.measure(card).height))
                .max()
                .orElse(0);
        Scene before = scene;
        scene = new Scene(diagram, arrangement, drop);
        contents.refreshSince(before, this::refreshed);
    }

    private void refreshed() {
        control.setToolTipText(null);
        if (toSelect != null) {
            select(toSelect);
            toSelect = null;
        }
        fitOnce();
        overview.update();
        control.redraw();
    }

    private void fitOnce() {
        if (!fitted && !scene.isEmpty() && !contents.isBusy() && control.getSize().x > 100) {
            fitted = true;
            fit(READABLE);
        }
    }

    /** Keeps the view as it is when the first cards arrive, as a user who is placing them expects. */
    public void holdView() {
        fitted = true;
    }

    /** Fits the diagram that is shown next into the window, as it does the first. */
    public void fitNext() {
        fitted = false;
    }

    /** Lets the diagram open smaller than is easy to read, down to this zoom, if that shows it from end to end. */
    public void showWholeWidth(double smallest) {
        smallestForWidth = smallest;
    }

    public double zoom() {
        return root.getZoomManager().getZoom();
    }

    void zoomBy(int direction) {
        ZoomManager zoom = root.getZoomManager();
        zoom.setZoom(direction > 0 ? zoom.getNextZoomLevel() : zoom.getPreviousZoomLevel());
    }

    public void zoomToFit() {
        fit(ZOOMS[0]);
    }

    private void fit(double smallest) {
        Rectangle all = extent().expand(Arrangement.MARGIN, Arrangement.MARGIN);
        double across = (control.getSize().x - 4.0) / all.width;
        double fitting = Math.min(across, (control.getSize().y - 4.0) / all.height);
        double least = across < smallestForWidth ? smallest : Math.min(smallest, across);
        root.getZoomManager().setZoom(Math.max(least, Math.min(1, fitting)));
        viewer.flush();
        control.getViewport().setViewLocation(all.getLocation().scale(zoom()));
    }

    void export() {
        Picture.ask(this, name.get());
    }

    public List<String> selectedCards() {
        return selected(CardPart.class).map(CardPart::id).toList();
    }

    public List<Link> selectedLinks() {
        return selected(LinkPart.class).map(LinkPart::link).toList();
    }

    private <T> Stream<T> selected(Class<T> type) {
        List<?> parts = viewer.getSelectedEditParts();
        return parts.stream().filter(type::isInstance).map(type::cast);
    }

    public void onSelection(Runnable listener) {
        viewer.addSelectionChangedListener(event -> listener.run());
    }

    /** Selects cards, and scrolls to the first. */
    public void select(List<String> cards) {
        List<CardPart> parts = cards.stream().flatMap(id -> part(id).stream()).toList();
        viewer.setSelection(new StructuredSelection(parts));
        viewer.flush();
        parts.stream().findFirst().ifPresent(part -> Surface.reveal(control, part.card()));
    }

    /** Selects cards of the diagram that is shown next. */
    public void selectNext(List<String> cards) {
        toSelect = cards;
    }

    public void select(Link link) {
        if (viewer.getEditPartRegistry().get(link) instanceof LinkPart part) {
            viewer.select(part);
        }
    }

    /** Where every card that is shown lies, in the diagram's coordinates. */
    public Map<String, Rectangle> bounds() {
        return parts().stream()
                .collect(Collectors.toMap(CardPart::id, part -> part.card().box()));
    }

    Rectangle bounds(String card) {
        return part(card).orElseThrow().card().box();
    }

    /** Where on the control a link from a card or a row starts. */
    public Point grip(End end) {
        CardFigure figure = part(end.card()).orElseThrow().card();
        Point point = new Point(figure.box().right() - 4, figure.heightOf(end.row()));
        figure.translateToAbsolute(point);
        return point;
    }

    /** The card or the row at a place on the control. */
    public Optional<End> endAt(Point location) {
        return partAt(location).map(part -> part.card().endAt(inDiagram(location)));
    }

    /** Shows a menu at the mouse pointer, unless it stays empty. */
    public void popUp(Consumer<IMenuManager> filler) {
        Surface.popUp(control, filler);
    }

    /** From the control's coordinates to the diagram's. */
    public Point inDiagram(Point location) {
        Point point = location.getCopy();
        printable().translateToRelative(point);
        return point;
    }

    Rectangle extent() {
        return parts().stream()
                .map(part -> part.card().box())
                .reduce((a, b) -> a.union(b))
                .orElseGet(Rectangle::new);
    }

    IFigure printable() {
        return root.getLayer(LayerConstants.PRINTABLE_LAYERS);
    }

    Scene scene() {
        return scene;
    }

    Gestures gestures() {
        return gestures;
    }

    List<CardPart> parts() {
        return contents.cards();
    }

    Optional<CardPart> part(String id) {
        return Optional.ofNullable((CardPart) viewer.getEditPartRegistry().get(id));
    }

    Optional<CardPart> partAt(Point location) {
        return viewer.findObjectAt(location) instanceof CardPart part ? Optional.of(part) : Optional.empty();
    }
}
