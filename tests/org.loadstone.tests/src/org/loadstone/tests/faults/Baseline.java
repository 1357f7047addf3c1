package org.loadstone.tests.faults;

import java.io.IOException;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicInteger;
import org.loadstone.tests.support.Site;

/**
 * How some work goes when nothing disturbs it.
 *
 * @param later after what {@link Work#goOn comes next}
 * @param opening the effort of a command that only opens the workspace, beyond which the work begins
 */
record Baseline(
        Work work, Picture before, Picture after, Picture later, Effort opening, Effort whole, Appetite appetite) {
    record Effort(long writes, int packets, int commits) {
        static Effort of(World world, Object... command) throws IOException {
            AtomicInteger packets = new AtomicInteger();
            AtomicInteger commits = new AtomicInteger();
            world.relay().cutAt(packet -> {
                packets.incrementAndGet();
                commits.addAndGet(packet.confirmsCommit() ? 1 : 0);
                return false;
            });
            long start = Child.writes(ProcessHandle.current().pid());
            world.site().ok(command);
            // The relay writes each packet in this process too.
            return new Effort(
                    Child.writes(ProcessHandle.current().pid()) - start - packets.get(), packets.get(), commits.get());
        }
    }

    /** Saves the world under the work's name, and leaves it as the work does. */
    static Baseline take(World world, Work work) throws IOException, SQLException {
        Site site = world.site();
        world.save(work.word());
        Picture before = Picture.of(world).lessLeftovers();
        Effort opening = Effort.of(world, "config");
        Appetite appetite = new Appetite();
        Effort whole;
        try (appetite) {
            whole = Effort.of(world, work.command(site));
        }
        Picture after = Picture.of(world).lessLeftovers();
        world.save(work.word() + "_done");
        work.goOn(world);
        Picture later = Picture.of(world).lessLeftovers();
        world.restore(work.word() + "_done");
        return new Baseline(work, before, after, later, opening, whole, appetite);
    }
}
