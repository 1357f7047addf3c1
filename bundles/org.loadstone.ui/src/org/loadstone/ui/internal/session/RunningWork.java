package org.loadstone.ui.internal.session;

import java.util.List;
import java.util.stream.Stream;
import org.eclipse.core.runtime.jobs.Job;
import org.loadstone.ui.Background;
import org.loadstone.ui.Dialogs;

/** The jobs that leaving a workspace would cut short. */
public final class RunningWork {
    private RunningWork() {}

    /** Cancels the work that the user started, if there is any and they agree. Returns whether it is safe to leave. */
    public static boolean stopWithConsent() {
        List<Job> running = Stream.of(Job.getJobManager().find(Background.FAMILY))
                .filter(job -> !job.isSystem() && !Background.hasDelivered(job))
                .toList();
        boolean agreed = running.isEmpty()
                || Dialogs.confirm(
                        "Work Is Running",
                        "Leaving the workspace stops this work, and rolls back what it has not committed.",
                        running.stream().map(Job::getName).toList(),
                        "Stop and Leave");
        if (agreed) {
            running.forEach(Job::cancel);
        }
        return agreed;
    }

    static void join(Job[] jobs) {
        try {
            for (Job job : jobs) {
                job.join();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
