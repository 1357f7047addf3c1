package org.loadstone.deploy;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.repository.DeployJob;
import org.loadstone.repository.DeployStep;
import org.loadstone.repository.Deployments;
import org.loadstone.repository.Revision;
import org.loadstone.repository.RunLock;
import org.loadstone.workspace.DocumentHistory;
import org.loadstone.workspace.Workspace;

/** A configuration's deployment jobs, by job or by object. */
public final class DeployHistory {
    private final Workspace workspace;

    /** What one job did with one object. {@code part} and {@code action} are words. */
    public record Event(
            long job,
            DeployJob.Type type,
            Instant time,
            String user,
            String part,
            ObjectRef ref,
            String name,
            String action,
            DeployJob.Outcome outcome,
            String message,
            String script) {}

    public DeployHistory(Workspace workspace) {
        this.workspace = workspace;
    }

    /** Newest first. @param configuration null for the active one */
    public List<DeployJob> jobs(String configuration) {
        String name = name(configuration);
        if (store().jobs(name).stream().anyMatch(job -> job.outcome() == DeployJob.Outcome.RUNNING)
                && workspace.repository().runs().canLock()) {
            // If its process has died, this notes it.
            Environment.tryLock(workspace, name).ifPresent(RunLock::close);
        }
        List<DeployJob> jobs = new ArrayList<>(store().jobs(name));
        Collections.reverse(jobs);
        return jobs;
    }

    public Optional<DeployJob> newest(String configuration) {
        return store().newest(name(configuration));
    }

    public DeployJob job(long id) {
        return store().find(id)
                .orElseThrow(() -> new LoadstoneException(
                        "There is no deployment job " + id + ". 'loadstone deploy history' lists them."));
    }

    public List<Event> of(DeployJob job) {
        Predicate<ObjectRef> readable = new DocumentHistory(workspace).readable();
        return store().steps(job).stream()
                .map(step -> event(job, step))
                .filter(event -> readable.test(event.ref()))
                .toList();
    }

    /** The whole job's, unless it dealt with something that the user may not read. */
    public String script(DeployJob job) {
        return !workspace.access().mayHide()
                        || of(job).size() == store().steps(job).size()
                ? job.script()
                : "-- The script is not shown, since you may not read all of its objects.\n";
    }

    /** Newest first, and back through the object's renames. It may have been deleted. */
    public List<Event> of(String configuration, ObjectRef named) {
        ObjectRef ref = new DocumentHistory(workspace).withContainer(named);
        ObjectRef known = workspace.repository().revisions().head(ref).isPresent()
                ? ref
                : workspace.design().require(ref).document().ref();
        new DocumentHistory(workspace).requireRead(List.of(known));
        Stream<ObjectRef> names = Stream.concat(
                        Stream.of(known),
                        workspace.repository().revisions().history(known).stream()
                                .map(Revision::ref))
                .distinct();
        return events(
                        configuration,
                        names.flatMap(name -> store().steps(name(configuration), name).stream())
                                .toList())
                .stream()
                .sorted(Comparator.comparingLong(event -> -event.job()))
                .toList();
    }

    List<Event> latest(String configuration) {
        return events(configuration, store().latestSteps(configuration));
    }

    private List<Event> events(String configuration, List<DeployStep> steps) {
        Map<Long, DeployJob> jobs = jobs(configuration).stream().collect(Collectors.toMap(DeployJob::id, job -> job));
        return steps.stream().map(step -> event(jobs.get(step.jobId()), step)).toList();
    }

    private static Event event(DeployJob job, DeployStep step) {
        DeployStep.Facts facts = step.facts();
        DeployJob.Outcome outcome = facts.outcome() == DeployJob.Outcome.RUNNING ? job.outcome() : facts.outcome();
        return new Event(
                job.id(),
                job.type(),
                job.startedAt(),
                job.startedBy(),
                facts.part(),
                facts.ref(),
                facts.name(),
                facts.action(),
                outcome,
                facts.message(),
                facts.script());
    }

    private String name(String configuration) {
        return workspace.configuration(workspace.design(), configuration).getName();
    }

    private Deployments store() {
        return workspace.repository().deployments();
    }
}
