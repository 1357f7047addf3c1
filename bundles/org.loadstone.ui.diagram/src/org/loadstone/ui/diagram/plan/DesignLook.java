package org.loadstone.ui.diagram.plan;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.loadstone.model.design.Kind;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Problem;
import org.loadstone.model.design.Wording;
import org.loadstone.plan.PlannedTask;
import org.loadstone.ui.Icon;
import org.loadstone.ui.Palette;
import org.loadstone.ui.diagram.canvas.Card;

/** Cards for a plan that is being designed: coloured by phase, and marked with their problems. */
final class DesignLook implements PlanPicture.Look {
    private final Map<ObjectRef, List<Problem>> problems;

    DesignLook(List<Problem> problems) {
        this.problems = problems.stream().collect(Collectors.groupingBy(Problem::subject));
    }

    @Override
    public Card task(String id, PlannedTask task) {
        String phase = PlanPicture.phaseOf(task);
        String subtitle = phase.equals(PlanPicture.NO_PHASE) ? "" : phase;
        return marked(Card.of(id, Icon.of(task.task()), task.ref().name(), subtitle, accent(phase)), List.of(task));
    }

    @Override
    public Card phase(String id, String title, List<PlannedTask> tasks) {
        Palette accent = accent(PlanPicture.phaseOf(tasks.get(0)));
        return marked(Card.of(id, Icon.of(Kind.PHASE), title, Wording.count(tasks.size(), "task"), accent), tasks);
    }

    private static Palette accent(String phase) {
        return switch (phase) {
            case "extract", "stage" -> Palette.TYPE;
            case "dimension" -> Palette.LINK;
            case "fact" -> Palette.NUMBER;
            case "aggregate" -> Palette.KEYWORD;
            default -> Palette.MUTED;
        };
    }

    private Card marked(Card card, List<PlannedTask> tasks) {
        return tasks.stream()
                .flatMap(task -> problems.getOrDefault(task.ref(), List.of()).stream())
                .min(Comparator.comparing(Problem::severity))
                .map(worst -> card.marked(worst.severity(), worst.message()))
                .orElse(card);
    }
}
