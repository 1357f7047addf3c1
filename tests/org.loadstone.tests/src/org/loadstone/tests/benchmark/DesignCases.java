package org.loadstone.tests.benchmark;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import org.loadstone.tests.support.Storage;

/** What grows with the repository. A case first takes its workspace through the steps that it needs, which are timed too. */
final class DesignCases {
    private static final String FIRST_SLOT = "2024-01-01T00:00:00Z";
    private static final int NIGHTS = 10;

    private final int tasks;
    private final Storage repository;
    private final Figures.Section figures;
    private Bench bench;
    private Timing imported;
    private boolean deployed;
    private boolean ran;

    DesignCases(int tasks, Storage repository, Figures.Section figures) {
        this.repository = repository;
        this.tasks = tasks;
        this.figures = figures;
    }

    private Bench imported() {
        if (imported == null) {
            bench = new Bench(repository);
            imported = figures.add("`import`", bench.importDesign(LargeDesign.text(tasks, 1)));
        }
        return bench;
    }

    private Bench deployed() {
        if (!deployed) {
            figures.add("`deploy`, the first", imported().run("deploy"));
            deployed = true;
        }
        return bench;
    }

    /** Twenty task runs for each task: half of them in a few long runs, and half in many short ones. */
    Bench withHistory() {
        if (!ran) {
            figures.add("`run` of all tasks", deployed().expect(count(tasks), "run", "nightly", "--at", FIRST_SLOT));
            bench.run("run", "hourly", "--at", FIRST_SLOT);
            LongHistory.repeat(bench.folder(), 2, hours() - 1, Duration.ofHours(1));
            LongHistory.repeat(bench.folder(), 1, NIGHTS - 1, Duration.ofDays(1));
            ran = true;
        }
        return bench;
    }

    /** Another workspace, in which every table and task differs. */
    Path unlike() {
        Bench other = new Bench();
        other.importDesign(LargeDesign.text(tasks, 3));
        return other.folder();
    }

    private int hours() {
        return tasks * NIGHTS / LargeDesign.HOURLY_TASKS;
    }

    void read() {
        Timing validated = figures.add("`validate`", imported().run("validate"));
        figures.add("`plan show`", bench.expect("map_" + (tasks / 4 - 1), "plan", "show", "nightly"));
        figures.addAgainst("`lineage` of everything, the first", bench.run("lineage"), "`validate`", validated);
        figures.addAgainst("`lineage` of everything, again", bench.run("lineage"), "`validate`", validated);
    }

    /** What reads or writes the repository most. */
    void share() {
        figures.add("`validate`", imported().run("validate"));
        figures.add("`deploy` of ten tasks", bench.run("deploy", "plan:hourly"));
        figures.add("`run` of ten tasks", bench.run("run", "hourly"));
        publish();
        patch();
    }

    void deployTwice() {
        figures.add("`deploy`, with nothing changed", deployed().run("deploy"));
    }

    void readHistory() {
        String history = ", with 20 task runs a task in the history";
        String end =
                Instant.parse(FIRST_SLOT).plus(Duration.ofHours(hours() - 1)).toString();
        figures.add("`runs`" + history, withHistory().expect("nightly", "runs"));
        figures.add("`runs show` of a run of all tasks", bench.expect("map_0", "runs", "show", "1"));
        figures.add(
                "`slots`, as many as there are tasks",
                bench.expect(" " + (hours() + 1) + "\n", "slots", "hourly", "--from", FIRST_SLOT, "--to", end));
        figures.add("`run` of ten tasks", bench.run("run", "hourly", "--at", end));
    }

    void publish() {
        figures.add("`catalog publish`, the first", imported().run("catalog", "publish"));
        figures.add("`catalog publish`, with nothing changed", bench.run("catalog", "publish"));
    }

    void patch() {
        Bench target = new Bench(repository);
        target.importDesign(LargeDesign.ENVIRONMENT + "container big {}");
        imported();
        carry("new", imported, target);
        carry(
                "changed",
                figures.add("`import`, with every object changed", bench.importDesign(LargeDesign.text(tasks, 2))),
                target);
    }

    private void carry(String name, Timing baseline, Bench target) {
        bench.run("patch", "create", name);
        bench.run("patch", "add", name, "container:big");
        bench.run("patch", "close", name);
        bench.run("patch", "export", name, "-o", ".");
        String file = bench.folder().resolve(name + "1.xml").toString();
        String all = ", with every object " + name;
        figures.addAgainst(
                "`patch diff`" + all, target.expect("map_0", "patch", "diff", file), "the `import`", baseline);
        figures.addAgainst("`patch apply`" + all, target.run("patch", "apply", file), "the `import`", baseline);
    }

    static String count(int number) {
        return String.format(Locale.ROOT, "%,d", number);
    }
}
