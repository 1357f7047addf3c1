package org.loadstone.tests.faults;

import java.io.IOException;
import java.io.PrintStream;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.loadstone.tests.support.PostgresServer;

/** Many trials from one seed. {@code releng/faults} starts it. */
public final class Campaign {
    private static final int TRIES_TO_LAND = 4;
    private static final String ROW = "%-16s %7s %7s %10s %10s %5s %7s%n";

    private final long seed;
    private final List<String> launch;
    private final PrintStream out;
    private final List<Tried> tried = new ArrayList<>();

    record Case(Setup setup, Work work, Fault fault) {
        @Override
        public String toString() {
            return (setup + " " + work + " " + fault).toLowerCase(Locale.ROOT);
        }
    }

    record Tried(Case what, Trial.Result result) {}

    Campaign(long seed, List<String> launch, PrintStream out) {
        this.seed = seed;
        this.launch = launch;
        this.out = out;
    }

    /** Takes the command line's file of JVM options, a seed, a count, and a pattern that the cases must contain. */
    public static void main(String[] arguments) throws IOException, SQLException, InterruptedException {
        long seed = Long.parseLong(arguments[1]);
        List<Case> all = new ArrayList<>();
        for (Setup setup : Setup.values()) {
            for (Work work : Work.values()) {
                Arrays.stream(Fault.values())
                        .filter(fault -> fault.canStrike(setup, work))
                        .map(fault -> new Case(setup, work, fault))
                        .filter(one -> one.toString().matches(".*(" + arguments[3] + ").*"))
                        .forEach(all::add);
            }
        }
        if (all.isEmpty()) {
            System.err.println("No case matches '" + arguments[3] + "'. A case reads like: duckdb full_run kill");
            System.exit(2);
        }
        if (Disk.areMounted()) {
            PostgresServer.startOn(Disk.WAL.folder(), World.TABLESPACE, Disk.TABLES.folder());
        }
        Collections.shuffle(all, new Random(seed));
        Campaign campaign = new Campaign(seed, List.of("@" + arguments[0]), System.out);
        List<Tried> results = campaign.run(IntStream.range(0, Integer.parseInt(arguments[2]))
                .mapToObj(i -> all.get(i % all.size()))
                .toList());
        campaign.printTable("Fault", Case::fault);
        campaign.printTable("Work", Case::work);
        campaign.printTable("Setup", Case::setup);
        System.exit(results.stream().allMatch(one -> one.result().findings().isEmpty()) ? 0 : 1);
    }

    /** A fault that misses the work is tried again at another moment. */
    List<Tried> run(List<Case> cases) throws IOException, SQLException, InterruptedException {
        Map<Setup, List<Case>> bySetup = cases.stream()
                .collect(Collectors.groupingBy(Case::setup, () -> new EnumMap<>(Setup.class), Collectors.toList()));
        SplittableRandom random = new SplittableRandom(seed);
        for (Map.Entry<Setup, List<Case>> ofSetup : bySetup.entrySet()) {
            Work last = ofSetup.getValue().stream()
                    .map(Case::work)
                    .max(Comparator.naturalOrder())
                    .orElseThrow();
            try (World world = new World(ofSetup.getKey())) {
                for (Work work : List.of(Work.values()).subList(0, last.ordinal() + 1)) {
                    run(
                            world,
                            work,
                            ofSetup.getValue().stream()
                                    .filter(one -> one.work() == work)
                                    .toList(),
                            random);
                }
            }
        }
        return tried;
    }

    private void run(World world, Work work, List<Case> cases, SplittableRandom random)
            throws IOException, SQLException, InterruptedException {
        if (cases.isEmpty()) {
            work.doUndisturbed(world);
            return;
        }
        work.prepare(world);
        Baseline baseline = Baseline.take(world, work);
        for (Case one : cases) {
            SplittableRandom own = random.split();
            int landed = 0;
            for (int i = 0; i < TRIES_TO_LAND && landed == 0; i++) {
                Trial.Result result = new Trial(world, baseline, one.fault(), own, launch).run(i);
                report(new Tried(one, result));
                landed = result.landed();
            }
        }
        world.restore(work.word() + "_done");
    }

    private void report(Tried one) {
        tried.add(one);
        Trial.Result result = one.result();
        out.println(tried.size() + " " + one.what() + ": " + (result.landed() == 0 ? "missed" : "landed")
                + (result.findings().isEmpty() ? "" : ", FAILED"));
        result.findings().forEach(finding -> out.print(("! " + finding).indent(4)));
        if (!result.findings().isEmpty() || Boolean.getBoolean("loadstone.faults.verbose")) {
            result.story().forEach(step -> out.print(step.indent(6)));
        }
    }

    private void printTable(String heading, Function<Case, Enum<?>> aspect) {
        out.printf(Locale.ROOT, "%n" + ROW, heading, "Trials", "Landed", "Untouched", "Half done", "Done", "Failed");
        tried.stream()
                .map(one -> aspect.apply(one.what()))
                .distinct()
                .sorted(Comparator.comparingInt(Enum::ordinal))
                .forEach(value -> {
                    List<Trial.Result> results = tried.stream()
                            .filter(one -> aspect.apply(one.what()) == value)
                            .map(Tried::result)
                            .toList();
                    out.printf(
                            Locale.ROOT,
                            ROW,
                            value.name().toLowerCase(Locale.ROOT),
                            results.size(),
                            results.stream().mapToInt(Trial.Result::landed).sum(),
                            count(results, Trial.Left.UNTOUCHED),
                            count(results, Trial.Left.HALF_DONE),
                            count(results, Trial.Left.DONE),
                            results.stream()
                                    .filter(result -> !result.findings().isEmpty())
                                    .count());
                });
    }

    private static long count(List<Trial.Result> results, Trial.Left left) {
        return results.stream()
                .filter(result -> result.landed() > 0 && result.left() == left)
                .count();
    }
}
