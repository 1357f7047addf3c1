package org.loadstone.repository;

import org.loadstone.model.design.ObjectRef;

/**
 * What a new revision is to hold.
 *
 * @param text null to delete the document
 * @param reverts the revision that this one takes back, or null
 */
public record Change(ObjectRef ref, String text, String hash, Long reverts) {
    public static Change deletion(ObjectRef ref) {
        return new Change(ref, null, null, null);
    }
}
