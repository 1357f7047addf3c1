package org.loadstone.ui.run.internal;

import java.time.Duration;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.loadstone.repository.Attempt;

/** Places tries along the time in which a run was at work. The pause before a resume takes no room. */
final class TimeAxis {
    private static final long PAUSE_MILLIS = 1000;

    /** From each moment on, how much idle time lies before it. */
    private final NavigableMap<Long, Long> idleBefore = new TreeMap<>();

    private final long length;

    /** @param attempts in the order of their starts */
    TimeAxis(List<Attempt> attempts) {
        long busyUntil = 0;
        long idle = 0;
        for (Attempt attempt : attempts) {
            long start = attempt.startedAt().toEpochMilli();
            if (start - busyUntil > PAUSE_MILLIS) {
                idle += start - busyUntil;
                idleBefore.put(start, idle);
            }
            busyUntil = Math.max(busyUntil, start + attempt.duration().toMillis());
        }
        length = busyUntil - idle;
    }

    Duration length() {
        return Duration.ofMillis(length);
    }

    /** From 0 to 1. */
    double start(Attempt attempt) {
        long start = attempt.startedAt().toEpochMilli();
        return share(start - idleBefore.floorEntry(start).getValue());
    }

    /** From 0 to 1. */
    double end(Attempt attempt) {
        return Math.min(1, start(attempt) + share(attempt.duration().toMillis()));
    }

    private double share(long millis) {
        return millis / (double) Math.max(1, length);
    }
}
