package org.loadstone.lang.assist;

import java.util.Optional;
import org.loadstone.model.design.Kind;
import org.loadstone.model.design.Names;

/**
 * A text that can stand at the caret.
 *
 * @param offset where the typed part that it replaces starts
 * @param kind the kind of object that it names, if it names one
 * @param detail a few words to show beside it; may be empty
 */
public record Proposal(String text, int offset, Type type, Optional<Kind> kind, String detail) {
    public enum Type {
        OBJECT,
        COLUMN,
        KEYWORD
    }

    /** Whether it, or a part of it after a dot, starts with what is typed. */
    public boolean matches(String typed) {
        return ("." + Names.fold(text)).contains("." + Names.fold(typed));
    }
}
