package org.loadstone.sql.analysis;

import java.util.List;

/**
 * What an SQL expression uses, and how its type follows from its parts, whatever its columns turn out to be.
 *
 * @param columns those outside its subqueries
 * @param aggregates whether it calls an aggregate function, other than over a window
 * @param unparsed why it could not be analysed, or null
 */
public record ExpressionFacts(List<ColumnUse> columns, Typing typing, boolean aggregates, String unparsed) {
    /**
     * Names are in lower case.
     *
     * @param qualifier null if there is none
     * @param perRow whether it is certainly not inside an aggregate function
     */
    public record ColumnUse(String qualifier, String name, boolean perRow) {}

    /** @param text for {@code FIXED} the type; for {@code COLUMN} the name, with the qualifier as its only part; else an operator */
    public record Typing(Rule rule, String text, List<Typing> parts) {
        static final Typing UNKNOWN = new Typing(Rule.UNKNOWN, "", List.of());

        public enum Rule {
            UNKNOWN,
            /** NULL or a string literal, which takes the type of what it meets. */
            ADAPTING,
            FIXED,
            COLUMN,
            /** The type that holds all its parts. */
            COMMON,
            ARITHMETIC,
            SUM
        }
    }
}
