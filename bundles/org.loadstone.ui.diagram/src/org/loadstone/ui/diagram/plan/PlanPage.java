package org.loadstone.ui.diagram.plan;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.widgets.Composite;
import org.loadstone.model.design.Document;
import org.loadstone.model.design.Problem;
import org.loadstone.plan.ExecutionPlan;
import org.loadstone.ui.Banner;
import org.loadstone.ui.Latest;
import org.loadstone.ui.SessionState;
import org.loadstone.ui.WorkspaceSession;
import org.loadstone.ui.editor.ObjectPage;

/** The plan editor's graph. It shows the plan as it is edited, among the saved tasks. */
public final class PlanPage extends ObjectPage {
    private WorkspaceSession session;
    private Banner banner;
    private PlanGraph graph;
    private Latest planning;
    private SessionState shownState;
    private String shownSource;

    @Override
    public void createPartControl(Composite parent) {
        session = WorkspaceSession.of(getSite());
        GridLayoutFactory.fillDefaults().spacing(0, 0).applyTo(parent);
        banner = new Banner(parent);
        graph = new EditablePlanGraph(parent, getSite(), edited());
        graph.canvas().setHint("Ordering the tasks…");
        planning = new Latest("Ordering the tasks", parent);
        edited().listen(parent, this::update);
        session.listen(parent, this::update);
    }

    private void update() {
        SessionState state = session.state().orElse(null);
        if (state == null
                || !edited().isReadable()
                || (state == shownState && edited().source().equals(shownSource))) {
            return;
        }
        shownState = state;
        shownSource = edited().source();
        Document plan = Document.unsaved(edited().container(), EcoreUtil.copy(edited().object()));
        planning.run(
                monitor -> state.workspace()
                        .planner(state.design().with(List.of(plan), List.of()))
                        .plan(plan.ref(), state.configuration().orElse(null)),
                ordered -> show(ordered, state.problems().orElse(List.of())),
                banner::warn);
    }

    private void show(ExecutionPlan plan, List<Problem> problems) {
        plan.problems().stream()
                .min(Comparator.comparing(Problem::severity))
                .map(Problem::message)
                .ifPresentOrElse(banner::warn, banner::hide);
        graph.canvas().setHint("This plan has no tasks yet. Add subject areas or tasks to it on the other pages.");
        graph.show(Optional.of(plan), new DesignLook(problems));
    }

    @Override
    public void setFocus() {
        graph.canvas().control().setFocus();
    }
}
