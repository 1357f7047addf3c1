package org.loadstone.ui.internal.commands;

import java.util.List;
import org.loadstone.model.design.Design;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Wording;
import org.loadstone.ui.Dialogs;
import org.loadstone.ui.SessionHandler;
import org.loadstone.workspace.SaveDesign;

/** Deletes the selected objects, after naming all that goes with them. */
public final class Delete extends SessionHandler {
    @Override
    protected void execute(Invocation call) {
        Design design = call.state().design();
        List<String> doomed = call.selection().stream()
                .flatMap(ref -> SaveDesign.deletedWith(design, ref).stream())
                .distinct()
                .map(ObjectRef::toString)
                .toList();
        String question = "Delete " + Wording.count(doomed.size(), "object")
                + " from the design? The history stays, and no database is touched.";
        if (!doomed.isEmpty() && Dialogs.confirm("Delete", question, doomed, "Delete")) {
            call.change(
                    "Deleting",
                    monitor -> new SaveDesign(call.state().workspace()).delete(call.selection()),
                    deleted -> {});
        }
    }
}
