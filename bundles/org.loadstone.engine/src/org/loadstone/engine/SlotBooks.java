package org.loadstone.engine;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.plan.Reruns;
import org.loadstone.repository.Committed;
import org.loadstone.repository.Repository;
import org.loadstone.repository.Run;
import org.loadstone.repository.RunParameter;
import org.loadstone.repository.Status;

/** Writes the history of a backfill's runs in batches. The commit markers stay until it has, so a crash loses no success. */
final class SlotBooks {
    private final Repository repository;
    private final CommitMarkers markers;
    private final Map<Run, Journal> live = new LinkedHashMap<>();
    private final Map<Run, List<RunParameter>> parameters = new HashMap<>();

    private boolean inDoubt;

    SlotBooks(Repository repository, CommitMarkers markers) {
        this.repository = repository;
        this.markers = markers;
    }

    synchronized void started(Run run, Journal journal, List<RunParameter> values) {
        run.note(Status.RUNNING);
        live.put(run, journal);
        parameters.put(run, values);
    }

    synchronized void ended(Run run, Status status) {
        run.note(status);
    }

    void write() {
        List<Run> ended;
        synchronized (this) {
            if (live.isEmpty()) {
                return;
            }
            if (inDoubt) {
                // The last batch failed, perhaps only in the answer to its commit.
                parameters
                        .keySet()
                        .removeIf(run -> !repository.runs().parameters(run).isEmpty());
            }
            inDoubt = true;
            repository.runs().inTransaction(() -> {
                live.values().forEach(Journal::write);
                repository.slots().save(live.keySet(), parameters);
            });
            inDoubt = false;
            parameters.clear();
            ended = live.keySet().stream()
                    .filter(run -> run.status() != Status.RUNNING)
                    .toList();
            ended.forEach(live::remove);
        }
        markers.removeAll(
                ended.stream().filter(run -> run.status() == Status.COMPLETED).toList());
    }

    /** Records what the markers tell of the runs that did not complete, as after a crash or a commit whose answer was lost. The caller holds the plan's lock. */
    static void settle(Repository repository, CommitMarkers markers, RunSetup setup) {
        Run.Terms terms = setup.terms();
        List<Run> runs = repository.slots().unsettled(terms.subject(), terms.configuration(), terms.instance());
        Map<String, Map<String, Committed>> marked = runs.isEmpty() ? Map.of() : markers.readAll();
        repository.runs().inTransaction(() -> {
            for (Run run : runs) {
                repository.runs().recordCommitted(run, marked.getOrDefault(run.token(), Map.of()));
                // Another task's marker may lie in a database that has not been looked at.
                if (run.status() == Status.WAITING
                        && repository.runs().attempts(run).isEmpty()
                        && Set.copyOf(terms.tasks()).containsAll(run.tasks())) {
                    repository.slots().release(List.of(run));
                } else if (run.status() == Status.WAITING) {
                    repository.runs().setStatus(run, Status.STOPPED);
                } else if (run.isUnfinished()) {
                    repository.runs().setStatus(run, Status.ABANDONED);
                }
            }
        });
        markers.removeAll(
                runs.stream().filter(run -> marked.containsKey(run.token())).toList());
    }

    /** The tasks that need not run for a run's plan time, since they have. */
    static Set<ObjectRef> filled(Repository repository, CommitMarkers markers, RunSetup setup) {
        settle(repository, markers, setup);
        Run.Terms terms = setup.terms();
        Set<ObjectRef> succeeded = repository
                .slots()
                .between(
                        terms.subject(),
                        terms::tasks,
                        terms.configuration(),
                        terms.instance(),
                        terms.planTime(),
                        terms.planTime())
                .stream()
                .flatMap(entry -> entry.succeeded().stream())
                .collect(Collectors.toSet());
        Set<ObjectRef> due = Reruns.due(setup.plan(), succeeded);
        Reruns.doubling(setup.plan(), due, succeeded).ifPresent(doubling -> {
            throw new LoadstoneException("Part of its slot has been run apart, and " + doubling.sentence()
                    + ". Backfill the slot with --rerun.");
        });
        return terms.tasks().stream().filter(task -> !due.contains(task)).collect(Collectors.toSet());
    }
}
