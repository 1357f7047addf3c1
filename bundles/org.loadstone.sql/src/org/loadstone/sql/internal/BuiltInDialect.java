package org.loadstone.sql.internal;

import org.loadstone.sql.dialect.BuiltIn;
import org.loadstone.sql.dialect.Connector;
import org.loadstone.sql.dialect.Dialect;
import org.loadstone.sql.dialect.Errors;
import org.loadstone.sql.dialect.Inventory;
import org.loadstone.sql.dialect.Types;

/** A dialect that comes with Loadstone, put together from the parts that reading needs. */
public abstract class BuiltInDialect implements Dialect {
    private final BuiltIn kind;
    private final Connector connector;
    private final Types types;
    private final Inventory catalogue;
    private final Errors errors;

    protected BuiltInDialect(BuiltIn kind, Connector connector, Types types, Inventory catalogue, Errors errors) {
        this.kind = kind;
        this.connector = connector;
        this.types = types;
        this.catalogue = catalogue;
        this.errors = errors;
    }

    @Override
    public String name() {
        return kind.label();
    }

    @Override
    public boolean accepts(String url) {
        return kind.accepts(url);
    }

    @Override
    public Connector connector() {
        return connector;
    }

    @Override
    public Types types() {
        return types;
    }

    @Override
    public Inventory catalogue() {
        return catalogue;
    }

    @Override
    public Errors errors() {
        return errors;
    }
}
