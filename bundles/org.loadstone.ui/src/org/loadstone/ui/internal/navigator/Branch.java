package org.loadstone.ui.internal.navigator;

import java.util.List;
import java.util.Optional;
import org.eclipse.core.runtime.IAdaptable;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Problem;
import org.loadstone.model.design.Scope;
import org.loadstone.ui.ObjectList;

/**
 * A row of the navigator: an object, or a folder of one kind. Rows with one key are equal, so that a new tree keeps
 * the expansion and selection of the old.
 *
 * @param container the one that a new object goes into when this row is selected
 * @param worst the worst problem of it or of anything under it
 */
public record Branch(
        String key,
        String label,
        String container,
        Optional<Scope.Member> member,
        Optional<Problem.Severity> worst,
        List<Branch> children)
        implements IAdaptable, ObjectList {

    @Override
    public <T> T getAdapter(Class<T> type) {
        return member.map(Scope.Member::ref)
                .filter(type::isInstance)
                .map(type::cast)
                .orElse(null);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Branch branch && key.equals(branch.key);
    }

    @Override
    public int hashCode() {
        return key.hashCode();
    }

    @Override
    public String toString() {
        return label;
    }

    @Override
    public List<ObjectRef> listed() {
        return children.isEmpty()
                ? member.map(Scope.Member::ref).stream().toList()
                : children.stream().flatMap(child -> child.listed().stream()).toList();
    }
}
