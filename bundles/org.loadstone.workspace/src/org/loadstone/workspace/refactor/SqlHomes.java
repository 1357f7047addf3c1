package org.loadstone.workspace.refactor;

import java.util.Optional;
import org.eclipse.emf.ecore.EObject;
import org.loadstone.model.OperatorGraph;
import org.loadstone.model.SqlWork;
import org.loadstone.model.Table;
import org.loadstone.model.Task;
import org.loadstone.model.design.Loads;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.TableName;
import org.loadstone.plan.TaskTables;
import org.loadstone.sql.text.SqlSpot;

/** Where a piece of SQL runs. */
public final class SqlHomes {
    private SqlHomes() {}

    /** Empty in a sub-mapping, which runs wherever it is used. */
    public static Optional<String> locationOf(SqlSpot spot) {
        for (EObject holder = spot.owner(); holder != null; holder = holder.eContainer()) {
            if (holder instanceof SqlWork work) {
                return Optional.of(Names.key(work.getLocation()));
            }
            if (holder instanceof Table table) {
                return Optional.of(TableName.of(table).location());
            }
            if (holder instanceof Task task && !Loads.of(task).isEmpty()) {
                return Optional.of(TaskTables.targetLocation(task));
            }
        }
        return Optional.empty();
    }

    static Optional<OperatorGraph> graphOf(EObject part) {
        return part == null
                ? Optional.empty()
                : part instanceof OperatorGraph graph ? Optional.of(graph) : graphOf(part.eContainer());
    }
}
