package org.loadstone.sql.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.Names;

/**
 * One statement of a script.
 *
 * @param text without its semicolon
 * @param code the text with its comments blanked, line breaks kept
 */
public record SqlStatement(String text, String code) {
    private static final Set<String> TRANSACTION_CONTROL =
            Set.of("begin", "start", "commit", "end", "rollback", "abort");

    /** Leaves out statements that are empty or only comments. */
    public static List<SqlStatement> split(String script) {
        List<SqlStatement> statements = new ArrayList<>();
        StringBuilder text = new StringBuilder();
        StringBuilder code = new StringBuilder();
        for (SqlLexer.Piece piece : SqlLexer.pieces(script)) {
            if (piece.type() == SqlLexer.Type.SEMICOLON) {
                end(text, code, statements);
            } else {
                text.append(piece.text());
                code.append(
                        piece.type() == SqlLexer.Type.COMMENT ? piece.text().replaceAll("[^\n]", " ") : piece.text());
            }
        }
        end(text, code, statements);
        return statements;
    }

    private static void end(StringBuilder text, StringBuilder code, List<SqlStatement> statements) {
        if (!code.toString().isBlank()) {
            statements.add(
                    new SqlStatement(text.toString().strip(), code.toString().strip()));
        }
        text.setLength(0);
        code.setLength(0);
    }

    /** Its first words, in lower case. */
    public List<String> opening() {
        return Stream.of(code.split("\\W+", 5)).limit(4).map(Names::fold).toList();
    }

    /** Whether it starts or ends a transaction. Going back to a savepoint does neither. */
    public boolean controlsTransaction() {
        List<String> words = opening();
        boolean toSavepoint = words.get(0).equals("rollback") && words.contains("to");
        boolean prepares = words.size() > 1
                && words.get(0).equals("prepare")
                && words.get(1).equals("transaction");
        return prepares || (TRANSACTION_CONTROL.contains(words.get(0)) && !toSavepoint);
    }

    /** The text of a query, without any semicolon after it. */
    public static String single(String query) {
        List<SqlStatement> statements = split(query);
        if (statements.size() != 1) {
            throw new LoadstoneException("This must be one query, but it has " + statements.size() + " statements.");
        }
        return statements.get(0).text();
    }
}
