package org.loadstone.ui.internal.commands;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.eclipse.jface.viewers.ArrayContentProvider;
import org.eclipse.jface.viewers.IStructuredSelection;
import org.eclipse.jface.viewers.LabelProvider;
import org.eclipse.jface.window.Window;
import org.eclipse.ui.dialogs.ListDialog;
import org.loadstone.model.Container;
import org.loadstone.model.design.Kind;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.ui.Dialogs;
import org.loadstone.ui.Icon;
import org.loadstone.ui.Labels;
import org.loadstone.ui.SessionHandler;
import org.loadstone.ui.editor.Editors;
import org.loadstone.ui.internal.navigator.Branch;

/** Opens an editor on a template. Nothing is saved until the user saves it. */
public final class NewObject extends SessionHandler {
    static final String KIND = "kind";

    @Override
    protected void execute(Invocation call) {
        Optional.ofNullable(call.event().getParameter(KIND))
                .map(Kind::parse)
                .or(() -> choose("New", "What do you want to create?", List.of(Kind.values()), Labels::title, Icon::of))
                .ifPresent(kind -> container(call, kind)
                        .ifPresent(container -> Editors.openNew(
                                call.page(),
                                container,
                                Templates.of(kind, call.state().design(), container))));
    }

    private static Optional<String> container(Invocation call, Kind kind) {
        if (!kind.needsContainer() && kind != Kind.PARAMETER) {
            return Optional.of(ObjectRef.TOP_LEVEL);
        }
        List<String> writable = call.state().design().topLevel().all(Container.class).stream()
                .filter(container -> !container.isPredefined())
                .map(Container::getName)
                .toList();
        Optional<String> selected = selectedContainer(call)
                .flatMap(name -> writable.stream()
                        .filter(other -> Names.same(name, other))
                        .findFirst());
        if (selected.isPresent() || kind == Kind.PARAMETER) {
            return selected.or(() -> Optional.of(ObjectRef.TOP_LEVEL));
        }
        if (writable.isEmpty()) {
            throw new LoadstoneException("A " + kind.label()
                    + " stands in a container, and there is none to change. Create one with File > New > Container.");
        }
        return writable.size() == 1
                ? Optional.of(writable.get(0))
                : choose(
                        "New " + Labels.title(kind),
                        "In which container?",
                        writable,
                        name -> name,
                        name -> Icon.of(Kind.CONTAINER));
    }

    private static Optional<String> selectedContainer(Invocation call) {
        if (call.page().getSelection() instanceof IStructuredSelection rows
                && rows.getFirstElement() instanceof Branch branch) {
            return Optional.of(branch.container());
        }
        return call.selection().stream()
                .findFirst()
                .map(ref -> ref.kind() == Kind.CONTAINER ? ref.name() : ref.container());
    }

    private static <T> Optional<T> choose(
            String title, String question, List<T> choices, Function<T, String> text, Function<T, Icon> icon) {
        ListDialog dialog = new ListDialog(Dialogs.parent());
        dialog.setTitle(title);
        dialog.setMessage(question);
        dialog.setHelpAvailable(false);
        dialog.setContentProvider(ArrayContentProvider.getInstance());
        dialog.setLabelProvider(LabelProvider.createTextImageProvider(
                row -> text.apply(choices.get(choices.indexOf(row))),
                row -> icon.apply(choices.get(choices.indexOf(row))).image()));
        dialog.setInput(choices);
        dialog.setInitialSelections(choices.get(0));
        return dialog.open() == Window.OK
                ? choices.stream().filter(List.of(dialog.getResult())::contains).findFirst()
                : Optional.empty();
    }
}
