package org.loadstone.engine.load;

import java.util.List;
import org.loadstone.model.Column;
import org.loadstone.model.Table;
import org.loadstone.model.design.TableName;
import org.loadstone.sql.connect.Session;
import org.loadstone.sql.text.ColumnLists;
import org.loadstone.sql.text.Sql;

/** The loads that find the target's rows by a key. A row that would not change is not written. */
final class KeyedWrites {
    private final Session session;
    private final Updates updates;
    private final Table table;
    private final Stage stage;
    private final List<Column> key;
    private final String target;
    private final String sameKey;
    private final List<Column> others;

    KeyedWrites(TaskContext context, Table table, Stage stage, List<Column> key) {
        session = context.target();
        updates = new Updates(context, table, stage.rows());
        this.table = table;
        this.stage = stage;
        this.key = key;
        target = Sql.name(TableName.of(table)) + " as t";
        sameKey = ColumnLists.equal(key, "t", "s");
        others =
                stage.columns().stream().filter(column -> !key.contains(column)).toList();
    }

    long merge() {
        stage.requireUnique(key, table);
        return session.execute(updates.merge(others, stage.name(), sameKey)
                + "\nwhen not matched then insert (" + Sql.names(stage.columns()) + ")"
                + session.dialect().syntax().overridingIdentity() + " values (" + ColumnLists.of(stage.columns(), "s")
                + ")");
    }

    long update() {
        stage.requireUnique(key, table);
        return others.isEmpty() ? 0 : session.execute(updates.update(others, stage.name(), sameKey));
    }

    long delete() {
        return session.execute("delete from " + target + " where exists (select 1 from " + stage.name() + " as s where "
                + sameKey + ")");
    }
}
