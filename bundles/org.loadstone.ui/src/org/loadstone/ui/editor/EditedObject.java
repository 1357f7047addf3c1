package org.loadstone.ui.editor;

import java.util.List;
import java.util.Optional;
import org.eclipse.core.runtime.ListenerList;
import org.eclipse.emf.common.command.AbstractCommand;
import org.eclipse.emf.common.command.BasicCommandStack;
import org.eclipse.emf.common.command.Command;
import org.eclipse.emf.common.command.CommandWrapper;
import org.eclipse.emf.common.util.URI;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.resource.impl.ResourceImpl;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.emf.edit.command.ChangeCommand;
import org.eclipse.emf.edit.domain.AdapterFactoryEditingDomain;
import org.eclipse.emf.edit.domain.EditingDomain;
import org.eclipse.emf.edit.provider.ReflectiveItemProviderAdapterFactory;
import org.eclipse.swt.widgets.Widget;
import org.loadstone.lang.Lode;
import org.loadstone.model.DesignObject;
import org.loadstone.model.design.Kind;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Problem;
import org.loadstone.ui.internal.source.SourceText;

/**
 * An editor's private copy of an object, and its source text. One command stack changes both: a source edit that
 * parses is merged into the copy, and any other command prints the source anew. Use it on the UI thread.
 */
public final class EditedObject {
    private final String container;
    private final DesignObject object;
    private final BasicCommandStack stack = new BasicCommandStack();
    private final EditingDomain domain =
            new AdapterFactoryEditingDomain(new ReflectiveItemProviderAdapterFactory(), stack);
    private final ListenerList<Runnable> listeners = new ListenerList<>();
    private String source;
    private boolean readable = true;
    private boolean readOnly;
    private Runnable typing;
    private List<Problem> problems = List.of();

    EditedObject(String container, DesignObject original) {
        this.container = container;
        object = EcoreUtil.copy(original);
        source = Lode.print(object);
        Resource resource = new ResourceImpl(URI.createURI("edited.lode"));
        resource.getContents().add(object);
        domain.getResourceSet().getResources().add(resource);
        stack.addCommandStackListener(event -> {
            if (stack.getMostRecentCommand() != null && !(stack.getMostRecentCommand() instanceof SourceEdit)) {
                source = Lode.print(object);
                readable = true;
            }
            fire();
        });
    }

    /** The same instance for the editor's whole life. */
    public DesignObject object() {
        return object;
    }

    /** The container that it stands in, or {@link ObjectRef#TOP_LEVEL}. */
    public String container() {
        return container;
    }

    public EditingDomain domain() {
        return domain;
    }

    /** Runs changes to the model as one command. If they change nothing, there is nothing to undo or to save. */
    public void change(String label, Runnable changes) {
        commitTyping();
        Command command = recorded(changes);
        String before = Lode.print(object);
        command.execute();
        if (!Lode.print(object).equals(before)) {
            stack.execute(new Done(label, command));
        }
    }

    /** Whether the object stands in a predefined container, so that it cannot be saved. */
    public boolean isReadOnly() {
        return readOnly;
    }

    /** The problems of the object as it is now, saved or not. They follow a change after a moment. */
    public List<Problem> problems() {
        return problems;
    }

    public String source() {
        return source;
    }

    /** Whether the source parses. While it does not, the object is as the last source that did. */
    public boolean isReadable() {
        return readable;
    }

    /** Changes the source as one command. */
    public void setSource(String text) {
        if (!text.equals(source)) {
            stack.execute(new SourceEdit(text));
        }
    }

    /** Runs the listener after every command, undo and redo, and when the problems change. */
    public void listen(Widget owner, Runnable listener) {
        listeners.add(listener);
        owner.addDisposeListener(event -> listeners.remove(listener));
    }

    /** Says that a field holds text which is not a command yet. The action makes it one before a save or an undo. */
    public void startTyping(Runnable commit) {
        if (typing != commit) {
            commitTyping();
            typing = commit;
            fire();
        }
    }

    public void commitTyping() {
        Runnable commit = typing;
        typing = null;
        if (commit != null) {
            commit.run();
            fire();
        }
    }

    boolean isTyping() {
        return typing != null;
    }

    BasicCommandStack stack() {
        return stack;
    }

    void setReadOnly(boolean readOnly) {
        this.readOnly = readOnly;
    }

    void setProblems(List<Problem> found) {
        problems = found;
        fire();
    }

    /** Starts again from another revision. */
    void reset(DesignObject saved) {
        ModelMerge.merge(object, saved);
        source = Lode.print(object);
        readable = true;
        stack.flush();
        stack.saveIsDone();
    }

    private void fire() {
        listeners.forEach(Runnable::run);
    }

    private Command recorded(Runnable changes) {
        return new ChangeCommand(object) {
            @Override
            protected void doExecute() {
                changes.run();
            }
        };
    }

    /** Puts a command that has already run on the stack. */
    private static final class Done extends CommandWrapper {
        Done(String label, Command command) {
            super(label, command);
        }

        @Override
        protected boolean prepare() {
            return true;
        }

        @Override
        public void execute() {}
    }

    /** Undoing it brings the text back as it was typed, whether or not that parsed. */
    private final class SourceEdit extends AbstractCommand {
        private final String before = source;
        private final boolean wasReadable = readable;
        private final String after;
        private final Optional<Command> merge;

        SourceEdit(String after) {
            super("Typing");
            this.after = after;
            merge = new SourceText(after, Kind.of(object))
                    .object()
                    .map(parsed -> recorded(() -> ModelMerge.merge(object, parsed)));
        }

        @Override
        protected boolean prepare() {
            return true;
        }

        @Override
        public void execute() {
            merge.ifPresent(Command::execute);
            show(after, merge.isPresent());
        }

        @Override
        public void undo() {
            merge.ifPresent(Command::undo);
            show(before, wasReadable);
        }

        @Override
        public void redo() {
            merge.ifPresent(Command::redo);
            show(after, merge.isPresent());
        }

        private void show(String text, boolean parses) {
            source = text;
            readable = parses;
        }
    }
}
