package org.loadstone.sql.internal.mariadb;

import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.loadstone.model.design.DataType;
import org.loadstone.sql.connect.Session;
import org.loadstone.sql.dialect.BuiltIn;
import org.loadstone.sql.dialect.Cursor;
import org.loadstone.sql.dialect.ImageSql;
import org.loadstone.sql.dialect.ResultColumn;
import org.loadstone.sql.dialect.SourceDialect;
import org.loadstone.sql.dialect.Triggers;
import org.loadstone.sql.internal.BuiltInDialect;
import org.loadstone.sql.internal.jdbc.Requoting;
import org.loadstone.sql.text.SourceLiterals;
import org.loadstone.sql.text.Sql;

/** MariaDB, and MySQL through the same driver. */
public final class MariaDbDialect extends BuiltInDialect implements SourceDialect {
    public MariaDbDialect() {
        super(BuiltIn.MARIADB, new MariaDbConnector(), new MariaDbTypes(), new MariaDbInventory(), new MariaDbErrors());
    }

    @Override
    public Optional<Triggers> triggers() {
        return Optional.of(new MariaDbTriggers());
    }

    @Override
    public ImageSql imageSql() {
        return new MariaDbImageSql();
    }

    @Override
    public String standard(String sql) {
        return Requoting.MARIADB.standard(sql);
    }

    @Override
    public String literal(String text, DataType type, ZoneId zone) {
        String keyword = type.base() == DataType.Base.TIMESTAMPTZ
                ? "timestamp"
                : type.base().word();
        return SourceLiterals.of(text, type, zone, time -> "(" + keyword + " " + Sql.text(time) + ")");
    }

    @Override
    public Cursor open(Session session, String query, String order, int most) {
        List<ResultColumn> columns = types().describe(session, query);
        String values = columns.stream()
                .map(column -> MariaDbTypes.exactly("t." + Sql.name(column.name()), column.type()))
                .collect(Collectors.joining(", "));
        return Cursor.open(session, "select " + values + " from " + Sql.enclosed(query) + " as t" + order, most)
                .described(columns, MariaDbTypes::printedAs);
    }

    @Override
    public Instant clock(Session session) {
        return Instant.ofEpochMilli(Long.parseLong(session.value(
                        "select timestampdiff(microsecond, " + MariaDbTypes.EPOCH + ", utc_timestamp(3)) div 1000")
                .orElseThrow()));
    }
}
