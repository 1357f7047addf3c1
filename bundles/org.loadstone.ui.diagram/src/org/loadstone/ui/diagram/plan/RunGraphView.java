package org.loadstone.ui.diagram.plan;

import java.util.List;
import java.util.Optional;
import org.eclipse.draw2d.geometry.Point;
import org.eclipse.jface.action.IMenuManager;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.widgets.Composite;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.plan.PlannedTask;
import org.loadstone.ui.GradualView;
import org.loadstone.ui.run.OperatorMenu;
import org.loadstone.ui.run.RunBar;
import org.loadstone.ui.run.RunBoard;
import org.loadstone.ui.run.RunSight;

/** The graph of the run on show, coloured as it goes. */
public final class RunGraphView extends GradualView {
    private RunBoard board;
    private PlanGraph graph;
    private RunSight shown;
    private Optional<ObjectRef> selected = Optional.empty();

    @Override
    protected void fill(Composite parent) {
        board = RunBoard.of(getSite().getWorkbenchWindow());
        GridLayoutFactory.fillDefaults().spacing(0, 0).applyTo(parent);
        new RunBar(parent, getSite().getPage());
        graph =
                new PlanGraph(
                        parent,
                        getSite(),
                        "Select a task for its log, or an arrow for why it is there. Right-click a task to run it, or part of the plan.") {
                    @Override
                    public void fillMenu(IMenuManager menu, Point at) {
                        super.fillMenu(menu, at);
                        OperatorMenu.fill(
                                menu,
                                getSite().getPage(),
                                selectedTasks().stream().map(PlannedTask::ref).toList());
                    }
                };
        graph.canvas()
                .onSelection(() -> graph.canvas().selectedCards().stream()
                        .reduce((earlier, last) -> last)
                        .flatMap(graph.picture()::task)
                        .ifPresent(task -> {
                            selected = Optional.of(task.ref());
                            board.select(task.ref());
                        }));
        board.listen(parent, this::update);
    }

    private void update() {
        RunSight sight = board.sight();
        graph.canvas()
                .setHint(
                        sight.run().isPresent()
                                ? "The design no longer has this run's plan or its tasks. The timeline and the log still show the run."
                                : sight.plan().isPresent()
                                        ? "This plan has no tasks. Double-click it in Plans to add some."
                                        : board.hint());
        if (sight != shown) {
            shown = sight;
            graph.show(sight.plan(), sight.run().isPresent() ? new RunLook(sight.tasks()) : new DesignLook(List.of()));
        }
        if (!selected.equals(board.selected())) {
            selected = board.selected();
            List<String> card = selected.flatMap(graph.picture()::card).stream().toList();
            if (graph.canvas().isBusy()) {
                graph.canvas().selectNext(card);
            } else {
                graph.canvas().select(card);
            }
        }
    }

    @Override
    protected void focus() {
        graph.canvas().control().setFocus();
    }
}
