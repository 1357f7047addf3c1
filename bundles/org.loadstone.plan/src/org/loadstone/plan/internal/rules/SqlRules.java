package org.loadstone.plan.internal.rules;

import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.loadstone.model.Table;
import org.loadstone.model.design.Kind;
import org.loadstone.model.design.Suggestions;
import org.loadstone.model.design.TableName;
import org.loadstone.plan.Flows;
import org.loadstone.sql.analysis.SqlFacts;
import org.loadstone.sql.text.Clauses;

/** The rules for a piece of SQL, wherever it stands. */
final class SqlRules {
    private final Flows flows;
    private final String location;
    private final EObject owner;
    private final EStructuralFeature feature;
    private final Report report;

    SqlRules(Flows flows, String location, EObject owner, EStructuralFeature feature, Report report) {
        this.flows = flows;
        this.location = location;
        this.owner = owner;
        this.feature = feature;
        this.report = report;
    }

    static void checkExpression(String sql, EObject owner, EStructuralFeature feature, Report report) {
        if (!Clauses.isOneExpression(sql)) {
            report.error(owner, feature, Clauses.NOT_ONE_EXPRESSION);
        }
    }

    void checkQuery(SqlFacts facts) {
        if (facts.statements() != 1
                || facts.transactionControl() != null
                || facts.uses().stream().anyMatch(use -> use.access() != SqlFacts.Access.READ)) {
            report.error(
                    owner,
                    feature,
                    "This must be one query that changes nothing. Other statements belong in a 'sql' task.");
        }
    }

    void checkTables(SqlFacts facts) {
        Set<TableName> seen = new HashSet<>();
        for (SqlFacts.Use use : facts.uses()) {
            TableName table = flows.meant(use.table(), location);
            if (Flows.isSystem(use.table()) || !seen.add(table)) {
                continue;
            }
            Optional<Table> declared = flows.declared(table);
            if (declared.isEmpty()) {
                report.warning(owner, feature, 0, undeclared(table, flows));
            } else if (declared.get().isInactive()) {
                report.error(
                        owner, feature, "Table " + table + " is inactive. Make it active, or make this inactive too.");
            }
        }
    }

    static String undeclared(TableName table, Flows flows) {
        return "The design does not declare table " + table + ". It still counts for order. "
                + Suggestions.didYouMean(
                        table.toString(),
                        flows.scope().names(Kind.TABLE),
                        "Declare it to have it checked and deployed.");
    }
}
