package org.loadstone.model.design;

import org.loadstone.model.DesignObject;

/**
 * One object of a design. Its model is shared between threads and must not be changed: edit a copy.
 *
 * @param revision the revision that it was read from, or {@link #UNSAVED}
 */
public record Document(ObjectRef ref, DesignObject object, long revision) {
    public static final long UNSAVED = 0;

    public static Document unsaved(String container, DesignObject object) {
        return new Document(ObjectRef.of(container, object), object, UNSAVED);
    }
}
