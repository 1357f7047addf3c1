package org.loadstone.sql.connect;

import java.sql.SQLException;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.sql.dialect.Errors;

/** A database refused a statement. */
public final class SqlFailure extends LoadstoneException {
    private static final long serialVersionUID = 1L;

    private final Errors.Cause kind;

    SqlFailure(Errors errors, SQLException cause) {
        super(errors.message(cause), cause);
        this.kind = errors.classify(cause);
    }

    public Errors.Cause kind() {
        return kind;
    }
}
