package org.loadstone.ui.patch;

import java.util.List;
import org.eclipse.jface.viewers.ITreeContentProvider;

/** A row of a tree. */
interface Outline {
    List<? extends Outline> children();

    /** For a viewer whose input is a list of rows. */
    final class Content implements ITreeContentProvider {
        @Override
        public Object[] getElements(Object input) {
            return ((List<?>) input).toArray();
        }

        @Override
        public Object[] getChildren(Object row) {
            return ((Outline) row).children().toArray();
        }

        @Override
        public Object getParent(Object row) {
            return null;
        }

        @Override
        public boolean hasChildren(Object row) {
            return row instanceof Outline outline && !outline.children().isEmpty();
        }
    }
}
