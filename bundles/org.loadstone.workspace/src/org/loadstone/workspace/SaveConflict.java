package org.loadstone.workspace;

import java.time.temporal.ChronoUnit;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.repository.Revision;

/** Someone else saved an object after it was read, so saving would lose their change. */
public final class SaveConflict extends LoadstoneException {
    private static final long serialVersionUID = 1L;

    private final transient Revision theirs;

    SaveConflict(Revision theirs) {
        super(theirs.ref() + " was " + (theirs.isDeletion() ? "deleted" : "saved") + " by " + theirs.author() + " at "
                + theirs.savedAt().truncatedTo(ChronoUnit.SECONDS)
                + ", after it was opened here. Compare the two before you save again.");
        this.theirs = theirs;
    }

    public Revision theirs() {
        return theirs;
    }
}
