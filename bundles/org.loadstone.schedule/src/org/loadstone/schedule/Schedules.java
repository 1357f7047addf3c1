package org.loadstone.schedule;

import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.loadstone.engine.RunDesign;
import org.loadstone.model.Configuration;
import org.loadstone.model.Plan;
import org.loadstone.model.PlanInstance;
import org.loadstone.model.Publication;
import org.loadstone.model.design.Design;
import org.loadstone.model.design.Kind;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Tables;
import org.loadstone.plan.Schedule;
import org.loadstone.repository.Revision;
import org.loadstone.repository.Settings;
import org.loadstone.workspace.Workspace;

/** Which plans' schedules are on in a configuration. Each is off until someone turns it on there. */
public final class Schedules {
    private final Workspace workspace;
    private final Settings settings;
    private final Removals removals;

    /**
     * @param since when it was turned on; null if it is off
     * @param next null once the schedule has ended, or if it has errors
     */
    public record Entry(
            ObjectRef plan, String schedule, ZoneId zone, Instant since, Instant next, List<String> instances) {
        /** As {@code schedules enable} takes it. */
        public String label() {
            return plan.kind() == Kind.PLAN ? plan.name() : plan.toString();
        }
    }

    public Schedules(Workspace workspace) {
        this.workspace = workspace;
        this.removals = new Removals(workspace.repository());
        this.settings = workspace.repository().settings();
    }

    /** @param configuration null for the active one */
    public List<Entry> list(String configuration) {
        Configuration chosen = workspace.configuration(workspace.design(), configuration);
        Design design = new RunDesign(workspace, workspace.design(), chosen).design();
        return Tables.active(design.topLevel().all(Plan.class)).stream()
                .filter(plan -> plan.getSchedule() != null)
                .map(plan -> new Entry(
                        design.topLevel().ref(plan),
                        plan.getSchedule(),
                        Schedule.zoneOf(plan),
                        since(design.topLevel().ref(plan), chosen).orElse(null),
                        next(() -> Schedule.of(plan)),
                        Tables.active(plan.getInstances()).stream()
                                .map(PlanInstance::getName)
                                .toList()))
                .toList();
    }

    /** As {@link #list}, and then the publications that have a schedule. Those are not deployed, so they are as saved. */
    public List<Entry> withPublications(String configuration) {
        Design design = workspace.design();
        Configuration chosen = workspace.configuration(design, configuration);
        return Stream.concat(
                        list(configuration).stream(),
                        Tables.active(design.topLevel().all(Publication.class)).stream()
                                .filter(each -> each.getSchedule() != null)
                                .map(each -> new Entry(
                                        design.topLevel().ref(each),
                                        each.getSchedule(),
                                        Schedule.zoneOf(each),
                                        since(design.topLevel().ref(each), chosen)
                                                .orElse(null),
                                        next(() -> Schedule.of(each)),
                                        List.of())))
                .toList();
    }

    /** Those that a run of the plan would have, as {@code container.name}. */
    public List<String> tasks(ObjectRef plan, String configuration) {
        return Timetable.of(workspace, plan, configuration).tasks().tasks().stream()
                .map(task -> task.ref().container() + "." + task.ref().name())
                .toList();
    }

    private static Instant next(Supplier<Optional<Schedule>> schedule) {
        try {
            return schedule.get().orElseThrow().after(Instant.now()).orElse(null);
        } catch (LoadstoneException faulty) {
            return null;
        }
    }

    /** Turning one on that is on already changes nothing. */
    public void enable(ObjectRef plan, String configuration, boolean on) {
        Configuration chosen = workspace.configuration(workspace.design(), configuration);
        String name = chosen.getName();
        if (on
                && workspace.design().require(plan).document().object() instanceof Publication publication
                && Schedule.of(publication).isEmpty()) {
            throw new LoadstoneException(plan + " has no schedule. Add one, as in: schedule \"0 6 * * *\".");
        }
        ObjectRef ref = on && plan.kind() != Kind.PUBLICATION
                ? Timetable.of(workspace, plan, name).ref()
                : workspace.design().require(plan).ref();
        workspace.access().requireCompile(ref, name, "schedule");
        if (on != since(ref, chosen).isPresent()) {
            settings.share(
                    key(workspace.repository().revisions().history(ref), name),
                    on ? Instant.now().toString() : "");
        }
    }

    /** A schedule that was removed and has come again, with its plan or by itself, is a new one. */
    private Optional<Instant> since(ObjectRef plan, Configuration configuration) {
        List<Revision> history = workspace.repository().revisions().history(plan);
        return settings.shared(key(history, configuration.getName()))
                .filter(text -> !text.isEmpty())
                .map(Instant::parse)
                .filter(since -> !removals.anySince(since, history, configuration));
    }

    /** A plan's first revision stands for it, whatever it is called. */
    private static String key(List<Revision> history, String configuration) {
        return "schedule/" + Names.key(configuration) + "/"
                + history.get(history.size() - 1).id();
    }
}
