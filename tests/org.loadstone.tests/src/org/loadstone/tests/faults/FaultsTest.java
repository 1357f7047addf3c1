package org.loadstone.tests.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.parallel.Isolated;
import org.loadstone.tests.faults.Campaign.Case;

/** One fault of each kind. It restarts the tests' server and moves the temporary folder, so nothing runs beside it. */
@Isolated
class FaultsTest {
    @Test
    @Timeout(value = 10, unit = TimeUnit.MINUTES)
    void everyKindOfFaultIsRecoveredFrom() throws IOException, SQLException, InterruptedException {
        List<Case> cases = List.of(
                new Case(Setup.DUCKDB, Work.FIRST_DEPLOY, Fault.RIVAL),
                new Case(Setup.DUCKDB, Work.FULL_RUN, Fault.KILL_TWICE),
                new Case(Setup.DUCKDB, Work.FULL_RUN, Fault.DISK_DATA),
                new Case(Setup.POSTGRESQL, Work.FULL_RUN, Fault.KILL),
                new Case(Setup.POSTGRESQL, Work.FULL_RUN, Fault.DROP),
                new Case(Setup.POSTGRESQL, Work.FULL_RUN, Fault.LOST_ANSWER),
                new Case(Setup.POSTGRESQL, Work.FULL_RUN, Fault.RESTART),
                new Case(Setup.POSTGRESQL, Work.FULL_RUN, Fault.DISK_WAL));
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        List<Campaign.Tried> tried = new Campaign(
                        1, Launch.fromTestClassPath(), new PrintStream(log, true, StandardCharsets.UTF_8))
                .run(cases);
        assertThat(tried)
                .as(log.toString(StandardCharsets.UTF_8))
                .flatMap(one -> one.result().findings())
                .isEmpty();
        assertThat(tried)
                .filteredOn(one -> one.result().landed() > 0)
                .map(Campaign.Tried::what)
                .as(log.toString(StandardCharsets.UTF_8))
                .containsAll(cases);
    }

    @Test
    void theComparisonSeesEveryKindOfDamage() throws IOException, SQLException {
        try (World world = new World(Setup.DUCKDB)) {
            for (Work work : List.of(Work.IMPORT, Work.FIRST_DEPLOY, Work.FULL_RUN)) {
                work.doUndisturbed(world);
            }
            Picture whole = Picture.of(world);
            assertThat(Picture.of(world).differencesFrom(whole.lessLeftovers())).isEmpty();
            World.execute(
                    world.connect("dw"),
                    "insert into event_log select * from event_log limit 1",
                    "delete from sale where sale_id = 1001",
                    "update customer_d set customer_sk = 9999 where customer_sk = 5",
                    "alter table rate add column extra int",
                    "drop index totals__by_quantity",
                    "delete from loadstone_files",
                    "create table loadstone_scratch (n int)",
                    "create table loadstone_aside_1 (n int)",
                    "insert into loadstone_commits values ('run', 'task', 1, 'FULL', 0, 0)");
            World.execute(
                    world.repository(),
                    "delete from revision where id = 9",
                    "delete from deployed_revision where ref_key like '%audit'",
                    "update refresh_date set refreshed_at = null where task like '%audit'",
                    "update attempt set status = 'STOPPED' where ordinal = 0",
                    "update run set status = 'RUNNING'");
            Files.writeString(Disk.DATA.folder().resolve("totals.csv"), "");
            Files.createFile(Disk.TEMPORARY.folder().resolve("1.rows"));
            assertThat(Picture.of(world).differencesFrom(whole))
                    .anyMatch(difference -> difference.startsWith("leftovers has too many: 2"))
                    .map(difference -> difference.replaceFirst("(?s) (lacks|has too many).*", ""))
                    .containsExactlyInAnyOrder(
                            "dw.event_log",
                            "dw.sale",
                            "dw.customer_d",
                            "dw columns",
                            "dw.rate",
                            "dw indexes",
                            "dw.loadstone_files",
                            "dw tables",
                            "dw asides that no purge would find",
                            "leftovers",
                            "totals.csv",
                            "repository's revisions",
                            "repository's deployed revisions",
                            "repository's refresh dates",
                            "repository's completed tasks",
                            "repository's unfinished runs");
        }
    }
}
