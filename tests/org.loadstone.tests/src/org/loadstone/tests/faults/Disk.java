package org.loadstone.tests.faults;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.loadstone.tests.support.Folders;

/** A place that can run out of room. {@code releng/faults} mounts a small file system for each, if it may. */
enum Disk {
    REPOSITORY,
    /** The DuckDB files, and the file that a task writes. */
    DATA,
    TEMPORARY,
    /** PostgreSQL's tables, indexes and temporary files. */
    TABLES,
    /** PostgreSQL's write-ahead log, without which the server stops. */
    WAL;

    /** Those that the command writes itself. */
    static final List<Disk> LOCAL = List.of(REPOSITORY, DATA, TEMPORARY);

    private static final String MOUNTS = System.getProperty("loadstone.faults.disks");
    private static final long LARGEST = 64 << 20;

    private final Path plain = Folders.scratch();

    static boolean areMounted() {
        return MOUNTS != null;
    }

    Path folder() {
        return areMounted() ? Path.of(MOUNTS, name().toLowerCase(Locale.ROOT)) : plain;
    }

    /** Whether the work cannot do without room on it. */
    boolean isNeededBy(Setup setup, Work work) {
        boolean movesFiles = work == Work.FULL_RUN || work == Work.INCREMENTAL_RUN;
        return switch (this) {
            case REPOSITORY -> setup != Setup.SHARED;
            case DATA -> movesFiles || (setup == Setup.DUCKDB && !work.isAtomic());
            case TEMPORARY -> movesFiles;
            case TABLES -> areMounted() && setup.usesServerFor(work);
            case WAL -> setup.usesServerFor(work);
        };
    }

    FileStore store() throws IOException {
        FileStore store = Files.getFileStore(folder());
        if (!store.type().equals("tmpfs") || store.getTotalSpace() > LARGEST) {
            throw new IllegalStateException(folder() + " is not on a small tmpfs, and so is not filled.");
        }
        return store;
    }

    void fill(long leaving) throws IOException {
        FileStore store = store();
        byte[] block = new byte[1 << 20];
        try (OutputStream out = Files.newOutputStream(ballast())) {
            for (long room = store.getUsableSpace() - leaving; room > 0; room = store.getUsableSpace() - leaving) {
                out.write(block, 0, (int) Math.min(room, block.length));
            }
        } catch (IOException full) {
            // The command has taken the last of the room itself.
        }
    }

    void makeRoom() throws IOException {
        Files.deleteIfExists(ballast());
    }

    private Path ballast() {
        return folder().resolve("ballast");
    }
}
