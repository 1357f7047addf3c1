package org.loadstone.sql.internal.sqlite;

import java.time.ZoneId;
import java.util.Optional;
import org.loadstone.model.design.DataType;
import org.loadstone.sql.dialect.BuiltIn;
import org.loadstone.sql.dialect.ImageSql;
import org.loadstone.sql.dialect.SourceDialect;
import org.loadstone.sql.dialect.Triggers;
import org.loadstone.sql.internal.BuiltInDialect;
import org.loadstone.sql.internal.jdbc.Requoting;
import org.loadstone.sql.text.SourceLiterals;
import org.loadstone.sql.text.Sql;

public final class SqliteDialect extends BuiltInDialect implements SourceDialect {
    public SqliteDialect() {
        super(BuiltIn.SQLITE, new SqliteConnector(), new SqliteTypes(), new SqliteInventory(), new SqliteErrors());
    }

    @Override
    public Optional<Triggers> triggers() {
        return Optional.of(new SqliteTriggers());
    }

    @Override
    public ImageSql imageSql() {
        return new SqliteImageSql();
    }

    @Override
    public String standard(String sql) {
        return Requoting.SQLITE.standard(sql);
    }

    /** SQLite takes a name in double quotes for a string if no column has it. */
    @Override
    public String spell(String sql) {
        return Requoting.SQLITE.withBackticks(sql);
    }

    /** A time is the text that SQLite's own functions give. */
    @Override
    public String literal(String text, DataType type, ZoneId zone) {
        return SourceLiterals.of(text, type, zone, time -> "(" + Sql.text(time) + ")");
    }
}
