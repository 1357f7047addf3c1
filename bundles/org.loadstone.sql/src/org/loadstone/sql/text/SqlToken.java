package org.loadstone.sql.text;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.loadstone.model.design.Names;

/** A word, name, literal or symbol of SQL. Comments and white space make none. */
public record SqlToken(Type type, int offset, String text) {
    private static final Pattern IN_CODE = Pattern.compile(
            "(\\$\\{[^{}\\s]*})|([\\p{L}_][\\p{L}\\d_$]*)|(\\d+\\.?\\d*(?:[eE][+-]?\\d+)?|\\.\\d+)|<=|>=|<>|!=|::|\\S");

    public enum Type {
        WORD,
        QUOTED_NAME,
        NUMBER,
        STRING,
        PLACEHOLDER,
        SYMBOL
    }

    public static List<SqlToken> of(String sql) {
        List<SqlToken> tokens = new ArrayList<>();
        for (SqlLexer.Piece piece : SqlLexer.pieces(sql)) {
            if (piece.type() == SqlLexer.Type.CODE || piece.type() == SqlLexer.Type.SEMICOLON) {
                Matcher next = IN_CODE.matcher(piece.text());
                while (next.find()) {
                    Type type = next.group(1) != null
                            ? Type.PLACEHOLDER
                            : next.group(2) != null ? Type.WORD : next.group(3) != null ? Type.NUMBER : Type.SYMBOL;
                    tokens.add(new SqlToken(type, piece.offset() + next.start(), next.group()));
                }
            } else if (piece.type() != SqlLexer.Type.COMMENT) {
                tokens.add(new SqlToken(
                        piece.type() == SqlLexer.Type.QUOTED_NAME ? Type.QUOTED_NAME : Type.STRING,
                        piece.offset(),
                        piece.text()));
            }
        }
        return tokens;
    }

    public int end() {
        return offset + text.length();
    }

    /** Whether it is this keyword or symbol. */
    public boolean is(String wordOrSymbol) {
        return (type == Type.WORD || type == Type.SYMBOL) && text.equalsIgnoreCase(wordOrSymbol);
    }

    public boolean isName() {
        return type == Type.WORD || type == Type.QUOTED_NAME;
    }

    /** The name in lower case and without its quotes. */
    public String folded() {
        boolean quoted = type == Type.QUOTED_NAME && text.length() > 1;
        return Names.fold(quoted ? text.substring(1, text.length() - 1).replace("\"\"", "\"") : text);
    }
}
