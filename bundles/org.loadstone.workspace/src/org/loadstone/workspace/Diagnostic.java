package org.loadstone.workspace;

import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Problem;

/**
 * A problem with its place in a text.
 *
 * @param file the file that the object was imported from or, once it was changed otherwise, its reference
 */
public record Diagnostic(
        Problem.Severity severity, ObjectRef subject, String file, int line, int column, String message) {
    public boolean isError() {
        return severity == Problem.Severity.ERROR;
    }

    /** As compilers print theirs. */
    @Override
    public String toString() {
        return file + ":" + line + ":" + column + ": " + severity.word() + ": "
                + (subject == null ? "" : subject + ": ") + message;
    }
}
