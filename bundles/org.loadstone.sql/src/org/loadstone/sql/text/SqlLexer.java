package org.loadstone.sql.text;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts SQL into the stretches where quoting rules differ. It needs no valid SQL, and loses no character. */
public final class SqlLexer {
    private static final Pattern DOLLAR_TAG = Pattern.compile("\\$(?:[\\p{L}_][\\p{L}\\d_]*)?\\$");

    private final String sql;
    private final List<Piece> pieces = new ArrayList<>();
    private int codeStart;

    public enum Type {
        CODE,
        SEMICOLON,
        COMMENT,
        STRING,
        /** {@code E'…'}, in which a backslash escapes. */
        ESCAPE_STRING,
        DOLLAR_STRING,
        QUOTED_NAME
    }

    public record Piece(Type type, int offset, String text) {}

    private SqlLexer(String sql) {
        this.sql = sql;
    }

    public static List<Piece> pieces(String sql) {
        return new SqlLexer(sql).cut();
    }

    private List<Piece> cut() {
        int at = 0;
        while (at < sql.length()) {
            at = switch (sql.charAt(at)) {
                case ';' -> add(Type.SEMICOLON, at, at + 1);
                case '"' -> add(Type.QUOTED_NAME, at, quoteEnd(at, false));
                case '\'' ->
                    escapes(at)
                            ? add(Type.ESCAPE_STRING, at, quoteEnd(at, true))
                            : add(Type.STRING, at, quoteEnd(at, false));
                case '-' -> sql.startsWith("--", at) ? add(Type.COMMENT, at, lineEnd(at)) : at + 1;
                case '/' -> sql.startsWith("/*", at) ? add(Type.COMMENT, at, commentEnd(at)) : at + 1;
                case '$' -> dollar(at);
                default -> at + 1;
            };
        }
        endCode(sql.length());
        return pieces;
    }

    private int add(Type type, int start, int end) {
        endCode(start);
        pieces.add(new Piece(type, start, sql.substring(start, end)));
        codeStart = end;
        return end;
    }

    private void endCode(int end) {
        if (end > codeStart) {
            pieces.add(new Piece(Type.CODE, codeStart, sql.substring(codeStart, end)));
        }
    }

    private boolean escapes(int quote) {
        if (quote > codeStart && Character.toLowerCase(sql.charAt(quote - 1)) == 'e' && !inWord(quote - 1)) {
            return true;
        }
        // A string that follows another across white space continues it, and keeps its rules.
        for (int i = pieces.size() - 1;
                i >= 0 && sql.substring(codeStart, quote).isBlank();
                i--) {
            Piece before = pieces.get(i);
            if (before.type() != Type.COMMENT && !before.text().isBlank()) {
                return before.type() == Type.ESCAPE_STRING;
            }
        }
        return false;
    }

    private boolean inWord(int at) {
        return at > codeStart && Character.isJavaIdentifierPart(sql.charAt(at - 1));
    }

    private int quoteEnd(int start, boolean backslashes) {
        char quote = sql.charAt(start);
        int at = start + 1;
        while (at < sql.length()) {
            char next = sql.charAt(at);
            boolean doubled = next == quote && at + 1 < sql.length() && sql.charAt(at + 1) == quote;
            if (next == quote && !doubled) {
                return at + 1;
            }
            at += doubled || (backslashes && next == '\\') ? 2 : 1;
        }
        return sql.length();
    }

    private int lineEnd(int start) {
        int at = start;
        while (at < sql.length() && sql.charAt(at) != '\n' && sql.charAt(at) != '\r') {
            at++;
        }
        return at;
    }

    private int commentEnd(int start) {
        int depth = 0;
        int at = start;
        do {
            int change = sql.startsWith("/*", at) ? 1 : sql.startsWith("*/", at) ? -1 : 0;
            depth += change;
            at += change == 0 ? 1 : 2;
        } while (depth > 0 && at < sql.length());
        return at;
    }

    private int dollar(int start) {
        Matcher tag = DOLLAR_TAG.matcher(sql).region(start, sql.length());
        if (inWord(start) || !tag.lookingAt()) {
            return start + 1;
        }
        int close = sql.indexOf(tag.group(), tag.end());
        return add(
                Type.DOLLAR_STRING,
                start,
                close < 0 ? sql.length() : close + tag.group().length());
    }
}
