package org.loadstone.ui.forms.refactor;

import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.ui.IWorkbenchPage;
import org.loadstone.model.Column;
import org.loadstone.model.Table;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Scope;
import org.loadstone.model.design.Tables;
import org.loadstone.ui.Background;
import org.loadstone.ui.SessionHandler;
import org.loadstone.ui.editor.EditedObject;
import org.loadstone.ui.editor.ObjectEditor;
import org.loadstone.ui.forms.Choices;
import org.loadstone.ui.forms.wizards.Wizards;

/** The Rename command, and the way to it from a name that is typed over in a form. */
public final class Renaming extends SessionHandler {
    @Override
    protected boolean needsSavedDesign() {
        return true;
    }

    @Override
    protected void execute(Invocation call) {
        call.selection().stream().findFirst().ifPresent(ref -> new RenameWizard(call.page(), ref, null, null).open());
    }

    /** Returns false for an object that was never saved, to which nothing can refer yet. */
    public static boolean takesName(IWorkbenchPage page, EditedObject edited, String name) {
        Optional<ObjectRef> ref = saved(page, edited);
        ref.ifPresent(found -> open(page, found, null, name));
        return ref.isPresent();
    }

    public static boolean takesColumn(IWorkbenchPage page, EditedObject edited, Column column, String name) {
        Optional<ObjectRef> ref = saved(page, edited)
                .filter(found -> Choices.design()
                        .member(found)
                        .flatMap(member ->
                                Tables.column((Table) member.document().object(), column.getName()))
                        .isPresent());
        ref.ifPresent(found -> open(page, found, column.getName(), name));
        return ref.isPresent();
    }

    private static Optional<ObjectRef> saved(IWorkbenchPage page, EditedObject edited) {
        return Stream.of(page.getEditorReferences())
                .flatMap(reference ->
                        reference.getEditor(false) instanceof ObjectEditor editor && editor.edited() == edited
                                ? editor.input().saved().stream()
                                : Stream.empty())
                .map(Scope.Member::ref)
                .filter(ref -> Names.same(ref.name(), edited.object().getName()))
                .findFirst();
    }

    /** Later, since the name may have been committed by a save or by a click that is still being handled. */
    private static void open(IWorkbenchPage page, ObjectRef ref, String column, String name) {
        Background.onUiThread(() -> {
            if (page.saveAllEditors(false) && page.getDirtyEditors().length == 0) {
                Wizards.guarded(() -> new RenameWizard(page, ref, column, name).open());
            }
        });
    }
}
