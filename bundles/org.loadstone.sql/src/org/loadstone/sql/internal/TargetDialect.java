package org.loadstone.sql.internal;

import java.util.Optional;
import org.loadstone.sql.dialect.Ability;
import org.loadstone.sql.dialect.Alterations;
import org.loadstone.sql.dialect.BuiltIn;
import org.loadstone.sql.dialect.Bulk;
import org.loadstone.sql.dialect.Catalogue;
import org.loadstone.sql.dialect.Connector;
import org.loadstone.sql.dialect.Errors;
import org.loadstone.sql.dialect.Syntax;
import org.loadstone.sql.dialect.Tuning;
import org.loadstone.sql.dialect.Types;

/** A built-in dialect that can be loaded into, put together from its parts. */
public abstract class TargetDialect extends BuiltInDialect {
    private final Parts parts;

    public record Parts(
            Connector connector,
            Types types,
            Syntax syntax,
            Catalogue catalogue,
            Bulk bulk,
            Errors errors,
            Tuning tuning,
            Alterations alterations) {}

    protected TargetDialect(BuiltIn kind, Parts parts) {
        super(kind, parts.connector(), parts.types(), parts.catalogue(), parts.errors());
        this.parts = parts;
    }

    @Override
    public Optional<String> whyNot(Ability ability) {
        return Optional.empty();
    }

    @Override
    public Syntax syntax() {
        return parts.syntax();
    }

    @Override
    public Bulk bulk() {
        return parts.bulk();
    }

    @Override
    public Tuning tuning() {
        return parts.tuning();
    }

    @Override
    public Alterations alterations() {
        return parts.alterations();
    }
}
