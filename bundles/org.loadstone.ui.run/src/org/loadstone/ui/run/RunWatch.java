package org.loadstone.ui.run;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.swt.widgets.Widget;
import org.loadstone.engine.RunHistory;
import org.loadstone.engine.RunState;
import org.loadstone.repository.Run;
import org.loadstone.repository.Status;
import org.loadstone.ui.Latest;
import org.loadstone.ui.SessionState;
import org.loadstone.ui.WorkspaceSession;
import org.loadstone.workspace.Workspace;

/** Follows a workspace's runs through its repository, so that those of other processes show like the workbench's own. */
public final class RunWatch {
    private static final int POLL_MILLIS = 400;
    private static final int MOST_RUNS = 30;

    private final Widget owner;
    private final WorkspaceSession session;
    private final Consumer<Optional<Sight>> listener;
    private final Consumer<String> failed;
    private final Latest reading;
    private Workspace workspace;
    private Sight last;
    private long chosen;

    /** @param recent newest first */
    public record Sight(List<Run> recent, RunState shown) {}

    /** @param listener gets nothing while there is no run; it is called until the owner is disposed of */
    public RunWatch(
            Widget owner, WorkspaceSession session, Consumer<Optional<Sight>> listener, Consumer<String> failed) {
        this.owner = owner;
        this.session = session;
        this.listener = listener;
        this.failed = failed;
        reading = new Latest("Looking at runs", owner);
        session.listen(owner, this::followWorkspace);
        tick();
    }

    /** Shows this run, until another one starts. */
    public void choose(long run) {
        chosen = run;
        read();
    }

    private void followWorkspace() {
        Workspace open = session.state().map(SessionState::workspace).orElse(null);
        if (open != workspace || open == null) {
            reading.cancel();
            workspace = open;
            last = null;
            chosen = 0;
            listener.accept(Optional.empty());
        }
    }

    private void tick() {
        if (!owner.isDisposed()) {
            if (!reading.isBusy()) {
                read();
            }
            owner.getDisplay().timerExec(POLL_MILLIS, this::tick);
        }
    }

    private void read() {
        if (workspace == null) {
            return;
        }
        RunHistory history = new RunHistory(workspace);
        Sight before = last;
        long wanted = chosen;
        reading.run(
                monitor -> look(history, before, wanted),
                found -> found.ifPresent(sight -> {
                    last = sight;
                    chosen = sight.shown().run().id();
                    listener.accept(found);
                }),
                message -> {
                    last = null;
                    failed.accept(message);
                });
    }

    /** Empty if there is nothing new to show. */
    private static Optional<Sight> look(RunHistory history, Sight before, long wanted) {
        List<Run> recent = history.recent(MOST_RUNS);
        if (recent.isEmpty()) {
            return Optional.empty();
        }
        List<String> known = before == null
                ? List.of()
                : before.recent().stream().map(RunWatch::mark).toList();
        Set<Long> wereRunning = (before == null ? Stream.<Run>empty() : before.recent().stream())
                .filter(run -> run.status() == Status.RUNNING)
                .map(Run::id)
                .collect(Collectors.toSet());
        List<Run> changed =
                recent.stream().filter(run -> !known.contains(mark(run))).toList();
        long id = changed.stream()
                .map(Run::id)
                .filter(run -> !wereRunning.contains(run))
                .findFirst()
                .orElse(wanted);
        boolean settled = changed.isEmpty()
                && before.shown().run().id() == id
                && before.shown().run().status() != Status.RUNNING;
        return settled ? Optional.empty() : Optional.of(new Sight(recent, history.state(id)));
    }

    private static String mark(Run run) {
        return run.id() + " " + run.status() + " " + run.endedAt();
    }
}
