package org.loadstone.sql.mapping;

import java.util.Optional;
import org.loadstone.model.Table;
import org.loadstone.model.design.Scope;
import org.loadstone.sql.analysis.ExpressionFacts;

/** What the names and the SQL in a mapping mean. */
public interface MappingScope {
    Scope scope();

    Optional<Table> table(String written);

    /** @param sql with its placeholders still in it */
    ExpressionFacts facts(String sql);
}
