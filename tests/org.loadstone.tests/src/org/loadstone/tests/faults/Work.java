package org.loadstone.tests.faults;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.loadstone.tests.support.Site;

/** The commands that faults strike, in the order of a warehouse's life. Each starts from what the one before has left. */
enum Work {
    IMPORT,
    FIRST_DEPLOY,
    FULL_RUN,
    INCREMENTAL_RUN,
    BACKFILL,
    SCHEDULER,
    PATCH,
    UPGRADE,
    UNDO;

    String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    void prepare(World world) throws IOException, SQLException {
        switch (this) {
            case IMPORT -> world.site().write("shop.lode", Shop.design());
            case FULL_RUN -> Shop.trade(world, 1);
            case INCREMENTAL_RUN -> Shop.trade(world, 2);
            case SCHEDULER -> {
                world.site().ok("schedules", "enable", "daily");
                World.execute(
                        world.repository(),
                        "update setting set content = '2024-03-08T12:00:00Z' where name like 'schedule/%'");
            }
            case PATCH -> Shop.writePatch(world.site().folder());
            default -> {}
        }
    }

    Object[] command(Site site) {
        return (switch (this) {
                    case IMPORT -> List.of("import", site.folder().resolve("shop.lode"));
                    case FIRST_DEPLOY -> List.of("deploy");
                    case FULL_RUN -> List.of(Shop.night(1));
                    case INCREMENTAL_RUN -> List.of(Shop.night(2));
                    case BACKFILL ->
                        List.of("backfill", "daily", "--from", "2024-03-01", "--to", "2024-03-08", "--parallel", "2");
                    case SCHEDULER -> List.of("scheduler", "--once");
                    case PATCH -> List.of("patch", "apply", site.folder().resolve("release1.xml"));
                    case UPGRADE -> List.of("deploy", "--allow-data-loss");
                    case UNDO -> List.of("deploy", "undo");
                })
                .toArray();
    }

    void doUndisturbed(World world) throws IOException, SQLException {
        prepare(world);
        world.site().ok(command(world.site()));
    }

    /** The manual says to give the command again. Only a run and an undo would then do more, so for those it says to look first. */
    boolean isToBeRepeated(Site site) {
        return switch (this) {
            case FULL_RUN, INCREMENTAL_RUN -> {
                JsonNode last = site.json("runs").path(0);
                yield !last.path("status").asText().equals("completed")
                        || !Instant.parse(last.path("planTime").asText())
                                .equals(Instant.parse(command(site)[3] + ":00Z"));
            }
            case UNDO -> {
                JsonNode last = site.json("deploy", "history").path(0);
                yield !last.path("type").asText().equals("undo")
                        || !last.path("outcome").asText().equals("completed");
            }
            default -> true;
        };
    }

    /** What comes next in ordinary use, which shows damage that only later work would meet. */
    void goOn(World world) throws SQLException {
        switch (this) {
            case IMPORT -> world.site().ok("validate");
            case FIRST_DEPLOY -> Shop.nextDay(world, 1);
            case FULL_RUN -> Shop.nextDay(world, 2);
            case PATCH -> world.site().ok("patch", "revert", "release");
            case UPGRADE -> {
                Shop.nextDay(world, 3);
                world.site().ok("deploy", "undo");
            }
            case UNDO -> {
                world.site().ok("deploy", "redo");
                Shop.nextDay(world, 3);
            }
            default -> Shop.nextDay(world, 3);
        }
    }

    /** Whether it is one transaction, and so may never be found half done. */
    boolean isAtomic() {
        return this == IMPORT || this == PATCH;
    }
}
