package org.loadstone.tests.faults;

/** What can go wrong. */
enum Fault {
    KILL(""),
    /** The command that recovers is killed too. */
    KILL_TWICE(""),
    /** One connection or all, at any packet. */
    DROP("connect"),
    /** Between a commit and its answer. */
    LOST_ANSWER("connect"),
    /** In fast or immediate mode; the server is back at once, or only when the command has ended. */
    RESTART("connect|database system is"),
    DISK_REPOSITORY(Disk.REPOSITORY),
    DISK_DATA(Disk.DATA),
    DISK_TEMPORARY(Disk.TEMPORARY),
    DISK_TABLES(Disk.TABLES),
    DISK_WAL(Disk.WAL),
    /** The same command twice at once, while a third looks at the history. */
    RIVAL("already running|under way");

    private final String cause;
    private final Disk disk;

    Fault(String cause) {
        this.cause = cause;
        this.disk = null;
    }

    /** A server that stops for want of room says why to one of its connections at most. */
    Fault(Disk disk) {
        this.cause = "no space left|disk is full|file too large|check free disk space"
                + (disk == Disk.WAL ? "|connect|database system is" : "");
        this.disk = disk;
    }

    /** The one that it fills. */
    Disk disk() {
        return disk;
    }

    /** Whether the output of a command that failed says why. */
    boolean isNamedIn(String output) {
        return output.matches("(?is).*(" + cause + ").*");
    }

    boolean canStrike(Setup setup, Work work) {
        boolean needsServer = this == DROP || this == LOST_ANSWER || this == RESTART;
        return disk == null ? !needsServer || setup.usesServerFor(work) : disk.isNeededBy(setup, work);
    }
}
