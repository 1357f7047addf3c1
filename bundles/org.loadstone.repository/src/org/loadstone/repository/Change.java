package org.loadstone.repository;

import org.loadstone.model.design.ObjectRef;

/**
 * What a new revision is to hold.
 *
 * @param text null to delete the document
 * @param reverts the revision that this one takes back, or null
 * @param renamedFrom the document whose history this one carries on, and which the same save deletes; or null
 */
public record Change(ObjectRef ref, String text, String hash, Long reverts, ObjectRef renamedFrom) {
    public Change(ObjectRef ref, String text, String hash, Long reverts) {
        this(ref, text, hash, reverts, null);
    }
}
