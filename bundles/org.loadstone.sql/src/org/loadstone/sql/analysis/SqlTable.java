package org.loadstone.sql.analysis;

import java.util.Objects;
import java.util.Set;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.TableName;

/**
 * A table as SQL names it.
 *
 * @param catalog null if none is named, as is {@code schema}
 */
public record SqlTable(String catalog, String schema, String name) {
    /** Stands for a dot in a quoted name, at which the parser would split the name. */
    static final char DOT = '\u2024';

    public SqlTable(String schema, String name) {
        this(null, schema, name);
    }

    static SqlTable of(net.sf.jsqlparser.schema.Table table) {
        if (table == null) {
            // The parser takes a bare "delete".
            throw new LoadstoneException("it names no table");
        }
        return new SqlTable(
                table.getCatalogName() == null ? null : physical(table.getCatalogName()),
                table.getSchemaName() == null ? null : physical(table.getSchemaName()),
                physical(table.getName()));
    }

    static String physical(String identifier) {
        if (identifier.length() > 1 && identifier.startsWith("`")) {
            return identifier.substring(1, identifier.length() - 1).replace("``", "`");
        }
        boolean quoted = identifier.length() > 1 && identifier.startsWith("\"");
        return quoted
                ? identifier
                        .substring(1, identifier.length() - 1)
                        .replace("\"\"", "\"")
                        .replace(DOT, '.')
                : Names.fold(identifier);
    }

    /** With its catalog as a part of its schema, so that it is none of the design's tables. */
    public TableName at(String location) {
        return at(location, Set.of());
    }

    /** @param own the catalogs, in lower case, that are the location itself */
    public TableName at(String location, Set<String> own) {
        boolean here = catalog == null || own.contains(Names.fold(catalog));
        return new TableName(Names.key(location), here ? schema : catalog + "." + Objects.toString(schema, ""), name);
    }
}
