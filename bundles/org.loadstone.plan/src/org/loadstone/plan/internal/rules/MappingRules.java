package org.loadstone.plan.internal.rules;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.loadstone.model.InputOperator;
import org.loadstone.model.LoadType;
import org.loadstone.model.LodeFactory;
import org.loadstone.model.LodePackage.Literals;
import org.loadstone.model.Mapping;
import org.loadstone.model.Operator;
import org.loadstone.model.OperatorGraph;
import org.loadstone.model.OutputOperator;
import org.loadstone.model.SourceOperator;
import org.loadstone.model.SubMapping;
import org.loadstone.model.Table;
import org.loadstone.model.TargetOperator;
import org.loadstone.model.Task;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.Operators;
import org.loadstone.model.design.TableName;
import org.loadstone.plan.Flows;
import org.loadstone.plan.Parameters;
import org.loadstone.sql.mapping.FlowColumn;
import org.loadstone.sql.mapping.MappingFlow;
import org.loadstone.sql.text.SqlSpot;

/** The rules for a mapping as a whole. Those for each operator are found as its columns flow. */
public final class MappingRules {
    private final Flows flows;
    private final Parameters parameters;
    private final Report report;

    MappingRules(Flows flows, Parameters parameters, Report report) {
        this.flows = flows;
        this.parameters = parameters;
        this.report = report;
    }

    public static void check(SubMapping mapping, Flows flows, Report report) {
        Parameters parameters =
                new Parameters(report.design(), flows.scope(), LodeFactory.eINSTANCE.createTask(), null, null);
        new MappingRules(flows, parameters, report).checkOperators(mapping);
        if (Operators.all(mapping, OutputOperator.class).size() != 1) {
            report.error(mapping, null, "A sub-mapping needs exactly one output.");
        }
        Operators.all(mapping, TargetOperator.class)
                .forEach(target -> report.error(target, null, "A sub-mapping cannot load a table. Use an output."));
        Operators.all(mapping, InputOperator.class).forEach(input -> report.duplicates(input.getColumns(), "column"));
    }

    void check(Mapping mapping) {
        MappingFlow flow = checkOperators(mapping);
        List<TargetOperator> targets = Operators.all(mapping, TargetOperator.class);
        mapping.getOperators().stream()
                .filter(operator -> operator instanceof InputOperator || operator instanceof OutputOperator)
                .forEach(operator -> report.error(
                        operator, null, "Only a sub-mapping has inputs and an output. Use a source or a target."));
        if (targets.isEmpty()) {
            report.error(mapping, null, "This mapping has no target. Add the table that it loads.");
            return;
        }
        String location = TableName.parse(targets.get(0).getTable()).location();
        Set<TableName> written = new HashSet<>();
        for (TargetOperator target : targets) {
            TableName name = TableName.parse(target.getTable());
            if (!name.location().equals(location)) {
                report.error(
                        target,
                        Literals.LOAD__TABLE,
                        "A task is one transaction, so all its targets must be in one location, here '" + location
                                + "'. Split the task.");
            }
            if (!written.add(Flows.identity(name))
                    && target.getType() == LoadType.REPLACE
                    && target.getCondition() == null) {
                report.error(
                        target,
                        Literals.LOAD__TYPE,
                        "This replaces the rows that an earlier target loads into " + name
                                + ". Use a union, or append.");
            }
            LoadRules.check(target, flows, report)
                    .filter(table -> flow.firstError(target).isEmpty())
                    .ifPresent(table -> checkColumns(flow, target, table));
        }
        for (SqlSpot spot : SqlSpot.in(mapping.getOperators())) {
            if (spot.hasSubquery()) {
                new SqlRules(flows, location, spot.owner(), spot.feature(), report)
                        .checkTables(flows.facts(SqlSpot.asQuery(parameters.shape(spot.text()))));
            }
        }
        checkFileAppends(mapping, targets);
    }

    private MappingFlow checkOperators(OperatorGraph graph) {
        MappingFlow flow = flows.flow(graph, parameters);
        flow.faults()
                .forEach(fault ->
                        report.add(fault.severity(), fault.at(), fault.feature(), fault.index(), fault.message()));
        Set<Operator> used = new HashSet<>();
        graph.getOperators().stream()
                .filter(end -> end instanceof TargetOperator || end instanceof OutputOperator)
                .forEach(end -> used.addAll(Operators.upstream(graph, end)));
        graph.getOperators().stream()
                .filter(operator -> !used.isEmpty() && !used.contains(operator))
                .forEach(operator -> report.warning(
                        operator,
                        null,
                        0,
                        "The rows of '" + operator.getName() + "' go nowhere. Connect it, or remove it."));
        return flow;
    }

    private void checkColumns(MappingFlow flow, TargetOperator target, Table table) {
        Set<String> delivered = new LinkedHashSet<>(
                flow.columns(target).stream().map(FlowColumn::name).toList());
        Set<FlowColumn> linked = flow.links(target).stream()
                .flatMap(link -> link.from().stream())
                .collect(Collectors.toSet());
        Set<String> filled = delivered.stream().map(Names::fold).collect(Collectors.toSet());
        flow.inputColumns(target).values().stream()
                .flatMap(List::stream)
                .filter(column -> !linked.contains(column) && !filled.contains(Names.fold(column.name())))
                .forEach(column -> delivered.add(column.name()));
        if (!flow.inputColumns(target).isEmpty()) {
            LoadRules.checkColumns(
                    List.copyOf(delivered), "The mapping", target, table, target, Literals.LOAD__TABLE, report);
        }
    }

    private void checkFileAppends(Mapping mapping, List<TargetOperator> targets) {
        boolean readsFiles = Operators.all(mapping, SourceOperator.class).stream()
                .map(SourceOperator::getTable)
                .filter(Objects::nonNull)
                .anyMatch(table -> flows.declared(table).map(Table::getFile).isPresent());
        if (readsFiles
                && flows.appendedFiles((Task) mapping.eContainer(), parameters).isEmpty()) {
            targets.stream()
                    .filter(target -> target.getType() == LoadType.APPEND && !target.isIfEmpty())
                    .forEach(target -> report.warning(
                            target,
                            Literals.LOAD__TYPE,
                            0,
                            "Every run appends the same files again: only a mapping with one source and only appending targets skips those that it has loaded."
                                    + " Merge, or stage the files in a task of their own."));
        }
    }
}
