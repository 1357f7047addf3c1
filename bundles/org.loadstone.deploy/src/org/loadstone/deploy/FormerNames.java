package org.loadstone.deploy;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.loadstone.lang.Lode;
import org.loadstone.model.Column;
import org.loadstone.model.Table;
import org.loadstone.model.design.Design;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.TableName;
import org.loadstone.model.design.Tables;
import org.loadstone.repository.Revision;
import org.loadstone.workspace.Workspace;

/** What a table and its columns were called before, beyond and within what {@code renamed from} says. */
final class FormerNames {
    private final Workspace workspace;
    private final Design design;
    private final boolean anyReverted;

    FormerNames(Workspace workspace) {
        this.workspace = workspace;
        this.design = workspace.design();
        this.anyReverted = workspace.repository().applications().all().stream()
                .anyMatch(application -> application.reverted().isPresent());
    }

    Optional<Table> declared(TableName name) {
        return design.containers().stream()
                .flatMap(scope -> scope.table(name).stream())
                .findFirst();
    }

    /** Reverting a patch restores the old text, which knows nothing of the names that the database may have now. */
    Deployable withReverted(Deployable next) {
        List<Revision> history =
                anyReverted ? workspace.repository().revisions().history(next.ref()) : List.of();
        Table table = history.isEmpty() ? next.table() : EcoreUtil.copy(next.table());
        for (int i = 1; i < history.size(); i++) {
            if (history.get(i - 1).reverts().isPresent() && !history.get(i).isDeletion()) {
                addNames((Table) Lode.read(history.get(i).text()), table);
            }
        }
        return new Deployable(next.ref(), table, next.name(), next.inputs(), next.rival());
    }

    private void addNames(Table reverted, Table table) {
        if (declared(TableName.of(reverted)).isEmpty()) {
            table.getRenamedFrom().add(reverted.getName());
        }
        for (Column column : reverted.getColumns()) {
            column.getRenamedFrom().stream()
                    .filter(name -> Tables.column(table, column.getName()).isEmpty())
                    .flatMap(name -> Tables.column(table, name).stream())
                    .findFirst()
                    .ifPresent(restored -> restored.getRenamedFrom().add(column.getName()));
        }
    }

    /** The table, or one of its columns, if it has exchanged names with others. No database shows whether it has followed. */
    Optional<String> exchanged(Table table) {
        Function<String, List<String>> ofTable = name -> declared(TableName.parse(name))
                .<List<String>>map(Table::getRenamedFrom)
                .orElse(List.of());
        Function<String, List<String>> ofColumn = name -> Tables.column(table, name)
                .<List<String>>map(Column::getRenamedFrom)
                .orElse(List.of());
        return !table.getRenamedFrom().isEmpty() && leadsBack(table.getName(), ofTable)
                ? Optional.of(table.getName())
                : table.getColumns().stream()
                        .filter(column -> !column.getRenamedFrom().isEmpty())
                        .map(Column::getName)
                        .filter(name -> leadsBack(name, ofColumn))
                        .findFirst()
                        .map(name -> "Column " + name);
    }

    private static boolean leadsBack(String name, Function<String, List<String>> formerNames) {
        Set<String> seen = new HashSet<>();
        Deque<String> open = new ArrayDeque<>(formerNames.apply(name));
        open.removeIf(former -> Names.same(former, name));
        while (!open.isEmpty()) {
            String former = open.pop();
            if (seen.add(Names.key(former))) {
                open.addAll(formerNames.apply(former));
            }
        }
        return seen.contains(Names.key(name));
    }
}
