package org.loadstone.plan.internal.rules;

import java.util.Optional;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.loadstone.model.Column;
import org.loadstone.model.Load;
import org.loadstone.model.LoadType;
import org.loadstone.model.LodePackage.Literals;
import org.loadstone.model.Table;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.Suggestions;
import org.loadstone.model.design.Tables;
import org.loadstone.plan.Flows;
import org.loadstone.sql.rows.ColumnMatch;

/** The rules for loading rows into a table. */
final class LoadRules {
    private LoadRules() {}

    /** Returns the target if it can be loaded. */
    static Optional<Table> check(Load load, Flows flows, Report report) {
        if (load.getCondition() != null) {
            SqlRules.checkExpression(load.getCondition(), load, Literals.LOAD__CONDITION, report);
        }
        Optional<Table> found = report.table(flows, load.getTable(), load, Literals.LOAD__TABLE, 0);
        if (found.isEmpty()) {
            return found;
        }
        Table target = found.get();
        if (target.getView() != null || target.getFile() != null) {
            report.error(
                    load,
                    Literals.LOAD__TABLE,
                    target.getName() + " is a " + (target.getView() == null ? "file" : "view")
                            + ", which cannot be loaded. Name a database table.");
            return Optional.empty();
        }
        report.columns(target, load.getMergeKey(), load, Literals.LOAD__MERGE_KEY);
        if (load.getType() == LoadType.MERGE
                && load.getMergeKey().isEmpty()
                && Tables.key(target).isEmpty()) {
            report.error(
                    load,
                    Literals.LOAD__TABLE,
                    target.getName()
                            + " has no key to merge by. Mark its key columns 'key', or write: merge by (a, b).");
        }
        return found;
    }

    static void checkColumns(
            ColumnMatch match,
            String source,
            Load load,
            Table target,
            EObject at,
            EStructuralFeature feature,
            Report report) {
        Optional<String> gap = match.gap(source, Tables.loadKey(load, target));
        if (gap.isPresent()) {
            report.error(at, feature, gap.get());
            return;
        }
        for (Column column : match.unfilled()) {
            Suggestions.closest(Names.bare(column.getName()), match.unused())
                    .ifPresent(near -> report.warning(
                            at,
                            feature,
                            0,
                            "Nothing fills the column '" + column.getName() + "' of " + target.getName() + ", and '"
                                    + near + "' is loaded nowhere. Did you mean them to have the same name?"));
        }
    }
}
