package org.loadstone.ui.internal.commands;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.loadstone.catalog.OlapLineage;
import org.loadstone.model.design.Design;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Ownership;
import org.loadstone.model.design.Wording;
import org.loadstone.ui.Background;
import org.loadstone.ui.Dialogs;
import org.loadstone.ui.SessionHandler;
import org.loadstone.workspace.SaveDesign;

/** Deletes the selected objects, after naming all that goes with them. */
public final class Delete extends SessionHandler {
    private record Effect(String verb, String question, String remark) {
        static Effect of(Ownership ownership) {
            return switch (ownership) {
                case ORIGINAL -> new Effect("Delete", "Delete %s from the design?", "");
                case REFERENCE ->
                    new Effect("Hide", "Hide %s in this container only?", " is a reference: its original stays");
                case CLONE ->
                    new Effect(
                            "Revert to Reference",
                            "Discard this container's changes to %s?",
                            " is a clone: it will follow its original again");
            };
        }
    }

    @Override
    protected void execute(Invocation call) {
        Design design = call.state().design();
        List<ObjectRef> doomed = call.selection().stream()
                .flatMap(ref -> SaveDesign.deletedWith(design, ref).stream())
                .distinct()
                .toList();
        Background.run(
                "Finding what the deletion affects",
                monitor -> new SaveDesign(call.state().workspace())
                        .impactOfDeleting(
                                design,
                                doomed,
                                OlapLineage.extension(call.state().workspace())),
                impact -> confirm(call, design, doomed, impact));
    }

    private static void confirm(Invocation call, Design design, List<ObjectRef> doomed, List<String> impact) {
        // What goes with a container is gone, whatever it was.
        Function<ObjectRef, Ownership> ownership =
                ref -> call.selection().contains(ref) ? design.require(ref).ownership() : Ownership.ORIGINAL;
        List<Ownership> all = doomed.stream().map(ownership).distinct().toList();
        Effect effect = Effect.of(all.size() == 1 ? all.get(0) : Ownership.ORIGINAL);
        List<String> details = Stream.concat(
                        doomed.stream()
                                .map(ref ->
                                        ref + Effect.of(ownership.apply(ref)).remark()),
                        impact.stream())
                .toList();
        String question = effect.question().formatted(Wording.count(doomed.size(), "object"))
                + " The history stays, and no database is touched.";
        if (!doomed.isEmpty() && Dialogs.confirm(effect.verb(), question, details, effect.verb())) {
            call.change(
                    "Deleting",
                    monitor -> new SaveDesign(call.state().workspace()).delete(call.selection()),
                    deleted -> {});
        }
    }
}
