package org.loadstone.tests.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.repository.RunLock;
import org.loadstone.tests.support.Engine;
import org.loadstone.tests.support.Folders;
import org.loadstone.tests.support.Relay;
import org.loadstone.tests.support.Site;
import org.loadstone.tests.support.Storage;
import org.loadstone.workspace.Workspace;

/** The narrow moments that random faults seldom meet. */
class RecoveryTest {
    private static final String EVENTS = """
            table src.event { capture by at_time column id int key column at_time timestamp }
            table dw.log { column id int }
            task load { copy src.event build image into dw.log append }""";

    private static Site relayed(Relay relay) {
        Site site = new Site(
                Storage.EMBEDDED,
                relay.url(Engine.POSTGRESQL.newDatabase("src")),
                relay.url(Engine.POSTGRESQL.newDatabase("dw")));
        site.deployed(EVENTS).sql("src", "insert into event values (1, '2024-01-01')");
        return site;
    }

    @Test
    void datesFollowARenameWhoseCommitHadNoAnswer() throws IOException {
        try (Relay relay = new Relay()) {
            Site site = relayed(relay);
            site.ok("run", "p");
            site.ok("rename", "table:c/dw.log", "journal");
            relay.loseCommitInto("loadstone_deployed");
            assertThat(site.refused("deploy"))
                    .contains("The connection to location 'dw' was lost", "is not known", "deploy again, or undo")
                    .doesNotContain("Nothing was changed");
            site.sql("src", "insert into event values (2, '2024-01-02')");
            assertThat(site.refused("run", "p")).contains("Deployment job 2", "dw.journal", "Deploy again");
            site.ok("deploy");
            assertThat(Site.byTask(site.json("run", "p"), "mode")).containsEntry("load", "incremental");
            assertThat(site.sql("select id from journal order by 1")).containsExactly("1", "2");
        }
    }

    @Test
    void aTaskWhoseCommitHadNoAnswerKeepsItsCounts() throws IOException {
        try (Relay relay = new Relay()) {
            Site site = behind(relay)
                    .deployed(
                            "table dw.t { column n int constraint odd check \"n % 2 = 1\" index by_n (n) }"
                                    + " task fill { query dw \"select generate_series(1, 5) as n\" into dw.t replace rejects into dw.bad limit 9 }");
            assertThat(Site.byTask(site.json("run", "p"), "rejected")).containsEntry("fill", "2");
            AtomicBoolean cut = relay.loseCommitInto("loadstone_commits");
            assertThat(Site.byTask(site.json("run", "p"), "rejected")).containsEntry("fill", "2");
            assertThat(cut).isTrue();

            // The run cannot ask what became of the commit either, so only the resume finds the marker.
            AtomicBoolean marked = new AtomicBoolean();
            AtomicBoolean down = new AtomicBoolean();
            relay.cutAt(packet -> {
                marked.compareAndSet(false, packet.text().matches("(?s).*insert into \\S*loadstone_commits.*"));
                down.compareAndSet(false, marked.get() && packet.confirmsCommit());
                return down.get();
            });
            site.refused("run", "p");
            relay.cutAt(packet -> false);
            site.ok("run", "p");
            JsonNode task = site.json("runs", "show", 3).get("tasks").get(0);
            assertThat(task.get("message").asText()).contains("already committed");
            assertThat(Stream.of("mode", "rows", "rejected")
                            .map(field -> task.get(field).asText()))
                    .containsExactly("incremental", "5", "2");
        }
    }

    @Test
    void anInterruptedDeploymentIsUndoneWithTheOneThatFinishesItAndNoOther() throws IOException {
        String body =
                "table dw.t { column id int %1$s } table src.t { column id int %1$s } task t { sql dw \"select %2$d\" }";
        try (Relay relay = new Relay()) {
            Site site = behind(relay).deployed(body.formatted("", 1));
            Supplier<List<String>> columns = () -> Stream.of("dw", "src")
                    .map(location -> site.ok("sql", location, "select * from t").strip())
                    .toList();
            Consumer<String> interrupt = design -> {
                relay.loseCommitInto("loadstone_deployed");
                assertThat(site.planned(design).refused("deploy")).contains("is not known");
            };
            interrupt.accept(body.formatted("column a int", 2));
            assertThat(columns.get()).containsExactly("id,a", "id");
            site.ok("deploy");
            site.ok("deploy", "undo");
            assertThat(columns.get()).containsExactly("id", "id");
            site.ok("deploy", "redo");
            assertThat(columns.get()).containsExactly("id,a", "id,a");

            // Another design makes another deployment.
            interrupt.accept(body.formatted("column a int column b int", 2));
            site.deployed(body.formatted("column a int column b int column c int", 2))
                    .ok("deploy", "undo");
            assertThat(columns.get()).containsExactly("id,a,b", "id,a");
            site.planned(body.formatted("column a int column b int", 2)).ok("deploy");

            // So does the one after a job that found nothing left to do.
            String last = body.formatted("column a int column b int", 2) + " table dw.u { column id int }";
            interrupt.accept(last);
            site.ok("deploy");
            site.deployed(last.replace("select 2", "select 3")).ok("deploy", "undo");
            assertThat(site.sql("select count(*) from u")).containsExactly("0");
            for (int left = 4; left > 0; left--) {
                site.ok("deploy", "undo");
            }
            assertThat(site.refused("deploy", "undo")).contains("nothing to undo");
        }
    }

    @Test
    void aDeploymentThatIsTakenBackLeavesNoTables() throws IOException {
        try (Relay relay = new Relay()) {
            Site site = new Site(
                            Storage.EMBEDDED,
                            relay.url(Engine.POSTGRESQL.newDatabase("src")),
                            Engine.DUCKDB.newDatabase("dw"))
                    .planned(EVENTS);
            relay.cutAt(packet -> packet.text().contains("create table"));
            assertThat(site.refused("deploy"))
                    .contains("Nothing was changed", "The connection to location 'src' was lost");
            assertThat(site.sql("select table_name from information_schema.tables"))
                    .containsExactlyInAnyOrder("loadstone_deployed", "loadstone_asides");
        }
    }

    @Test
    void aRunIsCompleteOnlyOnceItsDatesHaveMoved() throws IOException {
        try (Relay relay = new Relay()) {
            Site site = relayed(relay);
            AtomicBoolean cut = new AtomicBoolean();
            relay.cutAt(packet -> packet.text().contains("set synchronised = pending") && !cut.getAndSet(true));
            assertThat(site.refused("run", "p"))
                    .contains("The tasks are done", "The connection to location 'src' was lost", "Run the plan again");
            assertThat(site.ok("run", "p")).contains("Run 1 completed");
            assertThat(Site.byTask(site.json("run", "p"), "mode")).containsEntry("load", "incremental");
            assertThat(site.sql("select id from log")).containsExactly("1");
        }
    }

    @Test
    void theMarkersThatARunLeftGoWithTheNext() throws IOException {
        try (Relay relay = new Relay()) {
            Site site = relayed(relay);
            relay.cutAt(packet -> packet.text().matches("(?s).*delete from \\S*loadstone_commits.*"));
            site.ok("run", "p");
            site.sql("insert into loadstone_commits values ('of another workspace', 'task', 1, 'FULL', 0, 0)");
            assertThat(site.sql("select run from loadstone_commits")).hasSize(2);
            relay.cutAt(packet -> false);
            site.ok("run", "p");
            assertThat(site.sql("select run from loadstone_commits")).containsExactly("of another workspace");
        }
    }

    @Test
    void theScratchFilesOfAKilledProcessGoWithTheNextAndThoseOfALiveOneStay() throws IOException, InterruptedException {
        String export =
                "table files.out { file \"out.csv\" column n double } task export { query dw \"%s\" into files.out replace }";
        Site endless = new Site()
                .deployed(export.formatted("select cast((" + Engine.DUCKDB.endlessQuery() + ") as double) as n"));
        Site quick = new Site().deployed(export.formatted("select 1 as n"));
        Path temporary = Folders.scratch();
        List<String> options = List.of("-Djava.io.tmpdir=" + temporary);
        Path log = quick.folder().resolve("log");
        Process killed = endless.spawn(endless.folder().resolve("log"), options, "run", "p");
        try {
            Site.await(() -> !spools(temporary).isEmpty() || !killed.isAlive());
            assertThat(quick.spawn(log, options, "run", "p").waitFor()).isZero();
            assertThat(spools(temporary).stream().map(Path::getParent).distinct())
                    .hasSize(1);
        } finally {
            killed.destroyForcibly().waitFor();
        }
        Path draft = quick.write(".out.csv.7.tmp", "half a file");
        Files.writeString(spools(temporary).get(0).resolveSibling("9.elsewhere"), draft.toString());
        assertThat(quick.spawn(log, options, "run", "p").waitFor()).isZero();
        assertThat(temporary).isDirectoryNotContaining("glob:**/loadstone-*");
        assertThat(draft).doesNotExist();
    }

    @Test
    void theFailureThatBrokeAConnectionIsTheOneReported() throws IOException {
        try (Relay relay = new Relay()) {
            Site site = behind(relay)
                    .deployed(
                            "table dw.t { column n int index by_n (n) } task fill { query dw \"select 1 as n\" into dw.t replace }");
            relay.cutAt(packet -> packet.text().matches("(?is).*\0create index.*"));
            assertThat(site.refused("run", "p"))
                    .contains("could not be built again", "The connection to location 'dw' was lost")
                    .doesNotContain("has been closed");
        }
    }

    @Test
    void aSchedulerThatCouldNotRunWhatIsDueFails() throws SQLException {
        Site site = new Site()
                .design("container c { table dw.t { column n int } task fill { sql dw \"insert into t values (1)\" } }"
                        + " plan p { tasks c.* schedule \"0 2 * * *\" }");
        site.ok("schedules", "enable", "p");
        Storage.execute(
                site.folder(), "update setting set content = '2024-01-01T00:00:00Z' where name like 'schedule/%'");
        assertThat(site.refused("scheduler", "--once")).contains("It cannot run");
        site.ok("deploy");
        site.ok("scheduler", "--once");
        assertThat(site.sql("select n from t")).containsExactly("1");
    }

    @Test
    void aSchedulerSaysSoWhenItsPlanIsHeld() {
        Site site = new Site()
                .design("container c { task t { sql dw \"select 1\" } } plan p { tasks c.* schedule \"0 2 * * *\" }");
        site.ok("schedules", "enable", "p");
        assertThat(site.call("scheduler", "--once").err()).doesNotContain("already running");
        try (Workspace workspace = Workspace.open(site.folder())) {
            RunLock held = workspace
                    .repository()
                    .runs()
                    .lock(ObjectRef.parse("plan:p"), "dev", null)
                    .orElseThrow();
            try (held) {
                assertThat(site.call("scheduler", "--once").err()).contains("already running elsewhere");
            }
        }
    }

    @Test
    void anInitThatWasCutShortIsRepeated() {
        Site site = new Site(Storage.EMBEDDED);
        assertThat(site.refused("init")).contains("already a workspace");
        Folders.delete(site.folder().resolve(".loadstone"));
        site.write(".loadstone/repository.db", "");
        assertThat(site.refused("list")).contains("repeat 'loadstone init'");
        site.ok("init");
        assertThat(site.design("").ok("list")).contains("dev");
    }

    /** A second name for the old file shows whether that was ever written to. */
    @Test
    void formattingNeverWritesOverTheOnlyCopy() throws IOException {
        Site site = new Site();
        Path file = site.write("a.lode", "location   x");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
        Path old = Files.createLink(site.folder().resolve("old"), file);
        Path link = Files.createSymbolicLink(site.folder().resolve("link.lode"), file);
        site.ok("format", link);
        assertThat(old).hasContent("location   x");
        assertThat(file).hasContent("location x");
        assertThat(link).isSymbolicLink();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-r-----");
        assertThat(site.folder()).isDirectoryNotContaining("glob:**.tmp");
    }

    private static List<Path> spools(Path folder) {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(file -> file.toString().endsWith(".rows")).toList();
        } catch (IOException | UncheckedIOException changing) {
            return List.of();
        }
    }

    /** Only its warehouse is reached through the relay. */
    private static Site behind(Relay relay) {
        return new Site(
                Storage.EMBEDDED, Engine.DUCKDB.newDatabase("src"), relay.url(Engine.POSTGRESQL.newDatabase("dw")));
    }
}
