package org.loadstone.plan;

import java.util.ArrayList;
import java.util.List;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.loadstone.model.LodePackage;
import org.loadstone.model.SqlWork;
import org.loadstone.model.Task;

/**
 * A piece of SQL in a task.
 *
 * @param owner with {@code feature}, where it is written
 */
public record TaskSql(EObject owner, EStructuralFeature feature, String text) {
    public static List<TaskSql> of(Task task) {
        List<TaskSql> all = new ArrayList<>(2);
        if (task.getWork() instanceof SqlWork work) {
            all.add(new TaskSql(work, LodePackage.Literals.SQL_WORK__SQL, work.getSql()));
        }
        if (task.getLoad() != null && task.getLoad().getCondition() != null) {
            all.add(new TaskSql(
                    task.getLoad(),
                    LodePackage.Literals.LOAD__CONDITION,
                    task.getLoad().getCondition()));
        }
        return all;
    }
}
