package org.loadstone.tests.faults;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.loadstone.tests.support.PostgresServer;
import org.loadstone.tests.support.Relay;
import org.loadstone.tests.support.Site;

/** Strikes one command with one fault, recovers as the manual says, and compares the result with the undisturbed one. */
final class Trial {

    private static final int WAITS_FOR_LOCK = 40;

    private final World world;
    private final Site site;
    private final Baseline baseline;
    private final Work work;
    private final Fault fault;
    private final SplittableRandom random;
    private final List<String> launch;
    private final List<String> findings = new ArrayList<>();
    private final List<Site.Outcome> outcomes = new ArrayList<>();
    private final List<String> story = new ArrayList<>();
    private int landed;

    /**
     * @param landed how many faults struck inside the work
     * @param left how far the work had come
     * @param story what was done and printed
     */
    record Result(int landed, Left left, List<String> findings, List<String> story) {}

    enum Left {
        UNTOUCHED,
        HALF_DONE,
        DONE
    }

    Trial(World world, Baseline baseline, Fault fault, SplittableRandom random, List<String> launch) {
        this.world = world;
        this.site = world.site();
        this.baseline = baseline;
        this.work = baseline.work();
        this.fault = fault;
        this.random = random;
        this.launch = launch;
    }

    /** @param misses how often this case has missed so far */
    Result run(int misses) throws IOException, SQLException, InterruptedException {
        world.restore(work.word());
        Left left = Left.UNTOUCHED;
        try {
            strike(misses);
            left = judgeWhatIsLeft();
            if (outcomes.stream().noneMatch(outcome -> outcome.exit() == 0)) {
                recover();
            }
            compare();
        } catch (AssertionError | SQLException failure) {
            findings.add(failure.getMessage());
        }
        if (!findings.isEmpty()) {
            World.empty(Disk.TEMPORARY.folder());
        }
        return new Result(landed, left, findings, story);
    }

    private void strike(int misses) throws IOException, SQLException, InterruptedException {
        switch (fault) {
            case KILL -> kill(moment());
            case KILL_TWICE -> {
                long first = moment();
                if (kill(first) && work.isToBeRepeated(site)) {
                    kill(random.nextLong(
                                    baseline.opening().writes(),
                                    baseline.opening().writes()
                                            + baseline.whole().writes()
                                            - first)
                            + 1);
                }
            }
            case DROP -> cut(packet -> true, baseline.whole().packets(), this::dropOneOrAll);
            case LOST_ANSWER ->
                cut(Relay.Packet::confirmsCommit, baseline.whole().commits(), this::dropOneOrAll);
            case RESTART -> restart();

            case RIVAL -> race();
            default -> fillDisk(misses);
        }
    }

    private Child start() {
        return new Child(site, launch, work.command(site));
    }

    private long moment() {
        return random.nextLong(baseline.opening().writes(), baseline.whole().writes());
    }

    private boolean kill(long moment) throws InterruptedException {
        Child child = start();
        story.add("SIGKILL after write " + moment + " of " + baseline.whole().writes());
        child.reaches(moment);
        // Some kills are to fall between the writes.
        LockSupport.parkNanos(random.nextInt(3) == 0 ? TimeUnit.MICROSECONDS.toNanos(random.nextInt(5000)) : 0);
        boolean inside = child.kill();
        landed += inside ? 1 : 0;
        heard(child.await());
        return inside;
    }

    private boolean dropOneOrAll() {
        if (random.nextBoolean()) {
            story.add("All connections are cut");
            world.relay().cutAll();
        }
        return true;
    }

    /** @param blow says whether the packet's connection is cut */
    private void cut(Predicate<Relay.Packet> counted, int total, BooleanSupplier blow) throws InterruptedException {
        AtomicInteger left = new AtomicInteger(random.nextInt(total) + 1);
        story.add("At " + left + " of " + total);
        world.relay().cutAt(packet -> counted.test(packet) && left.decrementAndGet() == 0 && blow.getAsBoolean());
        try {
            heard(start().await());
        } finally {
            world.relay().cutAt(packet -> false);
        }
        landed += left.get() <= 0 ? 1 : 0;
    }

    private void restart() throws InterruptedException {
        String mode = random.nextBoolean() ? "fast" : "immediate";
        boolean backAtOnce = random.nextBoolean();
        // A command waits minutes for a shared repository.
        boolean staysDown = !backAtOnce && world.setup() != Setup.SHARED;
        story.add("The server stops in " + mode + " mode" + (staysDown ? ", and stays down" : ""));
        PostgresServer server = PostgresServer.shared();
        try {
            cut(packet -> true, baseline.whole().packets(), () -> {
                server.stop(mode);
                if (!staysDown) {
                    server.start();
                }
                return false;
            });
        } finally {
            server.start();
        }
    }

    /** The disk has less room than the work takes, and far less after a miss; or it loses all its room in mid-work. */
    private void fillDisk(int misses) throws IOException, SQLException, InterruptedException {
        boolean midway = Disk.areMounted() && misses == 0 && random.nextInt(4) == 0;
        long moment = midway ? moment() : 0;
        long need = baseline.appetite().bytesOn(fault.disk());
        // Most of a DuckDB file's growth is its checkpoint, which a command can do without.
        int spare = fault.disk() == Disk.DATA && world.setup() == Setup.DUCKDB ? random.nextInt(3, 9) : 0;
        long room = midway ? 0 : random.nextLong(need + 1) >> (3 * misses + spare);
        story.add("There are " + room + " bytes of room, for " + need + ", after write " + moment);
        if (fault.disk() == Disk.TABLES && random.nextInt(5) > 0) {
            // The first session of a database writes a cache, and without room for that no command gets far.
            world.connect("dw").close();
        }
        try (Shortage shortage = new Shortage(fault.disk())) {
            Child child = start();
            child.reaches(moment);
            shortage.begin(child, room);
            boolean stopped = false;
            while (!stopped && child.lingers()) {
                stopped = shortage.hasStoppedServer();
            }
            // A command waits minutes for a shared repository.
            if (stopped && world.setup() == Setup.SHARED) {
                Thread.sleep(random.nextInt(2000));
                shortage.end();
            }
            landed += heard(child.await()).exit() != 0 || stopped ? 1 : 0;
        }
    }

    private void race() throws InterruptedException {
        long moment = moment();
        Child first = start();
        Child second = start();
        boolean together = first.reaches(1) && second.reaches(1) && first.isAlive();
        first.reaches(moment);
        site.ok("runs");
        site.ok("deploy", "history");
        heard(first.await());
        heard(second.await());
        landed += together || outcomes.stream().anyMatch(outcome -> outcome.exit() != 0) ? 1 : 0;
    }

    private Site.Outcome heard(Site.Outcome outcome) {
        String printed = outcome.out() + outcome.err();
        outcomes.add(outcome);
        story.add("Exit code " + outcome.exit() + ":\n" + printed.indent(2).stripTrailing());
        if (printed.matches("(?s).*(Loadstone itself failed|Exception|\tat ).*")) {
            findings.add("The message is not one for users.");
        } else if (outcome.exit() != 0 && !fault.isNamedIn(printed)) {
            findings.add("The message does not name the cause.");
        }
        return outcome;
    }

    private Left judgeWhatIsLeft() throws IOException, SQLException {
        Picture left = Picture.of(world).lessLeftovers();
        boolean halfDone = !left.equals(baseline.before()) && !left.equals(baseline.after());
        if (halfDone && work.isAtomic()) {
            findings.add("It is half done: " + left.differencesFrom(baseline.before()));
        }
        if (outcomes.stream().allMatch(outcome -> outcome.err().contains("Nothing was changed"))) {
            left.tables()
                    .differencesFrom(baseline.before().tables())
                    .forEach(difference -> findings.add("It claims to have changed nothing: " + difference));
        }
        return halfDone ? Left.HALF_DONE : left.equals(baseline.before()) ? Left.UNTOUCHED : Left.DONE;
    }

    /** A server takes a moment to let go of a dead process's locks, and up to ten seconds after it has restarted. */
    private void recover() throws InterruptedException {
        for (int waits = 0; work.isToBeRepeated(site); waits++) {
            Site.Outcome outcome = site.call(work.command(site));
            String printed = outcome.out() + outcome.err();
            if (world.setup() != Setup.SHARED || waits == WAITS_FOR_LOCK || !Fault.RIVAL.isNamedIn(printed)) {
                story.add("The recovery:\n" + printed.indent(2).stripTrailing());
                if (outcome.exit() != 0) {
                    throw new AssertionError("The recovery failed.");
                }
                return;
            }
            Thread.sleep(500);
        }
    }

    private void compare() throws IOException, SQLException {
        Picture recovered = Picture.of(world).lessLeftovers();
        if (outcomes.stream().filter(outcome -> outcome.exit() == 0).count() == 2
                && !recovered.equals(baseline.after())) {
            // Rivals that both succeed must have done what they do one after the other.
            world.restore(work.word() + "_done");
            site.ok(work.command(site));
            recovered
                    .differencesFrom(Picture.of(world).lessLeftovers())
                    .forEach(difference -> findings.add("After both, " + difference));
            return;
        }
        recovered
                .differencesFrom(baseline.after())
                .forEach(difference -> findings.add("After the recovery, " + difference));
        if (findings.isEmpty()) {
            work.goOn(world);
            Picture later = Picture.of(world);
            later.differencesFrom(baseline.later()).forEach(difference -> findings.add("Later, " + difference));
        }
    }
}
