package org.loadstone.plan;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.loadstone.model.Copy;
import org.loadstone.model.Mapping;
import org.loadstone.model.Operator;
import org.loadstone.model.SourceOperator;
import org.loadstone.model.SqlWork;
import org.loadstone.model.Task;
import org.loadstone.model.design.Operators;
import org.loadstone.model.design.TableName;
import org.loadstone.model.design.Tables;
import org.loadstone.sql.analysis.SqlFacts;

/** The tables that a task's work reads, by their roles. Unless the task names its primary sources, all but lookups are. */
public record Sources(List<TableName> primary, List<TableName> auxiliary, List<TableName> lookups) {
    public static Sources of(PlanMember member) {
        Task task = member.task();
        Set<TableName> read = read(member);
        List<TableName> auxiliary = task.getAuxiliaries().stream()
                .map(source -> identity(source.getTable()))
                .distinct()
                .toList();
        List<TableName> primary = task.getPrimaryTables().isEmpty()
                ? read.stream().filter(table -> !auxiliary.contains(table)).toList()
                : task.getPrimaryTables().stream()
                        .map(Sources::identity)
                        .distinct()
                        .toList();
        if (task.getWork() instanceof Mapping mapping) {
            Operators.tablesRead(mapping, member.flows().scope()).forEach(table -> read.add(identity(table)));
        }
        read.removeAll(primary);
        read.removeAll(auxiliary);
        return new Sources(primary, auxiliary, List.copyOf(read));
    }

    /** What its work reads, through views too, less the tables of lookups and those that it loads. */
    public static Set<TableName> read(PlanMember member) {
        Task task = member.task();
        Set<TableName> read = new LinkedHashSet<>();
        Consumer<String> add = table -> add(identity(table), member.flows(), read);
        if (task.getWork() instanceof Copy copy) {
            add.accept(copy.getTable());
        } else if (task.getWork() instanceof Mapping mapping) {
            for (Operator operator : Operators.expanded(mapping, member.flows().scope())) {
                if (operator instanceof SourceOperator source && source.getTable() != null) {
                    add.accept(source.getTable());
                }
            }
        } else if (task.getWork() instanceof SqlWork work) {
            for (String sql : statements(task)) {
                for (SqlFacts.Use use :
                        member.flows().facts(member.parameters().shape(sql)).uses()) {
                    if (use.access() == SqlFacts.Access.READ && !Flows.isSystem(use.table())) {
                        add(
                                Flows.identity(member.flows().meant(use.table(), work.getLocation())),
                                member.flows(),
                                read);
                    }
                }
            }
        }
        task.getReads().forEach(add);
        Map<TableName, TaskTables.Write> writes = member.tables().writes();
        read.removeIf(table -> writes.containsKey(table)
                && (writes.size() == 1 || writes.get(table).fills()));
        return read;
    }

    /** The SQL of a task's work, for both modes. */
    public static List<String> statements(Task task) {
        if (!(task.getWork() instanceof SqlWork work)) {
            return List.of();
        }
        return task.getIncrementalSql() == null
                ? List.of(work.getSql())
                : List.of(work.getSql(), task.getIncrementalSql());
    }

    private static void add(TableName table, Flows flows, Set<TableName> read) {
        if (read.add(table)) {
            flows.declared(table)
                    .filter(view -> view.getView() != null && !Tables.isCaptured(view))
                    .ifPresent(view -> flows.inputs(view).forEach(input -> add(input, flows, read)));
        }
    }

    static TableName identity(String written) {
        return Flows.identity(TableName.parse(written));
    }

    /** Those that have refresh dates. */
    public List<TableName> dated() {
        return auxiliary.isEmpty()
                ? primary
                : Stream.concat(primary.stream(), auxiliary.stream()).toList();
    }
}
