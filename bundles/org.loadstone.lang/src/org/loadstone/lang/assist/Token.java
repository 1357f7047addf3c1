package org.loadstone.lang.assist;

/** A stretch of text that an editor gives a colour of its own. */
public record Token(Type type, int offset, int length) {
    public enum Type {
        KEYWORD,
        DECLARATION,
        TYPE,
        NUMBER,
        STRING,
        /** What stands between the quotes of a string that holds SQL. */
        SQL,
        COMMENT
    }
}
