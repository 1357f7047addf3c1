package org.loadstone.ui;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.core.commands.ExecutionException;
import org.eclipse.core.runtime.Adapters;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.jface.viewers.IStructuredSelection;
import org.eclipse.ui.IEditorPart;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.handlers.HandlerUtil;
import org.loadstone.model.design.Kind;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.ui.internal.navigator.Branch;

/** A command that needs an open workspace. A refusal that it throws is shown to the user. */
public abstract class SessionHandler extends AbstractHandler {
    /** @param selection the objects that are selected in the active view, or the one in the active editor */
    public record Invocation(
            ExecutionEvent event,
            IWorkbenchPage page,
            WorkspaceSession session,
            SessionState state,
            List<ObjectRef> selection) {

        /** The container that is selected, or that the selection stands in. */
        public Optional<String> selectedContainer() {
            if (page.getSelection() instanceof IStructuredSelection rows
                    && rows.getFirstElement() instanceof Branch branch) {
                return Optional.of(branch.container());
            }
            return selection.stream()
                    .findFirst()
                    .map(ref -> ref.kind() == Kind.CONTAINER ? ref.name() : ref.container());
        }

        /** Runs work that saves to the repository, and calls back once the session shows what it saved. */
        public <T> void change(String name, Function<IProgressMonitor, T> work, Consumer<T> then) {
            Background.run(
                    name,
                    monitor -> {
                        T result = work.apply(monitor);
                        session.reload();
                        return result;
                    },
                    then);
        }
    }

    protected abstract void execute(Invocation call);

    /** Whether the command works on the saved design, so that unsaved editors are saved first. */
    protected boolean needsSavedDesign() {
        return false;
    }

    @Override
    public final Object execute(ExecutionEvent event) throws ExecutionException {
        IWorkbenchPage page = HandlerUtil.getActiveWorkbenchWindowChecked(event).getActivePage();
        WorkspaceSession session = WorkspaceSession.of(page.getWorkbenchWindow());
        if (needsSavedDesign() && !(page.saveAllEditors(false) && page.getDirtyEditors().length == 0)) {
            return null;
        }
        try {
            session.state().ifPresent(state -> execute(new Invocation(event, page, session, state, selection(page))));
        } catch (LoadstoneException refusal) {
            Dialogs.error("Loadstone", refusal.getMessage());
        }
        return null;
    }

    private static List<ObjectRef> selection(IWorkbenchPage page) {
        List<?> selected = List.of();
        if (page.getActivePart() instanceof IEditorPart editor) {
            selected = List.of(editor.getEditorInput());
        } else if (page.getSelection() instanceof IStructuredSelection rows) {
            selected = List.of(rows.toArray());
        }
        return selected.stream()
                .map(element -> Adapters.adapt(element, ObjectRef.class))
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }
}
