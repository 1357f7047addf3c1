package org.loadstone.tests.faults;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileStore;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Watches how much room a command takes on each disk at its peak, so that a trial can leave it less. */
final class Appetite implements AutoCloseable {
    /** For the limits on file size that stand in for disks. */
    private static final long ASSUMED = 64 << 10;

    private final Map<Disk, Long> peaks = new ConcurrentHashMap<>();
    private final ScheduledExecutorService watch = Executors.newSingleThreadScheduledExecutor();

    Appetite() throws IOException {
        for (Disk disk : Disk.areMounted() ? List.of(Disk.values()) : List.<Disk>of()) {
            FileStore store = disk.store();
            long free = store.getUsableSpace();
            watch.scheduleWithFixedDelay(
                    () -> peaks.merge(disk, free - usable(store), Math::max), 0, 1, TimeUnit.MILLISECONDS);
        }
    }

    private static long usable(FileStore store) {
        try {
            return store.getUsableSpace();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    long bytesOn(Disk disk) {
        return peaks.getOrDefault(disk, ASSUMED);
    }

    @Override
    public void close() {
        watch.shutdown();
    }
}
