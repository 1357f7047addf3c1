package org.loadstone.ui.diagram.plan;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.draw2d.geometry.Point;
import org.eclipse.jface.action.IMenuManager;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.ui.IWorkbenchPartSite;
import org.loadstone.model.design.Design;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Ownership;
import org.loadstone.plan.ExecutionPlan;
import org.loadstone.plan.PlannedTask;
import org.loadstone.ui.Dialogs;
import org.loadstone.ui.ObjectPicker;
import org.loadstone.ui.WorkspaceSession;
import org.loadstone.ui.diagram.canvas.Actions;
import org.loadstone.ui.diagram.canvas.End;
import org.loadstone.ui.diagram.canvas.Link;
import org.loadstone.ui.editor.EditedObject;
import org.loadstone.workspace.OrderTasks;

/** A plan's graph in which an arrow can be drawn to add {@code after}, and deleted to remove it. */
final class EditablePlanGraph extends PlanGraph {
    private final IWorkbenchPartSite site;
    private final EditedObject edited;

    EditablePlanGraph(Composite parent, IWorkbenchPartSite site, EditedObject edited) {
        super(
                parent,
                site,
                "Select an arrow to see why it is there. Drag from a task's dot to another task to make that one"
                        + " wait: this saves 'after' in the waiting task, and Undo takes it back.");
        this.site = site;
        this.edited = edited;
    }

    @Override
    public boolean canStart(End from) {
        return picture().task(from.card()).isPresent();
    }

    /** Not where the wait is there already, nor against the order of the plan, which would make a cycle. */
    @Override
    public boolean canConnect(End from, End to) {
        return picture()
                .task(from.card())
                .map(PlannedTask::ref)
                .flatMap(first -> picture().task(to.card()).filter(then -> mayWait(then, first)))
                .isPresent();
    }

    private boolean mayWait(PlannedTask then, ObjectRef first) {
        return then.waits().stream().noneMatch(wait -> wait.task().equals(first))
                && !plan().orElseThrow()
                        .select(List.of(first.toString()), true, false)
                        .contains(then.ref());
    }

    @Override
    public void connect(End from, End to) {
        picture()
                .task(from.card())
                .ifPresent(first -> picture().task(to.card()).ifPresent(then -> add(first.ref(), then.ref())));
    }

    private void add(ObjectRef first, ObjectRef then) {
        execute("Add a Wait", List.of(then), List.of(order -> order.add(first, then)));
    }

    @Override
    public void offerNext(End from, Point at, IMenuManager menu) {
        picture()
                .task(from.card())
                .ifPresent(first ->
                        menu.add(Actions.of("Make a Task &Wait for This…", null, () -> pickWaiting(first.ref()))));
    }

    @Override
    public void fillMenu(IMenuManager menu, Point at) {
        super.fillMenu(menu, at);
        if (canvas().selectedCards().size() == 1) {
            offerNext(End.of(canvas().selectedCards().get(0)), at, menu);
        }
    }

    /** For the keyboard, and for a task that is far out of sight. */
    private void pickWaiting(ObjectRef first) {
        ExecutionPlan plan = plan().orElseThrow();
        Set<ObjectRef> legal = plan.tasks().stream()
                .filter(then ->
                        then.waits().stream().noneMatch(wait -> wait.task().equals(first)))
                .map(PlannedTask::ref)
                .collect(Collectors.toCollection(HashSet::new));
        plan.select(List.of(first.toString()), true, false).forEach(legal::remove);
        new ObjectPicker(design(), "Which Task Waits for " + first.name() + "?", member -> legal.contains(member.ref()))
                .pick()
                .ifPresent(then -> add(first, then));
    }

    @Override
    public boolean canDelete(List<String> cards, List<Link> links) {
        return cards.isEmpty() && !links.isEmpty() && edges(links).stream().allMatch(PlanPicture.Edge::isNamed);
    }

    @Override
    public void delete(List<String> cards, List<Link> links) {
        if (canDelete(cards, links)) {
            List<PlanPicture.Edge> edges = edges(links);
            execute(
                    "Remove a Wait",
                    edges.stream().map(PlanPicture.Edge::waiting).distinct().toList(),
                    edges.stream()
                            .<Function<OrderTasks, OrderTasks.Saved>>map(
                                    edge -> order -> order.remove(edge.why().task(), edge.waiting()))
                            .toList());
        } else if (!links.isEmpty() || !cards.isEmpty()) {
            Dialogs.inform(
                    "Delete",
                    "Only a dashed arrow, which stands for 'after', can be deleted here. The other arrows follow"
                            + " from the tables that the tasks use, and the tasks from the plan's subject areas and its list of tasks.",
                    List.of());
        }
    }

    private List<PlanPicture.Edge> edges(List<Link> links) {
        return links.stream().flatMap(link -> picture().edges(link).stream()).toList();
    }

    private Design design() {
        return WorkspaceSession.of(site).state().orElseThrow().design();
    }

    private void execute(String label, List<ObjectRef> changed, List<Function<OrderTasks, OrderTasks.Saved>> changes) {
        List<String> unsaved = Stream.of(site.getPage().getDirtyEditors())
                .map(editor -> editor.getEditorInput().getAdapter(ObjectRef.class))
                .filter(ref -> ref != null && changed.contains(ref))
                .map(ObjectRef::toString)
                .toList();
        List<String> references = changed.stream()
                .filter(ref -> design().member(ref)
                        .filter(member -> member.ownership() == Ownership.REFERENCE)
                        .isPresent())
                .map(ObjectRef::toString)
                .toList();
        if (!unsaved.isEmpty()) {
            Dialogs.inform(label, "This changes a task that has unsaved changes. Save it first.", unsaved);
        } else if (references.isEmpty()
                || Dialogs.confirm(
                        label,
                        "This changes a task that follows its base container's, and so makes a clone.",
                        references,
                        "Make a Clone")) {
            edited.domain().getCommandStack().execute(new WaitCommand(label, WorkspaceSession.of(site), changes));
        }
    }
}
