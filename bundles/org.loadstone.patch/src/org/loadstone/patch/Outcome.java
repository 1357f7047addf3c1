package org.loadstone.patch;

import java.util.Optional;
import org.loadstone.model.design.Document;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Ownership;
import org.loadstone.patch.compare.ObjectDifference;
import org.loadstone.patch.file.PatchEntry;

/**
 * What becomes of one entry of a patch.
 *
 * @param reason why, where the action does not say it all; may be empty
 * @param counterpart the document of this workspace that it acts on, under its present name, if there is one
 * @param difference what it changes, or would if it were not held up
 */
public record Outcome(
        PatchEntry entry,
        Action action,
        String reason,
        Optional<ObjectRef> counterpart,
        Optional<ObjectDifference> difference) {
    public enum Action {
        ADD,
        CHANGE,
        DELETE,
        NONE,
        CONFLICT,
        FAIL;

        public String word() {
            return Names.fold(name());
        }
    }

    static Outcome of(PatchEntry entry, Action action, String reason) {
        return new Outcome(entry, action, reason, Optional.empty(), Optional.empty());
    }

    Outcome failed(String why) {
        return new Outcome(entry, Action.FAIL, why, counterpart, difference);
    }

    public boolean isHeldUp() {
        return action == Action.CONFLICT || action == Action.FAIL;
    }

    /** The object as it is to be, under the name that it is to have; empty for a deletion or a reference. */
    Optional<Document> result() {
        return difference
                .map(ObjectDifference::right)
                .filter(object -> entry.ownership() != Ownership.REFERENCE)
                .map(object -> Document.unsaved(entry.ref().container(), object));
    }
}
