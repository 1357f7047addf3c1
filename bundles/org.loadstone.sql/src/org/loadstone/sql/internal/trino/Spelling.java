package org.loadstone.sql.internal.trino;

import java.math.BigInteger;
import org.loadstone.sql.text.SqlToken;

/**
 * Respells what Loadstone's SQL has in common for its other targets. Nearly all of it would be an error in Trino. The
 * exceptions are casts: Trino would round a time to milliseconds, keep an instant in the zone that it was written in, and
 * take a JSON text for one string.
 */
final class Spelling {
    private static final int SAFE_DIGITS = 18;

    /** The other targets count a time without a zone as if it were in UTC, where Trino would take the session's zone. */
    private static final String EPOCH = "to_unixtime(if(typeof(v) like '%zone', cast(v as " + TrinoTypes.INSTANT
            + "), with_timezone(cast(v as timestamp(6)), 'UTC')))";

    private final Words words;
    private final Edits edits;

    private Spelling(String sql) {
        words = Words.of(sql);
        edits = new Edits(words);
    }

    static String of(String sql) {
        Spelling spelling = new Spelling(sql);
        for (int i = 0; i < spelling.words.size(); i++) {
            if (spelling.words.isOf(i, SqlToken.Type.NUMBER)) {
                spelling.number(i);
            } else if (spelling.words.isOf(i, SqlToken.Type.WORD) && !spelling.words.has(i - 1, ".")) {
                spelling.clause(i);
                if (spelling.words.has(i + 1, "(")) {
                    spelling.call(i);
                }
            }
        }
        return spelling.edits.apply();
    }

    private void number(int place) {
        String digits = words.name(place);
        if (digits.length() > SAFE_DIGITS
                && digits.chars().allMatch(Character::isDigit)
                && new BigInteger(digits).bitLength() >= Long.SIZE) {
            edits.replace(place, 1, "decimal '" + digits + "'");
        }
    }

    private void clause(int place) {
        if (words.has(place, "is", "true") || words.has(place, "is", "false")) {
            edits.replace(place, 1, "is not distinct from");
        } else if (words.has(place, "is", "not", "true") || words.has(place, "is", "not", "false")) {
            edits.replace(place + 1, 1, "distinct from");
        } else if (words.has(place, "as", "materialized", "(")) {
            edits.replace(place + 1, 1, "");
        } else if (words.has(place, "limit")
                && words.isOf(place + 1, SqlToken.Type.NUMBER)
                && words.has(place + 2, "offset")) {
            edits.replace(place, 4, "offset " + words.name(place + 3) + " limit " + words.name(place + 1));
        }
    }

    private void call(int place) {
        switch (words.name(place)) {
            case "cast", "try_cast" -> cast(place);
            case "extract" -> extract(place);
            case "trunc" -> edits.replace(place, 1, "truncate");
            case "current_database" -> edits.replace(place, 3, "current_catalog");
            case "current_schema" -> edits.replace(place, 3, "current_schema");
            case "to_json" -> wrap(place, 2, "json_format(cast(", " as json))");
            case "md5" -> {
                if (words.isOf(place + 2, SqlToken.Type.STRING)) {
                    wrap(place, 2, "lower(to_hex(md5(to_utf8(", "))))");
                }
            }
            default -> {}
        }
    }

    /** Replaces the first tokens of a call, and its closing parenthesis. */
    private void wrap(int place, int count, String opening, String closing) {
        edits.replace(place, count, opening);
        edits.replace(words.closing(place + 1), 1, closing);
    }

    private void extract(int place) {
        if (words.has(place + 2, "epoch", "from")) {
            wrap(place, 4, "element_at(transform(array[", "], v -> " + EPOCH + "), 1)");
        } else if (words.has(place + 2, "microseconds", "from")) {
            wrap(
                    place,
                    4,
                    "(cast(regexp_extract(cast(",
                    " as varchar), ':[0-9]+:([0-9.]+)', 1) as decimal(14,12)) * 1000000)");
        }
    }

    private void cast(int place) {
        int end = words.closing(place + 1);
        int type = place + 3 + words.between(place + 2, end).find("as");
        if (words.has(type, "json", ")", "-", ">", ">")) {
            edits.replace(place, 2, "element_at(cast(json_parse(");
            edits.replace(type - 1, 6, ") as map(varchar, varchar)),");
            edits.replace(end + 4, 1, words.between(end + 4, end + 5).text() + ")");
        } else if (words.has(type, "json") && type == place + 4 && words.isOf(place + 2, SqlToken.Type.STRING)) {
            edits.replace(place, 1, "json_parse");
            edits.replace(type - 1, 2, "");
        } else if (!words.has(type + 1, "(")) {
            switch (words.name(type)) {
                case "time", "timestamp" -> edits.replace(type, 1, words.name(type) + "(6)");
                case "timestamptz" -> {
                    edits.replace(type, 1, TrinoTypes.INSTANT);
                    wrap(place, 1, "at_timezone(" + words.name(place), "), current_timezone())");
                }
                case "bytea" -> edits.replace(type, 1, "varbinary");
                default -> {}
            }
        }
    }
}
