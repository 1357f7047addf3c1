package org.loadstone.plan.internal.rules;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.loadstone.model.Table;
import org.loadstone.model.design.Kind;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.Suggestions;
import org.loadstone.model.design.TableName;
import org.loadstone.model.design.Tables;
import org.loadstone.plan.Flows;
import org.loadstone.sql.analysis.SqlFacts;
import org.loadstone.sql.text.SqlLexer;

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

    /** An expression is put in parentheses inside our own statement, so it must not be able to leave them. */
    static void checkExpression(String sql, EObject owner, EStructuralFeature feature, Report report) {
        int depth = 0;
        boolean escapes = sql.isBlank();
        List<SqlLexer.Piece> pieces = SqlLexer.pieces(sql + "\n;");
        for (SqlLexer.Piece piece : pieces.subList(0, pieces.size() - 1)) {
            escapes |= piece.type() == SqlLexer.Type.SEMICOLON;
            for (char next : piece.type() == SqlLexer.Type.CODE ? piece.text().toCharArray() : new char[0]) {
                depth += next == '(' ? 1 : next == ')' ? -1 : 0;
                escapes |= depth < 0;
            }
        }
        if (escapes || depth != 0 || pieces.get(pieces.size() - 1).type() != SqlLexer.Type.SEMICOLON) {
            report.error(
                    owner,
                    feature,
                    "This must be one SQL expression, with its parentheses and quotes closed and no semicolon.");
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
            TableName table = use.table().at(location);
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

    /** The query's column names, with null for one that has none; or empty if only the database can tell. */
    Optional<List<String>> columns(SqlFacts facts) {
        List<String> names = new ArrayList<>();
        for (SqlFacts.Output output : facts.outputs()) {
            if (output.allOf() == null) {
                names.add(output.name());
                continue;
            }
            // A table that is not ours may have more columns than the design declares.
            Optional<Table> table = flows.declared(output.allOf().at(location))
                    .filter(found -> !found.isExternal() && found.getView() == null);
            if (table.isEmpty()) {
                return Optional.empty();
            }
            Tables.columns(table.get()).forEach(column -> names.add(Names.physical(column.getName())));
        }
        return names.isEmpty() ? Optional.empty() : Optional.of(names);
    }
}
