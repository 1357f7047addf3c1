package org.loadstone.sql.internal.jdbc;

import java.util.Map;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.loadstone.sql.text.Sql;

/** Rewrites a database's own quoting as the standard's, which is all that {@link SqlLexer} knows. */
public enum Requoting {
    /** Backticks, backslashes in strings, and comments from # or from two dashes and a space. */
    MARIADB("'(?:[^'\\\\]++|\\\\.|'')*+'|#[^\\n]*+|--(?:(?=\\s)[^\\n]*+|\\z)|-(?=-)"),
    /** Backticks and brackets. */
    SQLITE("'[^']*+'|\\[[^\\]]*+]|--[^\\n]*+");

    private static final String SHARED = "|\"(?:[^\"]++|\"\")*+\"|`(?:[^`]++|``)*+`|/\\*.*?\\*/";
    private static final Pattern ESCAPE = Pattern.compile("(?s)\\\\(.)");
    private static final Map<String, String> ESCAPED = Map.of(
            "0", "\0", "b", "\b", "n", "\n", "r", "\r", "t", "\t", "Z", "\032", "'", "''", "%", "\\%", "_", "\\_");

    private final Pattern quoted;

    Requoting(String own) {
        quoted = Pattern.compile(own + SHARED, Pattern.DOTALL);
    }

    public String standard(String sql) {
        return replace(quoted, sql, match -> rewritten(match.group()));
    }

    /** With backticks around the names that are in double quotes. */
    public String withBackticks(String sql) {
        return replace(quoted, sql, match -> {
            String piece = match.group();
            return piece.startsWith("\"")
                    ? "`"
                            + piece.substring(1, piece.length() - 1)
                                    .replace("\"\"", "\"")
                                    .replace("`", "``") + "`"
                    : piece;
        });
    }

    private String rewritten(String piece) {
        return switch (piece.charAt(0)) {
            case '\'' ->
                this == MARIADB
                        ? replace(ESCAPE, piece, match -> ESCAPED.getOrDefault(match.group(1), match.group(1)))
                        : piece;
            case '`' -> Sql.name(piece.substring(1, piece.length() - 1).replace("``", "`"));
            case '[' -> Sql.name(piece.substring(1, piece.length() - 1));
            case '#' -> "-- " + piece.substring(1).replace('\r', ' ');
            case '-' -> piece.length() == 1 ? "- " : piece.replace('\r', ' ');
            // Their comments do not nest.
            case '/' -> "/*" + piece.substring(2).replace("/*", "/ *");
            default -> piece;
        };
    }

    private static String replace(Pattern pattern, String text, Function<MatchResult, String> replacement) {
        return pattern.matcher(text).replaceAll(match -> Matcher.quoteReplacement(replacement.apply(match)));
    }
}
