package org.loadstone.ui.editor;

import java.util.Optional;
import org.eclipse.jface.resource.ImageDescriptor;
import org.eclipse.ui.IEditorInput;
import org.eclipse.ui.IPersistableElement;
import org.loadstone.model.DesignObject;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Scope;
import org.loadstone.ui.Icon;

/** What an {@link ObjectEditor} opens: a saved object, or a new one that is not in the repository yet. */
public final class ObjectInput implements IEditorInput {
    private final ObjectRef ref;
    private final DesignObject object;
    private final Scope.Member saved;

    ObjectInput(Scope.Member saved) {
        this.ref = saved.ref();
        this.object = saved.document().object();
        this.saved = saved;
    }

    ObjectInput(String container, DesignObject object) {
        this.ref = ObjectRef.of(container, object);
        this.object = object;
        this.saved = null;
    }

    public ObjectRef ref() {
        return ref;
    }

    /** The revision that editing started from; empty for a new object. */
    public Optional<Scope.Member> saved() {
        return Optional.ofNullable(saved);
    }

    DesignObject object() {
        return object;
    }

    @Override
    public boolean exists() {
        return saved != null;
    }

    @Override
    public ImageDescriptor getImageDescriptor() {
        return Icon.of(object).descriptor();
    }

    @Override
    public String getName() {
        return ref.name();
    }

    @Override
    public String getToolTipText() {
        return ref.toString();
    }

    @Override
    public IPersistableElement getPersistable() {
        return null;
    }

    @Override
    public <T> T getAdapter(Class<T> type) {
        return exists() && type == ObjectRef.class ? type.cast(ref) : null;
    }

    @Override
    public boolean equals(Object other) {
        return other == this
                || (other instanceof ObjectInput input && exists() && input.exists() && ref.equals(input.ref));
    }

    @Override
    public int hashCode() {
        return ref.hashCode();
    }
}
