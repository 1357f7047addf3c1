package org.loadstone.model.design;

/** How a container holds an object. */
public enum Ownership {
    /** It was made in this container. */
    ORIGINAL,
    /** It is a base container's object, and follows it. */
    REFERENCE,
    /** It takes the place of a base container's object of the same name. */
    CLONE;

    public String word() {
        return Names.fold(name());
    }
}
