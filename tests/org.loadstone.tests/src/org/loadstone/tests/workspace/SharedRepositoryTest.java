package org.loadstone.tests.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.loadstone.lang.Lode;
import org.loadstone.model.Tag;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Scope;
import org.loadstone.repository.Status;
import org.loadstone.tests.support.Folders;
import org.loadstone.tests.support.OnEachStorage;
import org.loadstone.tests.support.PostgresServer;
import org.loadstone.tests.support.Relay;
import org.loadstone.tests.support.Site;
import org.loadstone.tests.support.Storage;
import org.loadstone.workspace.SaveConflict;
import org.loadstone.workspace.SaveDesign;
import org.loadstone.workspace.Workspace;

class SharedRepositoryTest {
    private static final String GATED = """
            table dw.gate { column a int }
            table dw.t { column a int }
            task first { query dw "select 1 as a" into dw.gate append }
            task second { after first query dw "select 2 as a" into dw.t append }""";
    private static final String COUNTS = "select (select count(*) from gate), (select count(*) from t)";
    private static final String HOLDERS =
            " from pg_stat_activity where application_name like 'Loadstone repository %' and datname = ";

    private static void execute(String url, String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    @Test
    void aSecondFolderJoinsAndSharesAllButItsActiveConfiguration() {
        Site ours = new Site(Storage.SHARED).design("configuration other { connect files \".\" }");
        Site theirs = ours.joined();
        try (Workspace open = Workspace.open(ours.folder())) {
            assertThat(open.design().scope("c")).isEmpty();
            theirs.ok("import", theirs.write("c.lode", "container c { tag x }"));
            assertThat(open.design().scope("c")).isPresent();
        }
        theirs.ok("config", "use", "other");
        assertThat(theirs.ok("config")).contains("* other");
        assertThat(ours.ok("config")).contains("* dev");
        assertThat(ours.json("history", "tag:c/x").findValuesAsText("author")).containsExactly("etl");
        assertThat(ours.folder().resolve(".loadstone/repository.db")).doesNotExist();
    }

    @Test
    void aWrongAddressIsRefusedWithItsRemedyAndLeavesNothingBehind() throws SQLException {
        Site site = new Site(Storage.EMBEDDED).elsewhere();
        String url = Storage.url();
        execute(url, "create schema sales; create table sales.orders (a int)");
        assertThat(site.refused("init", "--repository", url + "&password=hunter2"))
                .contains("--password-env")
                .doesNotContain("hunter2");
        assertThat(site.refused("init", "--repository", url, "--password-env", "hunter2!"))
                .doesNotContain("hunter2");
        assertThat(site.refused("init", "--repository", url, "--password-env", "LOADSTONE_UNSET"))
                .contains("LOADSTONE_UNSET", "not set");
        assertThat(site.refused("init", "--repository", "jdbc:duckdb:x")).contains("jdbc:postgresql://");
        assertThat(site.refused("init", "--repository", url, "--schema", "public"))
                .contains("of its own");
        assertThat(site.refused("init", "--repository", url, "--schema", "sales"))
                .contains("orders", "of its own");
        assertThat(site.refused("init", "--repository", PostgresServer.shared().url("absent")))
                .contains("Create the database");
        assertThat(site.folder()).isEmptyDirectory();

        site.ok(
                "init",
                "--repository",
                url,
                "--schema",
                "dropped",
                "--password-file",
                site.write("secret", "hunter2\n"));
        assertThat(Folders.read(site.folder().resolve(".loadstone/repository.properties")))
                .doesNotContain("hunter2");
        execute(url, "drop schema dropped cascade");
        assertThat(site.refused("list")).contains("There is no repository", "restore --from");
    }

    @OnEachStorage
    void ofRivalSavesOneWinsAndAFollowerMissesNone(Storage storage) {
        Site site = new Site(storage).design("container c { tag n { description \"0\" } }");
        ExecutorService threads = Executors.newCachedThreadPool();
        try (Workspace follower = Workspace.open(site.folder())) {
            CompletableFuture<Void> all = CompletableFuture.allOf(IntStream.range(0, 4)
                    .mapToObj(saver -> CompletableFuture.runAsync(() -> countUp(site, saver), threads))
                    .toArray(CompletableFuture<?>[]::new));
            while (!all.isDone()) {
                follower.design();
                LockSupport.parkNanos(1_000_000);
            }
            all.join();
            assertThat(follower.design().scope("c").orElseThrow().all(Tag.class))
                    .hasSize(1 + 4 * 10);
        } finally {
            threads.shutdown();
        }
        assertThat(site.ok("show", "tag:c/n")).contains("\"40\"");
        assertThat(site.json("history", "tag:c/n")).hasSize(41);
    }

    private static void countUp(Site site, int saver) {
        try (Workspace own = Workspace.open(site.folder())) {
            for (int saved = 0; saved < 10; ) {
                Scope.Member opened = own.design().require(ObjectRef.parse("tag:c/n"));
                int next = Integer.parseInt(opened.document().object().getDescription()) + 1;
                try {
                    new SaveDesign(own).save("c", Lode.read("tag n { description \"" + next + "\" }"), opened);
                    new SaveDesign(own).save("c", Lode.read("tag t" + saver + "_" + saved++), null);
                } catch (SaveConflict overtaken) {
                    // It reads the rival's number and tries again.
                }
            }
        }
    }

    /** A run that waits in its first task, on a repository in a database of its own. */
    private static final class Held implements AutoCloseable {
        final String repository = PostgresServer.shared().newDatabase();
        final String database = repository.replaceAll(".*/|\\?.*", "");
        final String warehouse = PostgresServer.shared().newDatabase();
        final Site site = new Site(List.of("--repository", repository), warehouse, warehouse).deployed(GATED);
        final Site other = site.joined();
        final Connection gate = DriverManager.getConnection(warehouse);

        Held() throws SQLException {
            gate.setAutoCommit(false);
            try (Statement statement = gate.createStatement()) {
                statement.execute("lock table gate in exclusive mode");
            }
        }

        CompletableFuture<Site.Outcome> start(Object... command) throws InterruptedException {
            CompletableFuture<Site.Outcome> run =
                    CompletableFuture.supplyAsync(() -> site.call(command), work -> new Thread(work).start());
            awaitGate();
            return run;
        }

        void awaitGate() throws InterruptedException {
            Site.await(
                    () -> other.sql("select count(*) from pg_locks where not granted and relation = 'gate'::regclass")
                            .equals(List.of("1")));
        }

        void cutOff() throws SQLException {
            execute(Storage.url(), "alter database " + database + " allow_connections false");
            execute(Storage.url(), "select pg_terminate_backend(pid, 5000)" + HOLDERS + "'" + database + "'");
        }

        void letIn() throws SQLException {
            execute(Storage.url(), "alter database " + database + " allow_connections true");
        }

        @Override
        public void close() throws SQLException {
            gate.close();
        }
    }

    @Test
    void aRunHoldsAgainstOtherFoldersUntilItsProcessDies() throws Exception {
        try (Held held = new Held()) {
            Process run = held.site.spawn(held.site.folder().resolve("log"), List.of(), "run", "p");
            try {
                held.awaitGate();
                assertThat(held.other.refused("run", "p")).contains("already running");
                held.other.planned(GATED.replace("table dw.t { column a int", "table dw.t { column a bigint"));
                assertThat(held.other.refused("deploy")).contains("a run is loading");
                assertThat(held.other.refused("repository", "move", "--embedded", "--yes"))
                        .contains("run 1 of plan:p", "under way");
                held.other.planned(GATED);
            } finally {
                run.destroyForcibly().waitFor();
            }
            Site.await(() -> held.other.json("runs").findValuesAsText("status").equals(List.of("stopped")));
            held.gate.rollback();
            held.other.ok("run", "p");
            assertThat(held.other.sql(COUNTS)).containsExactly("1,1");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"run p", "backfill p --from 2024-01-01 --to 2024-01-01"})
    void aLoadWaitsOutAnOutageAndKeepsItsLock(String command) throws Exception {
        try (Held held = new Held()) {
            held.site.design("container c {" + GATED + "} plan p { tasks c.* schedule \"0 2 * * *\" }");
            CompletableFuture<Site.Outcome> run = held.start((Object[]) command.split(" "));
            held.cutOff();
            assertThat(held.other.refused("list")).contains("Cannot use the repository", held.database);
            held.letIn();
            Site.await(() -> held
                    .other
                    .sql(
                            "select count(*) from pg_locks l join pg_database d on d.oid = database where locktype = 'advisory' and pid in (select pid"
                                    + HOLDERS + "'" + held.database + "')")
                    .stream()
                    .anyMatch(count -> Integer.parseInt(count) >= 2));
            assertThat(held.other.refused("run", "p")).contains("already running");

            held.cutOff();
            held.gate.rollback();
            assertThatThrownBy(() -> run.get(1500, TimeUnit.MILLISECONDS)).isInstanceOf(TimeoutException.class);
            held.letIn();
            assertThat(run.join().exit()).as(run.join().err()).isZero();
            assertThat(held.other.sql(COUNTS)).containsExactly("1,1");
            assertThat(Site.byTask(held.other.json("runs", "show", 1), "status"))
                    .isEqualTo(Map.of("first", "completed", "second", "completed"));
        }
    }

    @Test
    void aRunThatWasTakenForDeadStopsAndItsResumeRepeatsNothing() throws Exception {
        try (Held held = new Held();
                Workspace watcher = Workspace.open(held.other.folder())) {
            CompletableFuture<Site.Outcome> run = held.start("run", "p");
            held.cutOff();
            assertThat(watcher.repository().runs().find(1).orElseThrow().status())
                    .isEqualTo(Status.STOPPED);
            held.letIn();
            assertThat(run.join().exit()).isOne();
            assertThat(run.join().err()).contains("took it for dead");
            held.gate.rollback();
            assertThat(held.other.sql(COUNTS)).containsExactly("0,0");
            held.other.ok("run", "p");
            assertThat(held.other.sql(COUNTS)).containsExactly("1,1");
        }
    }

    @Test
    void aBrokenConnectionFailsItsTransactionWholeAndTheNextOperationWorks() {
        String url = PostgresServer.shared().newDatabase();
        Site site = new Site(List.of("--repository", url), url, url).design("container c {}");
        try (Workspace open = Workspace.open(site.folder())) {
            SaveDesign save = new SaveDesign(open);
            cut(url);
            save.save("c", Lode.read("tag kept"), null);
            assertThatThrownBy(() -> open.repository().inTransaction(() -> {
                        save.save("c", Lode.read("tag half"), null);
                        cut(url);
                        return save.save("c", Lode.read("tag other"), null);
                    }))
                    .hasMessageContaining("Lost the connection to the repository");
            save.save("c", Lode.read("tag later"), null);
        }
        assertThat(site.ok("list", "tags").lines()).containsExactly("tag:c/kept", "tag:c/later");
    }

    private static void cut(String url) {
        try {
            execute(
                    url,
                    "select pg_terminate_backend(pid, 5000) from pg_stat_activity where datname = current_database() and pid <> pg_backend_pid()");
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    @Test
    void historyWhoseCommitGotNoAnswerIsWrittenOnce() throws IOException {
        String url = PostgresServer.shared().newDatabase();
        try (Relay relay = new Relay()) {
            AtomicBoolean cut = relay.loseCommitInto("attempt");
            Site site =
                    new Site(List.of("--repository", relay.url(url) + "&sslmode=disable"), url, url).deployed(GATED);
            site.ok("run", "p");
            assertThat(cut).isTrue();
            assertThat(site.sql("select status from loadstone.attempt")).containsExactly("COMPLETED", "COMPLETED");
        }
    }

    @Test
    void aConnectionThatBreaksWhileTheRepositoryOpensIsNamed() throws IOException {
        String url = PostgresServer.shared().newDatabase();
        try (Relay relay = new Relay()) {
            Site site = new Site(List.of("--repository", relay.url(url) + "&sslmode=disable"), url, url);
            relay.cutAt(packet -> packet.text().contains("from setting"));
            assertThat(site.refused("list")).contains("the connection broke");
        }
    }

    @Test
    void aConfigurationWithADatabaseFileRunsFromOneFolder() {
        Site ours = new Site(Storage.SHARED).deployed(GATED);
        Site theirs = ours.joined();
        assertThat(theirs.refused("deploy")).contains(ours.folder().toString(), "config take-over dev");
        assertThat(theirs.refused("run", "p")).contains("a configuration of your own");
        ours.ok("run", "p");
        theirs.ok("config", "take-over", "dev");
        theirs.ok("deploy");
        assertThat(ours.refused("run", "p")).contains(theirs.folder().toString());
    }
}
