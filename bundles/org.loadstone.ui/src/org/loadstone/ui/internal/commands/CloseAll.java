package org.loadstone.ui.internal.commands;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.core.commands.ExecutionException;
import org.eclipse.ui.IEditorReference;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.handlers.HandlerUtil;
import org.loadstone.ui.Background;

/** Closes one editor in each turn of the event loop. The platform's command holds the window until all have gone. */
public final class CloseAll extends AbstractHandler {
    @Override
    public Object execute(ExecutionEvent event) throws ExecutionException {
        IWorkbenchPage page = HandlerUtil.getActiveWorkbenchWindowChecked(event).getActivePage();
        IEditorReference[] unsaved = Stream.of(page.getEditorReferences())
                .filter(IEditorReference::isDirty)
                .toArray(IEditorReference[]::new);
        // Those that may ask come first and together, so that Cancel leaves all open.
        if (page.closeEditors(unsaved, true)) {
            // The one in front comes last, so that no other is brought forward.
            closeInTurn(
                    page,
                    Stream.of(page.getEditorReferences())
                            .sorted(Comparator.comparing(editor -> editor.getEditor(false) == page.getActiveEditor()))
                            .collect(Collectors.toCollection(ArrayDeque::new)));
        }
        return null;
    }

    private static void closeInTurn(IWorkbenchPage page, Queue<IEditorReference> editors) {
        editors.retainAll(List.of(page.getEditorReferences()));
        if (!editors.isEmpty() && page.closeEditors(new IEditorReference[] {editors.remove()}, true)) {
            Background.onUiThread(() -> closeInTurn(page, editors));
        }
    }
}
