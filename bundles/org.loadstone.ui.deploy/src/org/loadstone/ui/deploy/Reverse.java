package org.loadstone.ui.deploy;

import java.util.ArrayList;
import java.util.List;
import org.loadstone.deploy.ReverseEngineer;
import org.loadstone.model.design.Kind;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.Wording;
import org.loadstone.ui.Dialogs;
import org.loadstone.ui.SessionHandler;

/** Makes table objects from a location's database or files. */
public final class Reverse extends SessionHandler {
    @Override
    protected boolean needsSavedDesign() {
        return true;
    }

    @Override
    protected void execute(Invocation call) {
        if (call.state().design().topLevel().names(Kind.LOCATION).isEmpty()) {
            throw new LoadstoneException("The design has no location to read tables from. Add one with File > New.");
        }
        new ReverseDialog(call.state(), call.selection())
                .ask()
                .ifPresent(request -> call.change(
                        "Reading the tables of " + request.location(),
                        monitor -> new ReverseEngineer(call.state().workspace()).run(request, monitor),
                        Reverse::report));
    }

    private static void report(ReverseEngineer.Result result) {
        List<String> details = new ArrayList<>(result.notes());
        result.created().forEach(ref -> details.add("Created " + ref));
        result.updated().forEach(ref -> details.add("Updated " + ref));
        result.deleted().forEach(ref -> details.add("Deleted " + ref + ", which the database no longer has"));
        Dialogs.inform(
                "Tables Read",
                Wording.count(result.created().size(), "table") + " created, "
                        + result.updated().size() + " updated, "
                        + result.deleted().size() + " deleted, " + result.unchanged() + " unchanged.",
                details);
    }
}
