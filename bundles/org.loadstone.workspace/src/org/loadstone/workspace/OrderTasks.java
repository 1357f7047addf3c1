package org.loadstone.workspace;

import java.util.List;
import java.util.function.Consumer;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.loadstone.lang.Lode;
import org.loadstone.model.Task;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Ownership;
import org.loadstone.model.design.Scope;
import org.loadstone.plan.Wait;

/** Makes one task wait for another, or no longer, by saving the waiting task with or without an {@code after}. */
public final class OrderTasks {
    private final Workspace workspace;

    /**
     * @param before the waiting task as it was
     * @param after the waiting task as it was saved
     */
    public record Saved(Scope.Member before, Scope.Member after) {}

    public OrderTasks(Workspace workspace) {
        this.workspace = workspace;
    }

    public Saved add(ObjectRef first, ObjectRef then) {
        String name =
                Names.same(first.container(), then.container()) ? first.name() : first.container() + "." + first.name();
        return change(then, task -> {
            if (task.getAfter().stream().noneMatch(after -> Wait.names(then, after, first))) {
                task.getAfter().add(name);
            }
        });
    }

    public Saved remove(ObjectRef first, ObjectRef then) {
        return change(then, task -> task.getAfter().removeIf(after -> Wait.names(then, after, first)));
    }

    /** Puts the task back as it was, as a reference if it was one. It is refused if the task has changed again since. */
    public void takeBack(Saved saved) {
        workspace.repository().inTransaction(() -> {
            Scope.Member now = workspace.design().require(saved.after().ref());
            if (!Lode.print(now.document().object())
                    .equals(Lode.print(saved.after().document().object()))) {
                throw new LoadstoneException(
                        now.ref() + " has been changed again since. Open it, and change its 'after' there.");
            }
            SaveDesign design = new SaveDesign(workspace);
            if (saved.before().ownership() == Ownership.REFERENCE && now.ownership() != Ownership.REFERENCE) {
                return design.delete(List.of(now.ref()));
            }
            return design.save(
                    now.ref().container(),
                    EcoreUtil.copy(saved.before().document().object()),
                    now);
        });
    }

    private Saved change(ObjectRef ref, Consumer<Task> change) {
        Scope.Member before = workspace.design().require(ref);
        Task task = EcoreUtil.copy((Task) before.document().object());
        change.accept(task);
        return new Saved(before, new SaveDesign(workspace).save(ref.container(), task, before));
    }
}
