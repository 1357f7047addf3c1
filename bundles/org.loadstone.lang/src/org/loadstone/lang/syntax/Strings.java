package org.loadstone.lang.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.loadstone.model.design.LoadstoneException;

/** The two forms of a string: {@code "…"} with escapes, and the text block, which has none. */
public final class Strings {
    private static final String FENCE = "\"\"\"";
    private static final String ESCAPES = "\"\\ntr";
    private static final String ESCAPED = "\"\\\n\t\r";

    private Strings() {}

    /** The value of a string token. */
    public static String read(String token) {
        if (token.startsWith(FENCE) && token.length() >= 2 * FENCE.length()) {
            return readBlock(token.substring(FENCE.length(), token.length() - FENCE.length()));
        }
        StringBuilder value = new StringBuilder();
        boolean escaping = false;
        for (char next : token.substring(1, Math.max(1, token.length() - 1)).toCharArray()) {
            if (escaping && ESCAPES.indexOf(next) < 0) {
                throw new LoadstoneException("'\\" + next + "' is not an escape. Write \\\\ for a backslash, or put"
                        + " the text between triple quotes, where there are no escapes.");
            }
            if (escaping) {
                value.append(ESCAPED.charAt(ESCAPES.indexOf(next)));
            } else if (next != '\\') {
                value.append(next);
            }
            escaping = !escaping && next == '\\';
        }
        return value.toString();
    }

    /** A block that starts on a new line loses its common indentation, so that it can be indented with its object. */
    private static String readBlock(String content) {
        List<String> lines = new ArrayList<>(List.of(content.split("\n", -1)));
        if (lines.size() == 1 || !lines.get(0).isBlank()) {
            return content;
        }
        lines.remove(0);
        if (lines.get(lines.size() - 1).isBlank()) {
            lines.remove(lines.size() - 1);
        }
        int margin = lines.stream()
                .filter(line -> !line.isBlank())
                .mapToInt(Strings::indentation)
                .min()
                .orElse(0);
        return lines.stream().map(line -> outdent(line, margin)).collect(Collectors.joining("\n"));
    }

    static int indentation(String line) {
        return line.length() - line.stripLeading().length();
    }

    static String outdent(String line, int margin) {
        return line.substring(Math.min(margin, indentation(line)));
    }

    /** The most readable token that reads back as the value, for a line that starts with the given indentation. */
    public static String write(String value, String indent) {
        boolean plain = value.chars().noneMatch(next -> next == '"' || next == '\\' || next == '\n');
        if (!plain && !value.contains(FENCE) && value.indexOf('\r') < 0) {
            String block = FENCE + (value.contains("\n") ? indented(value, indent) : value) + FENCE;
            if (read(block).equals(value)) {
                return block;
            }
        }
        StringBuilder token = new StringBuilder("\"");
        for (char next : value.toCharArray()) {
            int escape = ESCAPED.indexOf(next);
            token.append(escape < 0 ? String.valueOf(next) : "\\" + ESCAPES.charAt(escape));
        }
        return token.append('"').toString();
    }

    private static String indented(String value, String indent) {
        String lines = Stream.of(value.split("\n", -1))
                .map(line -> line.isEmpty() ? line : indent + "  " + line)
                .collect(Collectors.joining("\n"));
        String onOwnLines = "\n" + lines + "\n" + indent;
        return readBlock(onOwnLines).equals(value) ? onOwnLines : value;
    }
}
