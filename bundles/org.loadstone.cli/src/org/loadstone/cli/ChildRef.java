package org.loadstone.cli;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.loadstone.model.design.ObjectRef;

/**
 * An object, or one of its children as {@code ref#name}.
 *
 * @param child null for the whole object
 */
record ChildRef(ObjectRef ref, String child) {
    private static final Pattern SYNTAX = Pattern.compile("((?:`[^`]*`|[^`#])*)(?:#(.+))?");

    static ChildRef parse(String text) {
        Matcher parts = SYNTAX.matcher(text);
        return parts.matches()
                ? new ChildRef(ObjectRef.parse(parts.group(1)), parts.group(2))
                : new ChildRef(ObjectRef.parse(text), null);
    }
}
