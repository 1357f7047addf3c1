package org.loadstone.ui.diagram.canvas;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.OperationCanceledException;
import org.eclipse.draw2d.geometry.Dimension;
import org.eclipse.draw2d.geometry.Point;
import org.eclipse.elk.alg.layered.LayeredLayoutProvider;
import org.eclipse.elk.alg.layered.options.LayeredMetaDataProvider;
import org.eclipse.elk.alg.layered.options.LayeredOptions;
import org.eclipse.elk.alg.layered.options.NodePlacementStrategy;
import org.eclipse.elk.core.data.LayoutMetaDataService;
import org.eclipse.elk.core.math.ElkPadding;
import org.eclipse.elk.core.options.Direction;
import org.eclipse.elk.core.options.EdgeRouting;
import org.eclipse.elk.core.options.PortConstraints;
import org.eclipse.elk.core.options.PortSide;
import org.eclipse.elk.core.util.BasicProgressMonitor;
import org.eclipse.elk.graph.ElkEdge;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.ElkPort;
import org.eclipse.elk.graph.util.ElkGraphUtil;

/**
 * Where ELK Layered puts cards, from left to right.
 *
 * @param bends the corners by which a link gets round other cards
 */
public record Arrangement(Map<String, Point> places, Map<Hop, List<Point>> bends) {
    public static final Arrangement NONE = new Arrangement(Map.of(), Map.of());
    static final int MARGIN = 24;
    /** Above so many cards, speed counts for more than the last crossing. */
    private static final int LARGE = 150;

    /** Apart, so that ELK is started by the first job and not by the first canvas. */
    private static final class Elk {
        static {
            LayoutMetaDataService.getInstance().registerLayoutMetaDataProviders(new LayeredMetaDataProvider());
        }

        static ElkNode createGraph() {
            return ElkGraphUtil.createGraph();
        }
    }

    /** The cards that one or more links join. */
    public record Hop(String from, String to) {
        public static Hop of(Link link) {
            return new Hop(link.from().card(), link.to().card());
        }

        public Hop reversed() {
            return new Hop(to, from);
        }
    }

    /**
     * All that an arrangement depends on. Hops to cards that have no size here are left out.
     *
     * @param apart whether each hop takes its own line, where square corners would let hops share a trunk
     * @param offsets how far below its top a hop leaves its first card; for the reverse hop, how far below it arrives
     */
    public record Input(Map<String, Dimension> sizes, List<Hop> hops, Map<Hop, Integer> offsets, boolean apart) {
        static Input of(Diagram diagram, Predicate<Card> included, UnaryOperator<List<Hop>> order) {
            Map<String, Dimension> sizes = new LinkedHashMap<>();
            Map<String, Card> cards = new HashMap<>();
            for (Card card : diagram.cards().stream().filter(included).toList()) {
                sizes.put(card.id(), CardFigure.measure(card));
                cards.put(card.id(), card);
            }
            Map<Hop, Integer> offsets = new HashMap<>();
            for (Link link : diagram.links()) {
                Hop hop = Hop.of(link);
                if (cards.containsKey(hop.from()) && cards.containsKey(hop.to())) {
                    offsets.putIfAbsent(
                            hop,
                            CardFigure.offsetOf(
                                    cards.get(hop.from()), link.from().row()));
                    offsets.putIfAbsent(
                            hop.reversed(),
                            CardFigure.offsetOf(cards.get(hop.to()), link.to().row()));
                }
            }
            return new Input(
                    sizes,
                    order.apply(diagram.links().stream().map(Hop::of).distinct().toList()),
                    offsets,
                    diagram.linksApart());
        }
    }

    /** Call it in a job. */
    public static Arrangement of(Input input, IProgressMonitor monitor) {
        ElkNode graph = graph(input.sizes().size() > LARGE);
        if (input.apart()) {
            graph.setProperty(LayeredOptions.EDGE_ROUTING, EdgeRouting.POLYLINE);
            graph.setProperty(LayeredOptions.SPACING_NODE_NODE_BETWEEN_LAYERS, 80.0);
            graph.setProperty(LayeredOptions.SPACING_EDGE_EDGE_BETWEEN_LAYERS, 8.0);
        }
        Map<String, ElkNode> nodes = new LinkedHashMap<>();
        input.sizes().forEach((id, size) -> nodes.put(id, node(graph, size)));
        Map<Hop, ElkEdge> edges = new HashMap<>();
        for (Hop hop : input.hops()) {
            ElkNode from = nodes.get(hop.from());
            ElkNode to = nodes.get(hop.to());
            if (from != null && to != null && from != to) {
                edges.put(
                        hop,
                        ElkGraphUtil.createSimpleEdge(
                                port(from, PortSide.EAST, input.offsets().get(hop)),
                                port(to, PortSide.WEST, input.offsets().get(hop.reversed()))));
            }
        }
        new LayeredLayoutProvider().layout(graph, new BasicProgressMonitor() {
            @Override
            public boolean isCanceled() {
                return monitor.isCanceled();
            }
        });
        if (monitor.isCanceled()) {
            throw new OperationCanceledException();
        }
        Map<String, Point> places = new HashMap<>();
        nodes.forEach((id, node) -> places.put(id, point(node.getX(), node.getY())));
        Map<Hop, List<Point>> bends = new HashMap<>();
        edges.forEach((hop, edge) -> bends.put(
                hop,
                edge.getSections().stream()
                        .flatMap(section -> section.getBendPoints().stream())
                        .map(bend -> point(bend.getX(), bend.getY()))
                        .toList()));
        if (input.apart()) {
            NavigableMap<Double, Double> spans = new TreeMap<>();
            nodes.values().forEach(node -> spans.merge(node.getX(), node.getX() + node.getWidth(), Math::min));
            bends.keySet().removeIf(hop -> areNeighbours(nodes.get(hop.from()), nodes.get(hop.to()), spans));
        }
        return new Arrangement(places, bends);
    }

    /** With no card between them, a plain curve joins them best. @param spans the nearest right edge for each left edge */
    private static boolean areNeighbours(ElkNode from, ElkNode to, NavigableMap<Double, Double> spans) {
        double left = from.getX() + from.getWidth();
        return left < to.getX()
                && spans.subMap(left, false, to.getX(), false).values().stream().noneMatch(right -> right < to.getX());
    }

    private static Point point(double x, double y) {
        return new Point((int) Math.round(x), (int) Math.round(y));
    }

    private static ElkNode graph(boolean large) {
        ElkNode graph = Elk.createGraph();
        graph.setProperty(LayeredOptions.DIRECTION, Direction.RIGHT);
        graph.setProperty(LayeredOptions.EDGE_ROUTING, EdgeRouting.ORTHOGONAL);
        graph.setProperty(LayeredOptions.PADDING, new ElkPadding(MARGIN));
        graph.setProperty(LayeredOptions.SPACING_NODE_NODE, 20.0);
        graph.setProperty(LayeredOptions.SPACING_COMPONENT_COMPONENT, 28.0);
        graph.setProperty(LayeredOptions.SPACING_NODE_NODE_BETWEEN_LAYERS, 56.0);
        graph.setProperty(LayeredOptions.SPACING_EDGE_NODE_BETWEEN_LAYERS, 20.0);
        if (large) {
            graph.setProperty(LayeredOptions.THOROUGHNESS, 1);
            graph.setProperty(LayeredOptions.NODE_PLACEMENT_STRATEGY, NodePlacementStrategy.SIMPLE);
        }
        return graph;
    }

    private static ElkNode node(ElkNode graph, Dimension size) {
        ElkNode node = ElkGraphUtil.createNode(graph);
        node.setDimensions(size.width, size.height);
        node.setProperty(LayeredOptions.PORT_CONSTRAINTS, PortConstraints.FIXED_POS);
        return node;
    }

    /** Links that meet a card at one spot share a port, and so a trunk. */
    private static ElkPort port(ElkNode node, PortSide side, int offset) {
        return node.getPorts().stream()
                .filter(port -> port.getProperty(LayeredOptions.PORT_SIDE) == side && port.getY() == offset)
                .findFirst()
                .orElseGet(() -> {
                    ElkPort port = ElkGraphUtil.createPort(node);
                    port.setProperty(LayeredOptions.PORT_SIDE, side);
                    port.setLocation(side == PortSide.WEST ? 0 : node.getWidth(), offset);
                    return port;
                });
    }
}
