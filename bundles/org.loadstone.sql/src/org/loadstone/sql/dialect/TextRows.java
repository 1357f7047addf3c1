package org.loadstone.sql.dialect;

import java.nio.charset.StandardCharsets;

/** PostgreSQL's COPY text format: UTF-8, a line a row, tabs between fields, backslash escapes, {@code \N} for NULL. */
public final class TextRows {
    private static final String ESCAPES = "bfnrtv";
    private static final String ESCAPED = "\b\f\n\r\t\013";

    private TextRows() {}

    /** Splits one row, which ends with its line break, into the given array. */
    public static void split(byte[] row, String[] fields) {
        int start = 0;
        for (int field = 0; field < fields.length; field++) {
            int end = start;
            boolean escapes = false;
            while (row[end] != '\t' && row[end] != '\n') {
                escapes |= row[end++] == '\\';
            }
            String text = new String(row, start, end - start, StandardCharsets.UTF_8);
            fields[field] = escapes ? unescape(text) : text;
            start = end + 1;
        }
    }

    private static String unescape(String text) {
        if (text.equals("\\N")) {
            return null;
        }
        StringBuilder value = new StringBuilder(text.length());
        int at = 0;
        while (at < text.length()) {
            char next = text.charAt(at++);
            if (next == '\\') {
                next = text.charAt(at++);
                next = ESCAPES.indexOf(next) < 0 ? next : ESCAPED.charAt(ESCAPES.indexOf(next));
            }
            value.append(next);
        }
        return value.toString();
    }
}
