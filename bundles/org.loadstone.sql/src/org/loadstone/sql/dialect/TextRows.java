package org.loadstone.sql.dialect;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;

/** Reads PostgreSQL's COPY text format: UTF-8, a line a row, tabs between fields, backslash escapes, {@code \N} for NULL. */
public final class TextRows {
    /** The letters that follow a backslash, and in the same order the characters that they stand for. */
    public static final String ESCAPES = "bfnrtv";

    public static final String ESCAPED = "\b\f\n\r\t\013";

    private final Bulk.RowStream pieces;
    private final ByteArrayOutputStream begun = new ByteArrayOutputStream();
    private byte[] piece = new byte[0];
    private int at;

    public TextRows(Bulk.RowStream pieces) {
        this.pieces = pieces;
    }

    /** Fills the array with the next row's fields, or returns false after the last row. */
    public boolean next(String[] fields) throws SQLException {
        for (int field = 0; field < fields.length; field++) {
            String text = nextField();
            if (text == null) {
                if (field > 0 || begun.size() > 0) {
                    throw cutShort();
                }
                return false;
            }
            fields[field] = text.indexOf('\\') < 0 ? text : unescape(text);
        }
        return true;
    }

    public static SQLException cutShort() {
        return new SQLException("The source's rows ended in the middle of a row.");
    }

    private String nextField() throws SQLException {
        while (piece != null) {
            int start = at;
            while (at < piece.length && piece[at] != '\t' && piece[at] != '\n') {
                at++;
            }
            if (at < piece.length && begun.size() == 0) {
                return new String(piece, start, at++ - start, StandardCharsets.UTF_8);
            }
            begun.write(piece, start, at - start);
            if (at++ < piece.length) {
                String text = begun.toString(StandardCharsets.UTF_8);
                begun.reset();
                return text;
            }
            piece = pieces.next();
            at = 0;
        }
        return null;
    }

    private static String unescape(String text) {
        if (text.equals("\\N")) {
            return null;
        }
        StringBuilder value = new StringBuilder(text.length());
        int index = 0;
        while (index < text.length()) {
            char next = text.charAt(index++);
            if (next == '\\') {
                next = text.charAt(index++);
                next = ESCAPES.indexOf(next) < 0 ? next : ESCAPED.charAt(ESCAPES.indexOf(next));
            }
            value.append(next);
        }
        return value.toString();
    }

    /** One row in this format, with null for NULL. */
    public static byte[] line(List<String> fields) {
        return fields.stream()
                .map(field -> field == null
                        ? "\\N"
                        : field.replace("\\", "\\\\")
                                .replace("\t", "\\t")
                                .replace("\n", "\\n")
                                .replace("\r", "\\r"))
                .collect(Collectors.joining("\t", "", "\n"))
                .getBytes(StandardCharsets.UTF_8);
    }
}
