package org.loadstone.model.design;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;

/** Work that failed or was refused. The message is for the user: it names the object, the cause and the remedy. */
public class LoadstoneException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public LoadstoneException(String message) {
        super(message);
    }

    public LoadstoneException(String message, Throwable cause) {
        super(message, cause);
    }

    /** @param attempt what could not be done, such as "read orders.csv" */
    public static LoadstoneException cannot(String attempt, IOException cause) {
        return new LoadstoneException("Cannot " + attempt + ": " + reason(cause) + ".", cause);
    }

    private static String reason(IOException cause) {
        if (cause instanceof NoSuchFileException) {
            return "there is no such file";
        }
        if (cause instanceof AccessDeniedException) {
            return "permission is denied";
        }
        if (cause instanceof FileAlreadyExistsException) {
            return cause.getMessage() + " is in the way";
        }
        if (cause instanceof CharacterCodingException) {
            return "it is not UTF-8 text; save it as UTF-8";
        }
        return cause.getMessage();
    }
}
