package org.loadstone.patch.file;

import java.time.Instant;
import org.loadstone.repository.Revision;

/**
 * A revision as another workspace can know it.
 *
 * @param hash null for a deletion
 */
public record Stamp(String hash, Instant savedAt) {
    public static Stamp of(Revision revision) {
        return new Stamp(revision.hash(), revision.savedAt());
    }

    /** Equal for the same revision of the same workspace, and for no other. */
    public String token() {
        return hash + " " + savedAt.toEpochMilli();
    }
}
