package org.loadstone.cli;

import java.io.PrintWriter;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.NullProgressMonitor;
import org.loadstone.model.design.LoadstoneException;

/** Where a command's results, progress and questions go. */
public final class Terminal {
    private static final String CLEAR_LINE = "\r\033[K";
    private static final int STATUS_WIDTH = 79;

    private final PrintWriter out;
    private final PrintWriter err;
    private final boolean live;
    private final IProgressMonitor monitor = new NullProgressMonitor() {
        private volatile boolean cancelled;

        @Override
        public void subTask(String wait) {
            tell(wait);
        }

        @Override
        public boolean isCanceled() {
            return cancelled;
        }

        @Override
        public void setCanceled(boolean value) {
            cancelled = value;
        }
    };
    private String status = "";

    /** @param live whether standard error is a terminal, on which a line can be redrawn */
    public Terminal(PrintWriter out, PrintWriter err, boolean live) {
        this.out = out;
        this.err = err;
        this.live = live;
    }

    public IProgressMonitor monitor() {
        return monitor;
    }

    PrintWriter out() {
        return out;
    }

    PrintWriter err() {
        return err;
    }

    boolean isLive() {
        return live;
    }

    /** A line of a result. */
    void print(String line) {
        out.append(line).append('\n');
    }

    /** A line of progress, or an error. */
    synchronized void tell(String line) {
        out.flush();
        err.append(status.isEmpty() ? "" : CLEAR_LINE)
                .append(line)
                .append('\n')
                .append(status)
                .flush();
    }

    /** Replaces the line under the progress, on a terminal. An empty one removes it. */
    synchronized void status(String line) {
        if (live) {
            status = line.length() > STATUS_WIDTH ? line.substring(0, STATUS_WIDTH - 3) + "..." : line;
            err.append(CLEAR_LINE).append(status).flush();
        }
    }

    /** Returns only if the user agrees. */
    void requireConsent(String consequence, String option) {
        if (!live || System.console() == null) {
            throw new LoadstoneException(consequence + " Add " + option + " to go ahead.");
        }
        String answer = System.console().readLine("%s Go ahead? [y/N] ", consequence);
        if (answer == null || !answer.strip().matches("(?i)y(es)?")) {
            throw new LoadstoneException("Nothing was changed.");
        }
    }

    void json(Object value) {
        print(Json.text(value));
    }
}
