package org.loadstone.ui.patch;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.core.runtime.Adapters;
import org.eclipse.jface.viewers.IStructuredSelection;
import org.loadstone.model.design.Kind;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.patch.compare.Comparisons;
import org.loadstone.ui.Background;
import org.loadstone.ui.Dialogs;
import org.loadstone.ui.ObjectList;
import org.loadstone.ui.SessionHandler;
import org.loadstone.workspace.DocumentHistory;

/** The commands of the Release menu. */
public final class PatchCommands {
    private PatchCommands() {}

    public static final class Create extends SessionHandler {
        @Override
        protected void execute(Invocation call) {
            new NewPatchDialog(Release.of(call)).open();
        }
    }

    public static final class Apply extends SessionHandler {
        @Override
        protected void execute(Invocation call) {
            ApplyWizard.open(Release.of(call));
        }
    }

    public static final class Compare extends SessionHandler {
        @Override
        protected void execute(Invocation call) {
            CompareDialog.open(Release.of(call), null);
        }
    }

    /** Adds the selected objects and folders, or the matches of the navigator's filter. */
    public static final class Add extends SessionHandler {
        @Override
        protected boolean needsSavedDesign() {
            return true;
        }

        @Override
        protected void execute(Invocation call) {
            Stream<ObjectRef> inFolders = call.page().getSelection() instanceof IStructuredSelection rows
                    ? Stream.of(rows.toArray())
                            .filter(row -> Adapters.adapt(row, ObjectRef.class) == null)
                            .flatMap(PatchCommands::listed)
                    : Stream.empty();
            List<ObjectRef> selected = Stream.concat(call.selection().stream(), inFolders)
                    .distinct()
                    .toList();
            if (selected.isEmpty()) {
                throw new LoadstoneException("Select objects in the Repository, or open one, to add them to a patch.");
            }
            AddDialog.open(
                    Release.of(call),
                    null,
                    selected,
                    listed(call.page().getActivePart())
                            .filter(ref -> ref.kind() != Kind.CONFIGURATION)
                            .toList());
        }
    }

    private static Stream<ObjectRef> listed(Object source) {
        return source instanceof ObjectList list ? list.listed().stream() : Stream.empty();
    }

    public static final class CompareWorkspaces extends SessionHandler {
        @Override
        protected void execute(Invocation call) {
            Optional.ofNullable(call.event().getParameter("path"))
                    .map(Path::of)
                    .or(() -> Controls.folder("Compare with Workspace"))
                    .ifPresent(other -> ComparisonInput.open(
                            call.page(),
                            "This workspace and " + other.getFileName(),
                            () -> Comparisons.ofWorkspaces(call.state().workspace(), other)));
        }
    }

    public static final class CompareRevisions extends SessionHandler {
        @Override
        protected void execute(Invocation call) {
            ObjectRef ref = call.selection().stream()
                    .findFirst()
                    .map(found ->
                            call.state().design().require(found).document().ref())
                    .orElseThrow(() ->
                            new LoadstoneException("Select or open the object whose revisions you want to compare."));
            Background.run(
                    "Reading the history",
                    monitor -> new DocumentHistory(call.state().workspace())
                            .of(ref).stream()
                                    .filter(revision -> !revision.isDeletion())
                                    .toList(),
                    revisions -> {
                        if (revisions.size() < 2) {
                            Dialogs.inform("Compare Revisions", ref + " has only one revision.", List.of());
                        } else {
                            new RevisionsDialog(Release.of(call), ref, revisions).open();
                        }
                    });
        }
    }
}
