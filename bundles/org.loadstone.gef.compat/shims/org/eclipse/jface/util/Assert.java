package org.eclipse.jface.util;

import org.eclipse.core.runtime.AssertionFailedException;

/** The checks that GEF 3.2 links against, under the name that they had in the JFace of its day. */
public final class Assert {
    private Assert() {}

    public static boolean isTrue(boolean holds, String message) {
        if (!holds) {
            throw new AssertionFailedException(message);
        }
        return true;
    }

    public static boolean isTrue(boolean holds) {
        return isTrue(holds, "A condition does not hold.");
    }

    public static void isNotNull(Object object, String message) {
        isTrue(object != null, message);
    }

    public static void isNotNull(Object object) {
        isNotNull(object, "A value is missing.");
    }
}
