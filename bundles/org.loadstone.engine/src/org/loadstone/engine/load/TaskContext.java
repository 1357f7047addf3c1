package org.loadstone.engine.load;

import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.loadstone.model.Table;
import org.loadstone.model.Task;
import org.loadstone.plan.PlanMember;
import org.loadstone.sql.connect.Connections;
import org.loadstone.sql.connect.Session;
import org.loadstone.sql.dialect.LiveSchema;

/**
 * What a running task works with.
 *
 * @param target in the task's open transaction
 * @param schema what the target's database held when the run started
 * @param notes takes sentences for the task's history
 */
public record TaskContext(
        PlanMember member,
        Session target,
        LiveSchema schema,
        Connections connections,
        UnaryOperator<String> parameters,
        Consumer<String> notes) {
    /** The SQL with its placeholders filled. */
    public String fill(String sql) {
        return parameters.apply(sql);
    }

    public Task task() {
        return member.task();
    }

    /** A table that validation has found. */
    public Table table(String written) {
        return member.flows().declared(written).orElseThrow();
    }
}
