package org.loadstone.sql.dialect;

import java.util.List;
import java.util.Optional;
import org.loadstone.model.design.DataType;
import org.loadstone.sql.text.TextForms;

/** The SQL that databases spell differently. Arguments and results are SQL text unless they say otherwise. */
public interface Syntax {
    /** @param pattern a regular expression that all of the text must match; not SQL */
    String matches(String text, String pattern);

    /** An expression of the given type that fails the statement when it is evaluated. It depends on the value. */
    String failure(String value, DataType type);

    /** Text in one of its {@link TextForms} as a value. */
    String parse(String text, DataType type);

    /** The opposite of {@link #parse}. */
    String print(String value, DataType type);

    /** A condition that holds only for text that fits a type, and is quicker than its pattern for the usual spelling. */
    default Optional<String> plainlyFits(String text, DataType type) {
        return Optional.empty();
    }

    /** A condition that holds for text that is not JSON, if the database can tell without failing. */
    Optional<String> isNotJson(String text);

    String clear(String table);

    /** The hidden column that tells where a table keeps a row, if updates are much quicker in its order. */
    default Optional<String> placeOfRow() {
        return Optional.empty();
    }

    /** What goes after an insert's column list, so that given values win over those that the table would generate. */
    String overridingIdentity();

    default String insertInto(String table, String columns) {
        return "insert into " + table + " (" + columns + ")" + overridingIdentity();
    }

    /** What ends a subquery whose columns must be worked out once, however often they are used. */
    String fence();

    String vendorType(ColumnType type);

    /** What makes the planner aware of a large temporary table's size. */
    List<String> afterFilling(String temporaryTable);

    /** The most bytes of a name that the database keeps. */
    int maxNameBytes();

    /** Any SQL as this database must get it, where that differs from how the other targets take it. Doing it again changes nothing. */
    default String spell(String sql) {
        return sql;
    }

    /** A timestamptz as the timestamp that it is in UTC. */
    default String toUtc(String instant) {
        return "timezone('UTC', " + instant + ")";
    }

    /** A timestamptz whose date and time of day are those of the session's zone. */
    default String inSessionZone(String instant) {
        return instant;
    }

    /** The opposite of {@link #toUtc}. */
    default String fromUtc(String time) {
        return "timezone('UTC', " + time + ")";
    }
}
