package org.loadstone.ui.diagram.plan;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.loadstone.engine.TaskState;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Wording;
import org.loadstone.plan.PlannedTask;
import org.loadstone.repository.Status;
import org.loadstone.ui.Icon;
import org.loadstone.ui.diagram.canvas.Card;
import org.loadstone.ui.run.RunLabels;

/** Cards for a run: coloured by status, with rows and times. */
record RunLook(Map<ObjectRef, TaskState> states) implements PlanPicture.Look {
    private static final String LONG_SUBTITLE = "99,999,999 rows, 999 ms";

    /** A folded phase takes the first of these that any of its tasks has. */
    private static final List<Status> BY_URGENCY =
            List.of(Status.FAILED, Status.RUNNING, Status.STOPPED, Status.WAITING, Status.SKIPPED, Status.COMPLETED);

    @Override
    public Card task(String id, PlannedTask task) {
        TaskState state = states.get(task.ref());
        return card(id, state.status(), task.ref().name(), RunLabels.outcome(state))
                .marked(
                        null,
                        state.message()
                                .flatMap(message -> message.lines().findFirst())
                                .orElse(""));
    }

    @Override
    public Card phase(String id, String title, List<PlannedTask> tasks) {
        List<TaskState> members =
                tasks.stream().map(task -> states.get(task.ref())).toList();
        Status status = members.stream()
                .map(TaskState::status)
                .min(Comparator.comparingInt(BY_URGENCY::indexOf))
                .orElseThrow();
        long done = members.stream()
                .filter(task -> task.status() == Status.COMPLETED)
                .count();
        long rows = members.stream().mapToLong(TaskState::rows).sum();
        return card(id, status, title, done + " of " + members.size() + ", " + Wording.count(rows, "row"));
    }

    private static Card card(String id, Status status, String title, String subtitle) {
        return Card.of(id, Icon.of(status), title, subtitle, RunLabels.colour(status))
                .withRoomFor(LONG_SUBTITLE);
    }
}
