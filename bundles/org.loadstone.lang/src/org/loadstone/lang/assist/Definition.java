package org.loadstone.lang.assist;

import org.loadstone.model.design.ObjectRef;

/** A name in a text, and the object that it refers to, as the text's container sees it. */
public record Definition(int offset, int length, ObjectRef target) {}
