package org.loadstone.repository;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.loadstone.model.design.LoadstoneException;

/** Held while a run is alive. The operating system lets go of it when the process dies, however it dies. */
public final class RunLock implements AutoCloseable {
    // POSIX drops a process's lock when any of its channels on the file closes, so a held file is never opened again.
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path file;
    private final FileChannel channel;

    private RunLock(Path file, FileChannel channel) {
        this.file = file;
        this.channel = channel;
    }

    static Optional<RunLock> take(Path file) {
        if (!HELD.add(file)) {
            return Optional.empty();
        }
        try {
            Files.createDirectories(file.getParent());
            RunLock lock =
                    new RunLock(file, FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE));
            if (lock.channel.tryLock() != null) {
                return Optional.of(lock);
            }
            lock.close();
            return Optional.empty();
        } catch (IOException e) {
            HELD.remove(file);
            throw LoadstoneException.cannot("lock " + file, e);
        }
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw LoadstoneException.cannot("unlock " + file, e);
        } finally {
            HELD.remove(file);
        }
    }
}
