package org.loadstone.deploy;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.NullProgressMonitor;
import org.eclipse.core.runtime.OperationCanceledException;
import org.loadstone.deploy.schema.Shape;
import org.loadstone.deploy.schema.Transition;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.repository.Claims;
import org.loadstone.repository.DeployJob;
import org.loadstone.repository.DeployStep;
import org.loadstone.repository.Deployments;
import org.loadstone.repository.LockLost;
import org.loadstone.repository.Privilege;
import org.loadstone.workspace.DocumentHistory;
import org.loadstone.workspace.access.Access;

/** Carries out a deployment, an undo or a redo, all or nothing, and keeps it in the history. */
final class JobRun {
    private final Environment environment;
    private final DeployJob.Type type;
    private final List<LocationScript> scripts;
    private final List<JobStep> others;
    private final List<String> consents;

    /** @param others the steps that touch no database */
    JobRun(
            Environment environment,
            DeployJob.Type type,
            List<LocationScript> scripts,
            List<JobStep> others,
            List<String> consents) {
        this.environment = environment;
        this.type = type;
        this.scripts = scripts;
        this.others = others;
        this.consents = consents;
    }

    private List<JobStep> steps(List<JobStep> last) {
        return Stream.concat(scripts.stream().flatMap(script -> script.steps().stream()), last.stream())
                .toList();
    }

    /** What it would do, for the user to see. */
    DeployResult preview() {
        new DocumentHistory(environment.workspace()).requireRead(touched());
        return result(true, null, steps(others), blockage());
    }

    private List<ObjectRef> touched() {
        return steps(others).stream()
                .filter(step -> step.change() != null || step.item().isRefused())
                .map(step -> step.item().ref())
                .toList();
    }

    Stream<DeployItem> items() {
        return steps(others).stream().map(JobStep::item);
    }

    private String blockage() {
        return steps(others).stream().anyMatch(JobStep::blocks)
                ? "Nothing " + (type == DeployJob.Type.DEPLOY ? "can be deployed to " : "can be changed in ")
                        + environment.name() + " until that is put right."
                : null;
    }

    private String script() {
        return blockage() != null
                ? ""
                : scripts.stream().map(LocationScript::text).collect(Collectors.joining());
    }

    private DeployResult result(boolean dryRun, DeployJob job, List<JobStep> steps, String failure) {
        return new DeployResult(
                environment.name(),
                type,
                dryRun,
                job == null ? null : job.id(),
                steps.stream().map(JobStep::item).toList(),
                script(),
                consents,
                failure);
    }

    /** @param check gives the other steps as they turn out, once the databases have been changed */
    DeployResult run(Optional<DeployJob> reverses, UnaryOperator<List<JobStep>> check, IProgressMonitor monitor) {
        Access access = environment.workspace().access();
        touched().forEach(ref -> access.require(Privilege.COMPILE, ref, "deploy"));
        Claims.Claim claim = environment.claim(LocationScript.transitions(steps(List.of())).stream()
                .map(Transition::before)
                .filter(Objects::nonNull)
                .map(Shape::name)
                .toList());
        try (claim) {
            return execute(reverses, check, monitor);
        }
    }

    private DeployResult execute(
            Optional<DeployJob> reverses, UnaryOperator<List<JobStep>> check, IProgressMonitor monitor) {
        Deployments history = environment.workspace().repository().deployments();
        if (facts(steps(others), any -> DeployJob.Outcome.RUNNING).isEmpty()
                && reverses.isEmpty()
                && !followsInterruption(history)) {
            return result(false, null, steps(others), null);
        }
        DeployJob job = history.start(
                environment.name(),
                type,
                reverses,
                script(),
                facts(steps(List.of()), any -> DeployJob.Outcome.RUNNING));
        if (blockage() != null) {
            history.end(
                    job,
                    DeployJob.Outcome.REFUSED,
                    blockage(),
                    facts(steps(others), any -> DeployJob.Outcome.ROLLED_BACK));
            return result(false, job, steps(others), blockage());
        }
        environment.remember(scripts.stream()
                .filter(script -> !script.text().isEmpty())
                .map(LocationScript::location)
                .toList());
        List<Transition> transitions = LocationScript.transitions(steps(List.of()));
        JobDates dates = new JobDates(environment);
        dates.announce(job, transitions);
        List<LocationScript> committed = new ArrayList<>();
        try {
            for (LocationScript script : scripts) {
                history.confirm(environment.name(), monitor::isCanceled);
                script.execute();
                committed.add(script);
                monitor.worked(1);
            }
        } catch (LockLost lost) {
            // Another deployment may be at work by now, so nothing is put back.
            throw lost;
        } catch (LoadstoneException | OperationCanceledException e) {
            return fail(job, committed, e);
        }
        history.confirm(environment.name(), () -> false);
        dates.settle(transitions);
        return finish(job, steps(checked(check)));
    }

    /** Then even a job with nothing left to do is kept, or an unrelated later one would be undone together with that. */
    private boolean followsInterruption(Deployments history) {
        return history.newest(environment.name())
                .filter(last -> last.type() == DeployJob.Type.DEPLOY && last.outcome() == DeployJob.Outcome.INTERRUPTED)
                .isPresent();
    }

    private List<JobStep> checked(UnaryOperator<List<JobStep>> check) {
        try {
            return check.apply(others);
        } catch (OperationCanceledException stopped) {
            return others.stream()
                    .map(step -> step.change() == null
                            ? step
                            : step.refused("The deployment was stopped before this was checked."))
                    .toList();
        }
    }

    private DeployResult finish(DeployJob job, List<JobStep> steps) {
        DeployResult result = result(false, job, steps, null);
        Map<ObjectRef, Optional<Long>> pins = new HashMap<>();
        steps.forEach(step -> step.pin().ifPresent(pin -> pins.put(pin.ref(), Optional.ofNullable(pin.after()))));
        DeployJob.Outcome outcome = result.succeeded()
                ? DeployJob.Outcome.COMPLETED
                : steps.stream().anyMatch(step -> step.change() != null)
                        ? DeployJob.Outcome.INCOMPLETE
                        : DeployJob.Outcome.REFUSED;
        Deployments history = environment.workspace().repository().deployments();
        history.insist(environment.name(), () -> {
            history.setRevisions(environment.name(), pins);
            history.end(job, outcome, result.summary(), facts(steps, any -> DeployJob.Outcome.COMPLETED));
        });
        return result;
    }

    private DeployResult fail(DeployJob job, List<LocationScript> committed, RuntimeException cause) {
        String message = cause instanceof LoadstoneException ? cause.getMessage() : "It was stopped.";
        Optional<String> stuck = cause instanceof LocationScript.Unanswered
                ? Optional.of("Whether that location has taken its changes is not known.")
                : takeBack(committed)
                        .map(why -> "The locations before it could not be put back: " + why)
                        .or(
                                () -> Optional.of(scripts.get(committed.size()))
                                        .filter(failed -> !failed.isAtomic())
                                        .map(
                                                failed -> "Location '" + failed.location()
                                                        + "' keeps the statements that ran before, since its database commits each one."));
        String failure = stuck.map(why ->
                        message + "\n" + why + "\n'deploy status' shows how things stand; deploy again, or undo.")
                .orElseGet(() -> "Nothing was changed in " + environment.name() + ". " + message);
        Function<JobStep, DeployJob.Outcome> outcome =
                step -> cause instanceof LocationScript.Failure at && at.isAt(step.item())
                        ? DeployJob.Outcome.FAILED
                        : stuck.isPresent() ? DeployJob.Outcome.INTERRUPTED : DeployJob.Outcome.ROLLED_BACK;
        try {
            if (stuck.isEmpty()) {
                new JobDates(environment).settle(List.of());
            }
            environment
                    .workspace()
                    .repository()
                    .deployments()
                    .end(
                            job,
                            stuck.isPresent() ? DeployJob.Outcome.INTERRUPTED : DeployJob.Outcome.FAILED,
                            failure,
                            facts(steps(List.of()), outcome));
        } catch (LoadstoneException unrecorded) {
            // A repository on the same server fails with the location, and must not hide why that did.
            throw new LoadstoneException(failure + "\n" + unrecorded.getMessage(), unrecorded);
        }
        return result(false, job, steps(others), failure);
    }

    /** On connections of its own, since a stop has closed the others to all work. */
    private Optional<String> takeBack(List<LocationScript> committed) {
        for (int i = committed.size() - 1; i >= 0; i--) {
            try (Environment again =
                    new Environment(environment.workspace(), environment.configuration(), new NullProgressMonitor())) {
                LocationScript reversal = Reversal.of(
                        again, committed.get(i).location(), committed.get(i).steps());
                for (JobStep step : reversal.steps()) {
                    if (step.item().isRefused()) {
                        return Optional.of(
                                step.item().label() + ": " + step.item().refusal());
                    }
                }
                reversal.execute();
                PurgeAsides.dropEmpty(again, reversal);
            } catch (LoadstoneException e) {
                return Optional.of(e.getMessage());
            }
        }
        return Optional.empty();
    }

    private static List<DeployStep.Facts> facts(List<JobStep> steps, Function<JobStep, DeployJob.Outcome> outcome) {
        return steps.stream()
                .filter(step -> step.change() != null || step.item().isRefused())
                .map(step -> step.facts(outcome.apply(step)))
                .toList();
    }
}
