package org.loadstone.tests.faults;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.loadstone.tests.support.Folders;
import org.loadstone.tests.support.Site;

/** A command in a process of its own. Its progress is told by how often it has written, which no load on the machine distorts. */
final class Child {
    private static final int KILLED = 128 + 9;
    private static final long POLL_NANOS = TimeUnit.MICROSECONDS.toNanos(500);
    private static final long PATIENCE_SECONDS = 150;

    private final Path log = Folders.scratch().resolve("log");
    private final long started = System.nanoTime();
    private final Process process;

    Child(Site site, List<String> javaOptions, Object... arguments) {
        List<String> options = new ArrayList<>(javaOptions);
        options.add("-Djava.io.tmpdir=" + Disk.TEMPORARY.folder());
        process = site.spawn(log, options, arguments);
    }

    /** The calls that a process has made to write to files and sockets. */
    static long writes(long pid) throws IOException {
        String counts = Files.readString(Path.of("/proc", Long.toString(pid), "io"));
        int start = counts.indexOf("syscw: ") + "syscw: ".length();
        return Long.parseLong(counts, start, counts.indexOf('\n', start), 10);
    }

    /** False if it ends first. */
    boolean reaches(long writes) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
        try {
            for (long done = writes(process.pid());
                    done < writes && System.nanoTime() < deadline;
                    done = writes(process.pid())) {
                // Looking costs time too, so it is done often only near the goal.
                LockSupport.parkNanos(POLL_NANOS * (done == 0 ? 50 : writes - done > 10 ? 6 : 1));
            }
            return process.isAlive();
        } catch (IOException ended) {
            return false;
        }
    }

    /** Whether the signal came before the command's last word. */
    boolean kill() throws InterruptedException {
        return process.destroyForcibly().waitFor() == KILLED
                && Folders.read(log)
                        .lines()
                        .noneMatch(line -> line.matches(
                                "(Run \\d+ completed|Backfill \\S+ completed|Saved|Deployed|Undone|Patch).*"));
    }

    /** From now on it can write no file beyond that size. */
    void limitFiles(long bytes) throws IOException, InterruptedException {
        new ProcessBuilder("prlimit", "--pid", Long.toString(process.pid()), "--fsize=" + bytes)
                .start()
                .waitFor();
    }

    /** Whether it is still at work after a short while, and not yet overdue. */
    boolean lingers() throws InterruptedException {
        return !process.waitFor(100, TimeUnit.MILLISECONDS)
                && System.nanoTime() - started < TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
    }

    boolean isAlive() {
        return process.isAlive();
    }

    Site.Outcome await() throws InterruptedException {
        if (!process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
            process.destroyForcibly().waitFor();
            throw new AssertionError("The command hangs after printing:\n" + Folders.read(log));
        }
        return new Site.Outcome(process.exitValue(), "", Folders.read(log));
    }
}
