package org.loadstone.sql.text;

import java.math.BigDecimal;

/** Spells floating-point numbers one way, whichever database they come from. */
public final class Numbers {
    private static final int MAX_PLAIN_EXPONENT = 20;

    private Numbers() {}

    /** @param printed a number as Java or a database prints it */
    public static String text(String printed) {
        if (!Double.isFinite(Double.parseDouble(printed))) {
            return printed;
        }
        BigDecimal number = new BigDecimal(printed).stripTrailingZeros();
        return Math.abs(number.precision() - number.scale()) <= MAX_PLAIN_EXPONENT
                ? number.toPlainString()
                : number.toString();
    }
}
