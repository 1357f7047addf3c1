package org.loadstone.ui.diagram.mapping;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.eclipse.emf.ecore.EObject;
import org.loadstone.engine.data.PreviewMapping;
import org.loadstone.model.DesignObject;
import org.loadstone.model.Load;
import org.loadstone.model.LodeFactory;
import org.loadstone.model.Mapping;
import org.loadstone.model.Operator;
import org.loadstone.model.OperatorGraph;
import org.loadstone.model.SubMapping;
import org.loadstone.model.Task;
import org.loadstone.model.Work;
import org.loadstone.model.design.Design;
import org.loadstone.model.design.Document;
import org.loadstone.model.design.Problem;
import org.loadstone.model.design.Scope;
import org.loadstone.plan.Flows;
import org.loadstone.plan.Parameters;
import org.loadstone.plan.PlanMember;
import org.loadstone.plan.Planner;
import org.loadstone.plan.Validator;
import org.loadstone.sql.mapping.FlowColumn;
import org.loadstone.sql.mapping.MappingFlow;
import org.loadstone.ui.SessionState;
import org.loadstone.ui.diagram.canvas.Card;
import org.loadstone.ui.diagram.canvas.Diagram;
import org.loadstone.ui.diagram.canvas.End;

/** One state of a task or a sub-mapping, worked out in a job: its diagram, its SQL, its columns and its problems. */
final class Analysis {
    private final Map<End, Pin> pins = new HashMap<>();
    private final Map<String, List<FlowColumn>> columns = new HashMap<>();
    private final Map<String, List<Problem>> problems = new HashMap<>();
    private Diagram diagram = Diagram.EMPTY;
    private String sql = "";

    /** Of nothing. */
    Analysis() {}

    /**
     * @param draft a copy of the edited object, which is given up
     * @param ids of its operators' cards, in their order
     */
    Analysis(SessionState state, Document draft, List<String> ids) {
        Design design = state.design().with(List.of(draft), List.of());
        Planner planner = state.workspace().planner(design);
        Scope.Member found = design.require(draft.ref());
        DesignObject object = found.document().object();
        Flows flows = planner.flows(design.scope(draft.ref().container()).orElseThrow());
        if (object instanceof SubMapping graph) {
            draw(
                    graph,
                    flows.flow(
                            graph,
                            new Parameters(design, flows.scope(), LodeFactory.eINSTANCE.createTask(), null, null)),
                    flows,
                    ids);
            sql = "-- A sub-mapping's SQL shows\n-- in the tasks that use it.";
        } else if (object instanceof Task task && (task.getWork() != null || task.getLoad() != null)) {
            PlanMember member = planner.memberOfAnyPlan(draft.ref(), null);
            if (task.getWork() instanceof Mapping graph) {
                draw(graph, member.flow(), flows, ids);
            } else {
                diagram = new WorkCards(member).draw();
            }
            sql = PreviewMapping.script(member);
        }
        for (Problem problem : new Validator(planner).of(found)) {
            String card = problem.place().document().equals(draft.ref())
                    ? cardOf(problem.place().in(object), ids)
                    : "";
            problems.computeIfAbsent(card, key -> new ArrayList<>()).add(problem);
        }
        problems.values().forEach(list -> list.sort(Comparator.comparing(Problem::severity)));
        diagram = new Diagram(diagram.cards().stream().map(this::marked).toList(), diagram.links());
    }

    private void draw(OperatorGraph graph, MappingFlow flow, Flows flows, List<String> ids) {
        diagram = new OperatorCards(graph, flow, flows, ids, pins).draw();
        for (int i = 0; i < ids.size(); i++) {
            columns.put(ids.get(i), flow.columns(graph.getOperators().get(i)));
        }
    }

    /** The id of the card that shows a part of the object, or the empty string. */
    static String cardOf(EObject part, List<String> ids) {
        for (EObject next = part; next != null; next = next.eContainer()) {
            if (next instanceof Operator operator) {
                return ids.get(
                        ((OperatorGraph) operator.eContainer()).getOperators().indexOf(operator));
            }
        }
        return part instanceof Load
                ? WorkCards.LOAD
                : part instanceof Work && !(part instanceof Mapping) ? WorkCards.WORK : "";
    }

    private Card marked(Card card) {
        List<Problem> own = problems(card.id());
        return own.isEmpty()
                ? card
                : card.marked(
                        own.get(0).severity(),
                        own.stream().map(Problem::message).collect(Collectors.joining("\n")));
    }

    Diagram diagram() {
        return diagram;
    }

    /** Empty until a target is ready. */
    String sql() {
        return sql;
    }

    Pin pin(End end) {
        return pins.getOrDefault(end, Pin.NONE);
    }

    List<FlowColumn> columns(String card) {
        return columns.getOrDefault(card, List.of());
    }

    /** The worst first. Those that are on no card are under the empty string. */
    List<Problem> problems(String card) {
        return problems.getOrDefault(card, List.of());
    }
}
