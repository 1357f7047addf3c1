package org.loadstone.model.design;

import java.util.Optional;

/**
 * Something wrong with a design.
 *
 * @param subject the object that it affects. For a reference this is in another container than the place.
 * @param message the cause and the remedy
 * @param undeclared the parameter whose declaration would mend it
 * @param unserved for an error of a configuration, the one document that it holds up
 */
public record Problem(
        Severity severity,
        ObjectRef subject,
        Place place,
        String message,
        Optional<String> undeclared,
        Optional<ObjectRef> unserved) {
    public Problem(Severity severity, ObjectRef subject, Place place, String message, Optional<String> undeclared) {
        this(severity, subject, place, message, undeclared, Optional.empty());
    }

    public Problem(Severity severity, ObjectRef subject, Place place, String message) {
        this(severity, subject, place, message, Optional.empty());
    }

    public enum Severity {
        ERROR,
        WARNING;

        public String word() {
            return Names.fold(name());
        }
    }

    public boolean isError() {
        return severity == Severity.ERROR;
    }
}
