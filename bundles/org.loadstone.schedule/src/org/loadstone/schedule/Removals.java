package org.loadstone.schedule;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.loadstone.lang.Lode;
import org.loadstone.model.Configuration;
import org.loadstone.model.DesignObject;
import org.loadstone.model.Plan;
import org.loadstone.model.Publication;
import org.loadstone.model.design.Kind;
import org.loadstone.repository.DeployJob;
import org.loadstone.repository.DeployStep;
import org.loadstone.repository.Repository;
import org.loadstone.repository.Revision;

/** Finds when a schedule was taken away, which turns it off for good. */
final class Removals {
    private final Repository repository;
    private final Map<Long, Boolean> unscheduled = new ConcurrentHashMap<>();

    Removals(Repository repository) {
        this.repository = repository;
    }

    /**
     * Whether a plan or a publication has been without its schedule at some time since then.
     *
     * @param history newest first
     */
    boolean anySince(Instant since, List<Revision> history, Configuration configuration) {
        boolean pinned = configuration.isProduction() && history.get(0).ref().kind() == Kind.PLAN;
        // Whatever is listed has a schedule now, so the newest revision need not be parsed.
        for (int i = 1; i < history.size() && history.get(i - 1).savedAt().isAfter(since); i++) {
            Revision revision = history.get(i);
            if (pinned
                    ? wasDeployed(revision, since, history.get(i - 1).savedAt(), configuration)
                            && isUnscheduled(revision)
                    : revision.savedAt().isAfter(since) && isUnscheduled(revision)) {
                return true;
            }
        }
        return false;
    }

    /** A deployment takes the revision that is the newest when it starts. */
    private boolean wasDeployed(Revision revision, Instant since, Instant superseded, Configuration configuration) {
        Set<Long> changing = repository.deployments().steps(configuration.getName(), revision.ref()).stream()
                .filter(step -> step.facts().content() != null)
                .map(DeployStep::jobId)
                .collect(Collectors.toSet());
        List<DeployJob> jobs = repository.deployments().jobs(configuration.getName());
        return jobs.stream()
                .filter(job -> job.type() == DeployJob.Type.DEPLOY && changing.contains(job.id()))
                .filter(job -> job.startedAt().isAfter(since)
                        && job.startedAt().isAfter(revision.savedAt())
                        && job.startedAt().isBefore(superseded))
                .anyMatch(job -> stands(job, jobs));
    }

    private static boolean stands(DeployJob job, List<DeployJob> jobs) {
        return jobs.stream().noneMatch(other -> other.reverses().equals(Optional.of(job.id())) && stands(other, jobs));
    }

    private boolean isUnscheduled(Revision revision) {
        return revision.isDeletion()
                || unscheduled.computeIfAbsent(revision.id(), id -> {
                    DesignObject object = Lode.read(revision.text());
                    return (object instanceof Plan plan ? plan.getSchedule() : ((Publication) object).getSchedule())
                            == null;
                });
    }
}
