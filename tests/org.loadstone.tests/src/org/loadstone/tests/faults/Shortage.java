package org.loadstone.tests.faults;

import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.loadstone.tests.support.PostgresServer;

/** A time during which one disk has too little room. Where none is mounted, a limit on the size of files stands in. */
final class Shortage implements AutoCloseable {
    /** The command's output is a file too. */
    private static final int SMALLEST_FILE_LIMIT = 8 << 10;

    private final Disk disk;
    /** It breaks when the server goes down. Null for a disk that is not the server's. */
    private final Connection witness;

    private boolean over;

    Shortage(Disk disk) throws SQLException {
        this.disk = disk;
        witness = Disk.LOCAL.contains(disk)
                ? null
                : DriverManager.getConnection(PostgresServer.shared().url("postgres"));
    }

    void begin(Child child, long room) throws IOException, SQLException, InterruptedException {
        if (Disk.areMounted()) {
            disk.fill(room);
        } else if (witness == null) {
            child.limitFiles(Math.max(room, SMALLEST_FILE_LIMIT));
        } else {
            try (Statement statement = witness.createStatement();
                    ResultSet end = statement.executeQuery(
                            "select file_offset from pg_walfile_name_offset(pg_current_wal_insert_lsn())")) {
                end.next();
                PostgresServer.shared().limitFiles(end.getLong(1) + room);
            }
        }
    }

    boolean hasStoppedServer() throws SQLException {
        return witness != null && !witness.isValid(0);
    }

    /** Makes room, and starts the server if it has stopped. */
    void end() throws IOException, SQLException {
        if (!over) {
            over = true;
            disk.makeRoom();
            if (hasStoppedServer() || (witness != null && !Disk.areMounted())) {
                PostgresServer.shared().revive();
            }
        }
    }

    @Override
    public void close() throws IOException, SQLException {
        try (witness) {
            end();
        }
    }
}
