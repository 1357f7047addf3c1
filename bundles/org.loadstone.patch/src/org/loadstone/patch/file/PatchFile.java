package org.loadstone.patch.file;

import java.time.Instant;
import java.util.List;

/** A closed version of a patch, with the entries of its child patches among its own. */
public record PatchFile(
        String name,
        int version,
        String closedBy,
        Instant closedAt,
        String description,
        List<Included> includes,
        List<PatchEntry> entries) {
    public record Included(String patch, int version, String parent) {}

    /** As in "fix version 2". */
    public String label() {
        return name + " version " + version;
    }

    public String fileName() {
        return name + version + ".xml";
    }
}
