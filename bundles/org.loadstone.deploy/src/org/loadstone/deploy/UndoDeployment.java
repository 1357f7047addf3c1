package org.loadstone.deploy;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.eclipse.core.runtime.IProgressMonitor;
import org.loadstone.deploy.schema.Stored;
import org.loadstone.model.Configuration;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.repository.DeployJob;
import org.loadstone.repository.DeployStep;
import org.loadstone.repository.RunLock;
import org.loadstone.workspace.Workspace;

/** Takes back a configuration's last deployment, or does again what was taken back. Neither loses anything, so neither needs consent. */
public final class UndoDeployment {
    private static final Set<DeployJob.Outcome> EFFECTIVE =
            EnumSet.of(DeployJob.Outcome.COMPLETED, DeployJob.Outcome.INCOMPLETE);

    private final Workspace workspace;

    /** @param attempts if the job carried on with an interrupted deployment */
    private record Reversible(DeployJob job, Optional<DeployAttempts> attempts) {}

    public UndoDeployment(Workspace workspace) {
        this.workspace = workspace;
    }

    /**
     * The job that an undo or a redo would reverse.
     *
     * @param configuration null for the active one
     */
    public Optional<DeployJob> next(String configuration, DeployJob.Type type) {
        return reversible(configuration, type).map(Reversible::job);
    }

    private Optional<Reversible> reversible(String configuration, DeployJob.Type type) {
        Deque<Reversible> undoable = new ArrayDeque<>();
        Deque<Reversible> redoable = new ArrayDeque<>();
        for (DeployJob job : workspace
                .repository()
                .deployments()
                .jobs(workspace.configuration(workspace.design(), configuration).getName())) {
            boolean effective = EFFECTIVE.contains(job.outcome());
            if (job.type() == DeployJob.Type.DEPLOY && (effective || job.outcome() == DeployJob.Outcome.INTERRUPTED)) {
                Optional<DeployAttempts> together = Optional.ofNullable(undoable.peek())
                        .filter(last -> last.job().outcome() == DeployJob.Outcome.INTERRUPTED)
                        .flatMap(last -> last.attempts()
                                .orElseGet(() -> new DeployAttempts(steps(last.job())))
                                .carriedOnBy(steps(job)));
                together.ifPresent(any -> undoable.pop());
                undoable.push(new Reversible(job, together));
                redoable.clear();
            } else if (effective && job.reverses().isPresent()) {
                (job.type() == DeployJob.Type.UNDO ? undoable : redoable).poll();
                (job.type() == DeployJob.Type.UNDO ? redoable : undoable).push(new Reversible(job, Optional.empty()));
            }
        }
        return Optional.ofNullable((type == DeployJob.Type.UNDO ? undoable : redoable).peek());
    }

    /** Like {@link #next}, but it fails if there is none. */
    public DeployJob require(String configuration, DeployJob.Type type) {
        return next(configuration, type)
                .orElseThrow(() -> new LoadstoneException(
                        "There is nothing to " + type.word() + " in configuration '" + configuration + "'."));
    }

    /** The deployment that a job is, or that it undid or redid. */
    public DeployJob deployment(DeployJob job) {
        return job.reverses()
                .flatMap(workspace.repository().deployments()::find)
                .map(this::deployment)
                .orElse(job);
    }

    /** @param type {@code UNDO} or {@code REDO} */
    public DeployResult run(String configuration, DeployJob.Type type, boolean dryRun, IProgressMonitor monitor) {
        return run(configuration, type, dryRun, any -> true, monitor);
    }

    /** Reverses the job that the user was shown, and fails if another has come since. */
    public DeployResult confirm(String configuration, DeployJob.Type type, DeployJob shown, IProgressMonitor monitor) {
        return run(configuration, type, false, job -> job.id() == shown.id(), monitor);
    }

    private DeployResult run(
            String configuration,
            DeployJob.Type type,
            boolean dryRun,
            Predicate<DeployJob> agreed,
            IProgressMonitor monitor) {
        Configuration chosen = workspace.configuration(workspace.design(), configuration);
        RunLock lock = Environment.lock(workspace, chosen.getName());
        try (lock;
                Environment environment = new Environment(workspace, chosen, monitor)) {
            JobDates.catchUp(workspace, chosen, monitor);
            DeployJob done = require(chosen.getName(), type);
            if (!agreed.test(done)) {
                throw new LoadstoneException("Nothing was changed, because another job has run in configuration '"
                        + chosen.getName() + "' since the script was shown.");
            }
            List<JobStep> steps = reversible(chosen.getName(), type)
                    .flatMap(Reversible::attempts)
                    .map(DeployAttempts::steps)
                    .orElseGet(() -> withEarlierAttempts(done, chosen.getName()));
            Map<String, List<JobStep>> byLocation = steps.stream()
                    .filter(step -> step.pin().isEmpty())
                    .collect(
                            Collectors.groupingBy(step -> step.change().location(), TreeMap::new, Collectors.toList()));
            environment.hold(byLocation.keySet());
            monitor.beginTask("Reversing job " + done.id() + " in " + chosen.getName(), byLocation.size());
            List<LocationScript> scripts = byLocation.entrySet().stream()
                    .map(location -> Reversal.of(environment, location.getKey(), location.getValue()))
                    .toList();
            JobRun job = new JobRun(
                    environment,
                    type,
                    scripts,
                    steps.stream()
                            .flatMap(step -> step.pin().map(pin -> Reversal.of(step, pin)).stream())
                            .toList(),
                    List.of());
            return dryRun ? job.preview() : job.run(Optional.of(done), UnaryOperator.identity(), monitor);
        }
    }

    /** An undo or a redo that followed one that was cut short did only the locations which that one had not. */
    private List<JobStep> withEarlierAttempts(DeployJob done, String configuration) {
        List<JobStep> steps = new ArrayList<>(steps(done));
        for (DeployJob earlier : new DeployHistory(workspace).jobs(configuration)) {
            if (earlier.outcome() == DeployJob.Outcome.INTERRUPTED
                    && done.reverses().isPresent()
                    && earlier.reverses().equals(done.reverses())) {
                Set<String> covered =
                        steps.stream().map(step -> step.change().location()).collect(Collectors.toSet());
                steps(earlier).stream()
                        .filter(step -> !covered.contains(step.change().location()))
                        .forEach(steps::add);
            }
        }
        return steps;
    }

    private List<JobStep> steps(DeployJob job) {
        return workspace.repository().deployments().steps(job).stream()
                .map(DeployStep::facts)
                .filter(step -> step.content() != null)
                .map(UndoDeployment::step)
                .toList();
    }

    private static JobStep step(DeployStep.Facts facts) {
        DeployItem item = DeployItem.of(
                DeployItem.Part.valueOf(facts.part().toUpperCase(Locale.ROOT)),
                facts.ref(),
                facts.name(),
                DeployItem.State.CHANGED,
                DeployItem.Action.valueOf(facts.action().toUpperCase(Locale.ROOT)),
                "");
        return new JobStep(item, Stored.read(facts.content(), JobStep.Change.class), false);
    }
}
