package org.loadstone.ui.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.draw2d.geometry.Point;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.MenuItem;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.ui.diagram.canvas.DiagramCanvas;
import org.loadstone.ui.diagram.canvas.End;
import org.loadstone.ui.diagram.canvas.Link;

/** Reads and works the plan graph that is in sight. */
final class PlanGraphs {
    private PlanGraphs() {}

    /** Call it on the UI thread. It fails while the graph is being laid out. */
    static DiagramCanvas canvas() {
        List<DiagramCanvas> found = Ui.all(Ui.window(), Control.class).stream()
                .map(control -> (DiagramCanvas) control.getData(DiagramCanvas.class.getName()))
                .filter(Objects::nonNull)
                .toList();
        assertThat(found).hasSize(1).noneMatch(DiagramCanvas::isBusy);
        return found.get(0);
    }

    static String id(String task) {
        return ObjectRef.parse("task:" + task).key();
    }

    /** Waits for cards, each as "title: subtitle", or the start of that. */
    static void showsCards(String... cards) {
        Ui.eventually(() -> assertThat(canvas().diagram().cards().stream()
                        .map(card -> card.title() + ": " + card.subtitle())
                        .collect(Collectors.joining("\n")))
                .contains(cards));
    }

    static void selectLink(String from, String to) {
        Ui.eventually(() -> {
            List<Link> links = canvas().diagram().links().stream()
                    .filter(link ->
                            link.from().card().equals(from) && link.to().card().equals(to))
                    .toList();
            assertThat(links).hasSize(1);
            canvas().select(links.get(0));
        });
    }

    /** Drags from one card's port onto another card. */
    static void draw(String from, String to) {
        Ui.eventually(() -> {
            Point start = canvas().grip(End.of(from));
            Point end = canvas().grip(End.of(to)).translate(-30, 0);
            mouse(SWT.MouseDown, start, 1, 0);
            mouse(SWT.MouseMove, start.getTranslated(20, 20), 0, SWT.BUTTON1);
            mouse(SWT.MouseMove, end, 0, SWT.BUTTON1);
            mouse(SWT.MouseUp, end, 1, SWT.BUTTON1);
        });
    }

    private static void mouse(int type, Point at, int button, int held) {
        Event event = new Event();
        event.x = at.x;
        event.y = at.y;
        event.button = button;
        event.stateMask = held;
        canvas().control().notifyListeners(type, event);
    }

    /** Chooses an item of the context menu, for the present selection. */
    static void choose(String label) {
        MenuItem item = Ui.await(() -> {
            Menu menu = canvas().control().getMenu();
            menu.notifyListeners(SWT.Show, new Event());
            return Stream.of(menu.getItems())
                    .filter(next -> next.getText().replace("&", "").equals(label))
                    .findFirst()
                    .orElseThrow();
        });
        Ui.start(() -> item.notifyListeners(SWT.Selection, new Event()));
    }

    static void choose(String card, String label) {
        Ui.eventually(() -> {
            canvas().select(List.of(card));
            assertThat(canvas().selectedCards()).containsExactly(card);
        });
        choose(label);
    }
}
