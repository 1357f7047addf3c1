package org.loadstone.sql.dialect;

import java.util.List;
import org.loadstone.model.design.TableName;

/**
 * A primary key, an index or a foreign key as a database has it.
 *
 * @param target for a reference the other table, or else null
 */
public record LiveKey(Type type, String name, List<String> columns, TableName target, List<String> targetColumns) {
    public enum Type {
        KEY,
        UNIQUE,
        INDEX,
        REFERENCE
    }
}
