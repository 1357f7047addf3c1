package org.loadstone.ui;

import java.util.function.Consumer;
import java.util.function.Function;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.swt.widgets.Widget;

/** Background work for a control, of which only the newest request counts. Use it on the UI thread. */
public final class Latest {
    private final String name;
    private final Widget owner;
    private Job job;
    private Object request;

    /** @param owner disposing of it cancels the work */
    public Latest(String name, Widget owner) {
        this.name = name;
        this.owner = owner;
        owner.addDisposeListener(event -> cancel());
    }

    public <T> void run(Function<IProgressMonitor, T> work, Consumer<T> then, Consumer<String> failed) {
        cancel();
        Object mine = new Object();
        request = mine;
        job = Background.job(name, work, ifCurrent(mine, then), ifCurrent(mine, failed));
        job.setSystem(true);
        job.schedule();
    }

    private <T> Consumer<T> ifCurrent(Object mine, Consumer<T> consumer) {
        return value -> {
            if (request == mine && !owner.isDisposed()) {
                request = null;
                consumer.accept(value);
            }
        };
    }

    /** Whether a request awaits its answer. */
    public boolean isBusy() {
        return request != null;
    }

    public void cancel() {
        request = null;
        if (job != null) {
            job.cancel();
        }
    }
}
