package org.loadstone.model.design;

/**
 * Something wrong with a design.
 *
 * @param subject the object that it affects. For a reference this is in another container than the place.
 * @param message the cause and the remedy
 */
public record Problem(Severity severity, ObjectRef subject, Place place, String message) {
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
