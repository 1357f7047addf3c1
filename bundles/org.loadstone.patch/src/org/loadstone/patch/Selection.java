package org.loadstone.patch;

import org.loadstone.model.design.ObjectRef;

/**
 * An object to put in a patch, or one of its children.
 *
 * @param child null for the whole object
 */
public record Selection(ObjectRef ref, String child) {
    public static Selection whole(ObjectRef ref) {
        return new Selection(ref, null);
    }
}
