package org.loadstone.tests.support;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/** The databases that are only read. H2 stands for those whose driver a user drops in. */
public enum SourceEngine {
    MARIADB,
    SQLITE,
    H2;

    /** A workspace with a new, empty database of this kind as {@code src}. */
    public Site site(Engine warehouse) {
        String target = warehouse.newDatabase("dw");
        return switch (this) {
            case MARIADB -> new Site(MariaDbServer.shared().newDatabase(), target);
            case SQLITE -> {
                Site site = new Site("jdbc:sqlite:src.db", target);
                site.write("src.db", "");
                yield site;
            }
            case H2 -> {
                Site site = new Site("jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1", target);
                dropInH2(site.folder().resolve("drivers"));
                yield site;
            }
        };
    }

    public static Path h2Jar() {
        return Folders.codeOf(org.h2.Driver.class);
    }

    public static void dropInH2(Path folder) {
        try {
            Files.createSymbolicLink(Files.createDirectories(folder).resolve("h2.jar"), h2Jar());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
