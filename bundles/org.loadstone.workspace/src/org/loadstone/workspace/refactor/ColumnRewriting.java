package org.loadstone.workspace.refactor;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EObject;
import org.loadstone.model.Assertion;
import org.loadstone.model.AssertionKind;
import org.loadstone.model.Column;
import org.loadstone.model.Constraint;
import org.loadstone.model.Copy;
import org.loadstone.model.DesignObject;
import org.loadstone.model.Formula;
import org.loadstone.model.Load;
import org.loadstone.model.LodeFactory;
import org.loadstone.model.LodePackage.Literals;
import org.loadstone.model.Mapping;
import org.loadstone.model.Operator;
import org.loadstone.model.OperatorGraph;
import org.loadstone.model.Publication;
import org.loadstone.model.Query;
import org.loadstone.model.SubMapping;
import org.loadstone.model.Table;
import org.loadstone.model.TargetOperator;
import org.loadstone.model.Task;
import org.loadstone.model.UnpivotOperator;
import org.loadstone.model.design.ImpliedTables;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.Operators;
import org.loadstone.model.design.TableName;
import org.loadstone.model.design.Tables;
import org.loadstone.plan.Flows;
import org.loadstone.plan.Parameters;
import org.loadstone.plan.Planner;
import org.loadstone.sql.analysis.SqlFacts;
import org.loadstone.sql.mapping.FlowColumn;
import org.loadstone.sql.mapping.MappingFlow;
import org.loadstone.sql.text.Sql;
import org.loadstone.sql.text.SqlSpot;
import org.loadstone.sql.text.SqlStatement;
import org.loadstone.sql.text.SqlToken;

/** Renames a column within one document. Loads match columns by name, so each is given a link that keeps it as it was. */
final class ColumnRewriting {
    private static final String NEW_MATCH =
            "it would start to fill '%s' by name. Link that column in a mapping first, or choose another name.";

    private final Planner planner;
    private final Draft draft;
    private final Flows flows;
    private final Table holder;
    private final TableName table;
    private final String old;
    private final String renamed;

    ColumnRewriting(Planner planner, Draft draft, Table holder, String old, String renamed) {
        this.planner = planner;
        this.draft = draft;
        this.flows = planner.flows(
                planner.design().scope(draft.document().ref().container()).orElseThrow());
        this.holder = holder;
        this.table = Flows.identity(TableName.of(holder));
        this.old = old;
        this.renamed = renamed;
    }

    /** @param spots those of the document that run in the table's location */
    void run(List<SqlSpot> spots) {
        DesignObject object = draft.document().object();
        spots.stream()
                .filter(spot -> spot.owner() instanceof Load
                        || SqlHomes.graphOf(spot.owner()).isEmpty())
                .forEach(this::rewrite);
        if (object instanceof Table declared) {
            rewrite(declared);
        } else if (object instanceof SubMapping mapping) {
            rewrite(mapping, LodeFactory.eINSTANCE.createTask());
        } else if (object instanceof Task task) {
            rewrite(task);
        } else if (object instanceof Publication publication) {
            publication.getOutlines().stream()
                    .flatMap(outline -> outline.getLinks().stream())
                    .filter(link -> isIt(Names.afterFirst(link.getTable())))
                    .forEach(link -> rename(link, Literals.OUTLINE_LINK__COLUMN, "rests a member on it"));
        }
    }

    private boolean isIt(String written) {
        return written != null && Flows.identity(TableName.parse(written)).equals(table);
    }

    /** Whether the spot is an expression over the table's rows. */
    private boolean isOverIt(SqlSpot spot) {
        if (spot.owner() instanceof Assertion check) {
            return check.getKind() == AssertionKind.TOTAL
                    && spot.feature() == Literals.ASSERTION__SQL
                    && ImpliedTables.checkedBy(check).filter(this::isIt).isPresent();
        }
        return spot.owner() instanceof Constraint
                ? isIt(draft.document().object().getName())
                : spot.owner() instanceof Load load && isIt(load.getTable());
    }

    private void rewrite(SqlSpot spot) {
        boolean implied = isOverIt(spot);
        SqlRenaming sql = new SqlRenaming(spot.text());
        if (SqlHomes.seesChanges(spot, holder)) {
            sql.includeChanges();
        }
        draft.replace(spot, sql.column(table, Names.physical(old), Names.physical(renamed), implied), "uses it in SQL");
        if (sql.captures(table, Names.physical(renamed))) {
            clash(
                    "its SQL already uses '%s' for something else. Qualify that with its table, or give it another alias.");
        }
        if (sql.isDoubtful()) {
            draft.refer(spot.owner(), spot.feature(), spot.index(), "may use it through * or USING");
            draft.note("its SQL may use '" + old + "' through * or USING. Check it.");
        }
    }

    /** @param sentence has %s for the new name */
    private void clash(String sentence) {
        if (!Names.same(old, renamed)) {
            draft.obstruct(sentence.formatted(renamed));
        }
    }

    private void rename(EObject owner, EAttribute feature, String description) {
        List<String> values = Values.of(owner, feature);
        for (int i = 0; i < values.size(); i++) {
            if (Names.same(values.get(i), old)) {
                draft.refer(owner, feature, i, description);
                Values.set(draft.copyOf(owner), feature, i, renamed);
            }
        }
    }

    private void rewrite(Table declared) {
        declared.getColumns().stream()
                .filter(column -> isIt(column.getReferences()))
                .forEach(column -> rename(column, Literals.COLUMN__REFERENCED_COLUMN, "references it"));
        if (!isIt(declared.getName())) {
            return;
        }
        declared.getIndexes().forEach(index -> rename(index, Literals.INDEX__COLUMNS, "indexes it"));
        declared.getStatistics()
                .forEach(group -> rename(group, Literals.STATISTICS__COLUMNS, "keeps statistics of it"));
        rename(declared, Literals.TABLE__CAPTURE_COLUMN, "captures changes by it");
        declared.getColumns().stream()
                .filter(column -> Names.same(column.getName(), old))
                .map(column -> draft.copyOf(column, Column.class))
                .forEach(column -> {
                    if (!Tables.isOurs(declared) || declared.getView() != null) {
                        draft.note(
                                "deploying does not rename this column. Its source must have '" + renamed + "' too.");
                    } else if (!Names.physical(old).equals(Names.physical(renamed))) {
                        Values.addFormerName(column.getRenamedFrom(), column.getName(), renamed);
                    }
                    column.setName(renamed);
                });
    }

    private void rewrite(Task task) {
        ColumnUse.in(task).stream()
                .filter(use -> isIt(use.table()))
                .forEach(use -> rename(use.owner(), use.feature(), use.purpose()));
        if (!Names.same(old, renamed)) {
            SourceKeys.keep(
                    draft, planner.changeFlow(Set.of(flows.scope())), other -> isIt(other.getName()), old, renamed);
        }
        if (task.getWork() instanceof Mapping mapping) {
            rewrite(mapping, task);
        } else if (task.getLoad() != null && task.getWork() instanceof Copy copy) {
            linkCopy(task, copy);
        } else if (task.getLoad() != null
                && task.getWork() instanceof Query query
                && isIt(task.getLoad().getTable())) {
            linkQuery(task, query, query, Literals.SQL_WORK__SQL);
            if (task.getIncrementalSql() != null) {
                linkQuery(task, query, task, Literals.TASK__INCREMENTAL_SQL);
            }
        }
    }

    private boolean has(String written, String column) {
        return flows.declared(written)
                .flatMap(found -> Tables.column(found, column))
                .isPresent();
    }

    private void linkCopy(Task task, Copy copy) {
        boolean from = isIt(copy.getTable());
        boolean into = isIt(task.getLoad().getTable());
        boolean matched = has(copy.getTable(), old) && has(task.getLoad().getTable(), old);
        if (from != into
                && (from ? has(task.getLoad().getTable(), renamed) : !matched && has(copy.getTable(), renamed))) {
            clash(NEW_MATCH);
        }
        if (from != into && matched) {
            draft.refer(copy, Literals.COPY__TABLE, 0, into ? "fills it by name" : "copies it by name");
            TargetOperator target = Operators.replaceCopy(draft.copyOf(task, Task.class));
            link(target, into ? renamed : old, Sql.nameIfNeeded(Names.physical(into ? old : renamed)));
            draft.note("its copy becomes a mapping, since the column now has two names.");
        }
    }

    /** @param owner with {@code feature}, where the query's SQL is */
    private void linkQuery(Task task, Query query, EObject owner, EAttribute feature) {
        SqlFacts facts = flows.facts(parameters(task).shape((String) owner.eGet(feature)));
        Optional<List<String>> outputs = flows.columns(facts, query.getLocation());
        boolean delivered = outputs.orElse(List.of()).stream().anyMatch(Names.physical(old)::equalsIgnoreCase);
        boolean followsByItself = facts.outputs().stream()
                .anyMatch(output -> output.allOf() != null
                        && Flows.identity(flows.meant(output.allOf(), query.getLocation()))
                                .equals(table));
        if (!delivered && outputs.orElse(List.of()).stream().anyMatch(Names.physical(renamed)::equalsIgnoreCase)) {
            clash(NEW_MATCH);
        }
        if (followsByItself || (!delivered && outputs.isPresent())) {
            return;
        }
        draft.refer(owner, feature, 0, "fills it by name");
        String sql = (String) draft.copyOf(owner).eGet(feature);
        Optional<String> aliased = new SqlRenaming(sql).output(Names.physical(old), Names.physical(renamed));
        if (aliased.isEmpty() && !delivered) {
            draft.note("if its query delivers '" + old + "', it must now deliver '" + renamed + "'. Check it.");
            return;
        }
        draft.copyOf(owner)
                .eSet(
                        feature,
                        aliased.orElseGet(() -> "select *, " + Sql.nameIfNeeded(Names.physical(old)) + " as "
                                + Sql.nameIfNeeded(Names.physical(renamed)) + " from "
                                + Sql.enclosed(SqlStatement.single(sql))
                                + " as delivered"));
    }

    private Parameters parameters(Task task) {
        return new Parameters(planner.design(), flows.scope(), task, null, null);
    }

    private static void link(TargetOperator target, String column, String expression) {
        Formula formula = LodeFactory.eINSTANCE.createFormula();
        formula.setName(column);
        formula.setExpression(expression);
        target.getFormulas().add(formula);
    }

    private void rewrite(OperatorGraph graph, Task task) {
        MappingFlow flow = flows.flow(graph, parameters(task));
        for (Operator operator : graph.getOperators()) {
            checkClashes(operator, flow);
            for (SqlSpot spot : SqlSpot.in(List.of(operator))) {
                if (!(spot.owner() instanceof Load)) {
                    draft.replace(
                            spot,
                            renamedIn(
                                    spot.text(),
                                    flow.visibleColumns(operator, spot),
                                    Sql.nameIfNeeded(Names.physical(renamed))),
                            "uses it in a mapping");
                }
            }
            for (EAttribute list : List.of(Literals.KEYED_OPERATOR__KEY_COLUMNS, Literals.UNPIVOT_OPERATOR__COLUMNS)) {
                List<String> names =
                        operator.eClass().getEAllAttributes().contains(list) ? Values.of(operator, list) : List.of();
                IntStream.range(0, names.size())
                        .mapToObj(i -> new SqlSpot(operator, list, i, names.get(i)))
                        .forEach(spot -> draft.replace(
                                spot,
                                renamedIn(spot.text().replace('`', '"'), flow.visibleColumns(operator, spot), renamed)
                                        .replace('"', '`'),
                                "uses it in a mapping"));
            }
            if (operator instanceof TargetOperator target) {
                relink(target, flow);
            }
        }
    }

    private void checkClashes(Operator operator, MappingFlow flow) {
        List<SqlSpot> spots = SqlSpot.in(List.of(operator));
        List<FlowColumn> inSight = Stream.of(
                        flow.inputColumns(operator).values().stream(),
                        Stream.of(flow.columns(operator)),
                        spots.stream().map(spot -> flow.visibleColumns(operator, spot)))
                .flatMap(lists -> lists)
                .flatMap(List::stream)
                .toList();
        boolean seesIt = inSight.stream().anyMatch(this::isRenamed);
        boolean seesNamesake =
                inSight.stream().anyMatch(column -> column.bare().equalsIgnoreCase(Names.physical(renamed)));
        boolean inSubquery = spots.stream()
                .filter(spot -> !(spot.owner() instanceof Load))
                .flatMap(spot -> SqlToken.of(spot.text()).stream())
                .anyMatch(token -> token.isName() && token.folded().equals(Names.folded(renamed)));
        if (seesIt && (seesNamesake || inSubquery)) {
            clash("its mapping already has a column '%s' beside this one. Give that another name first.");
        }
        if (operator instanceof UnpivotOperator unpivot
                && seesIt
                && unpivot.getColumns().stream().anyMatch(column -> Names.same(column, old))) {
            draft.obstruct("it unpivots '" + old
                    + "', so that name is data. Keep the name with an expression before the unpivot: " + old + " = \""
                    + old + "\".");
        }
        if (operator instanceof TargetOperator target) {
            boolean into = isIt(target.getTable());
            String open = into ? old : renamed;
            if (has(target.getTable(), open)
                    && (into ? seesNamesake : seesIt)
                    && flow.links(target).stream()
                            .noneMatch(link -> link.column().equalsIgnoreCase(Names.physical(open)))) {
                clash(NEW_MATCH);
            }
        }
    }

    private boolean isRenamed(FlowColumn column) {
        return column.origin() != null
                && Names.same(column.origin().getName(), old)
                && isIt(((Table) column.origin().eContainer()).getName());
    }

    private String renamedIn(String sql, List<FlowColumn> visible, String replacement) {
        List<SqlToken> tokens = SqlToken.of(sql);
        StringBuilder text = new StringBuilder(sql);
        for (int i = tokens.size() - 1; i >= 0; i--) {
            SqlToken token = tokens.get(i);
            String qualifier =
                    i > 1 && tokens.get(i - 1).is(".") ? tokens.get(i - 2).folded() : null;
            boolean keyword = (i > 1 && tokens.get(i - 2).is("extract"))
                    || (i > 0 && tokens.get(i - 1).is("as"))
                    || (i + 1 < tokens.size() && tokens.get(i + 1).is("("));
            if (token.isName()
                    && !keyword
                    && visible.stream()
                            .anyMatch(column -> column.answersTo(qualifier, token.folded()) && isRenamed(column))) {
                text.replace(token.offset(), token.end(), replacement);
            }
        }
        return text.toString();
    }

    private void relink(TargetOperator target, MappingFlow flow) {
        boolean into = isIt(target.getTable());
        if (into) {
            target.getFormulas().forEach(formula -> rename(formula, Literals.FORMULA__NAME, "fills it"));
        }
        for (MappingFlow.Link link : flow.links(target)) {
            if (link.byName()
                    && link.column().equalsIgnoreCase(Names.physical(old))
                    && into != isRenamed(link.from().get(0))) {
                draft.refer(target, Literals.LOAD__TABLE, 0, into ? "fills it by name" : "loads it by name");
                link(
                        draft.copyOf(target, TargetOperator.class),
                        into ? renamed : old,
                        into ? link.from().get(0).sql() : Sql.nameIfNeeded(Names.physical(renamed)));
            }
        }
    }
}
