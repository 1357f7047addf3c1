package org.loadstone.catalog.internal.olap;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.loadstone.catalog.entry.EntryIds;
import org.loadstone.catalog.entry.Link;
import org.loadstone.model.OutlineLink;
import org.loadstone.model.Table;
import org.loadstone.model.design.Document;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.TableName;
import org.loadstone.model.design.Tables;
import org.loadstone.plan.Flows;
import org.loadstone.plan.Planner;
import org.loadstone.sql.analysis.ColumnFacts;
import org.loadstone.sql.analysis.ExpressionFacts;
import org.loadstone.sql.analysis.Feeds;
import org.loadstone.sql.analysis.Origin;
import org.loadstone.sql.analysis.Role;
import org.loadstone.sql.analysis.TableShape;

/** Finds the design's tables and columns that an outline names. What it cannot tell is unknown. */
final class Warehouse {
    private static final int NAMED = 5;

    private final Planner planner;
    private final Map<String, Map<TableName, List<Table>>> byName = new HashMap<>();
    private final Map<String, ColumnFacts.Rows> queries = new HashMap<>();
    private final Set<String> unresolved = new LinkedHashSet<>();

    /** @param location null for any */
    Warehouse(Planner planner, String location) {
        this.planner = planner;
        for (Document document : planner.design().documents()) {
            if (document.object() instanceof Table table && !table.isInactive() && table.getFile() == null) {
                TableName name = Flows.identity(TableName.of(table));
                if (location == null || Names.same(location, name.location())) {
                    byName.computeIfAbsent(Names.fold(name.name()), key -> new TreeMap<>())
                            .computeIfAbsent(name, key -> new ArrayList<>())
                            .add(table);
                }
            }
        }
    }

    /** The id of a table or its column. @param schema may be null @param column null for the table itself */
    String find(String schema, String table, String column) {
        Map<TableName, List<Table>> named = byName.getOrDefault(Names.fold(table), Map.of());
        List<TableName> fitting = fitting(schema, named);
        String written = (schema == null ? "" : schema + ".") + table;
        if (fitting.size() != 1) {
            unresolved.add(written
                    + (fitting.isEmpty()
                            ? ""
                            : fitting.stream()
                                    .map(TableName::toString)
                                    .collect(Collectors.joining(" or ", " (", ")"))));
            return EntryIds.unknown(column == null ? written : written + "." + column);
        }
        String id = EntryIds.table(fitting.get(0));
        if (column != null && named.get(fitting.get(0)).stream().noneMatch(declared -> mayHave(declared, column))) {
            unresolved.add(written + "." + column);
            return EntryIds.unknown(written + "." + column);
        }
        return column == null ? id : EntryIds.column(id, column);
    }

    private static List<TableName> fitting(String schema, Map<TableName, List<Table>> named) {
        // A configuration may give the design's default schema any name.
        return Stream.of(Objects.requireNonNullElse(schema, ""), "")
                .map(wanted -> named.keySet().stream()
                        .filter(name -> name.schema().orElse("").equalsIgnoreCase(wanted))
                        .toList())
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElse(schema == null ? List.copyOf(named.keySet()) : List.of());
    }

    private boolean mayHave(Table table, String column) {
        return columns(table)
                .map(names -> names.stream().anyMatch(column::equalsIgnoreCase))
                .orElse(true);
    }

    /** Empty for a view whose SQL does not tell. */
    private Optional<List<String>> columns(Table table) {
        if (table.getView() == null) {
            return Optional.of(Tables.columns(table).stream()
                    .map(column -> Names.bare(column.getName()))
                    .toList());
        }
        Flows flows = planner.flows(planner.design()
                .scope(planner.design().documentOf(table).ref().container())
                .orElseThrow());
        return flows.columns(flows.facts(table.getView()), TableName.of(table).location());
    }

    /** What a query in the outline's file, or a column of it, rests on. @param column null for its rows */
    List<Link> query(String sql, String alias, String column) {
        ColumnFacts.Rows rows = queries.computeIfAbsent(
                sql,
                any -> planner.columnCache()
                        .facts(sql, "", Set.of(), this::shape)
                        .result());
        Feeds feeds = column == null
                ? rows.which().and(rows.rest())
                : rows.column(Names.fold(column))
                        .orElseGet(() -> Feeds.unknown(alias + " has no column " + column, Feeds.NONE))
                        .and(rows.which().as(Role.FILTER));
        return feeds.origins().entrySet().stream()
                .filter(origin -> !origin.getKey().isGenerated()
                        && (origin.getKey().role() != Role.FILTER
                                || origin.getKey().column() != null))
                .map(origin -> link(origin.getKey(), origin.getValue()))
                .toList();
    }

    private Link link(Origin origin, String expression) {
        if (origin.isUntraced()) {
            return Link.to(Link.Role.SOURCE, EntryIds.unknown(expression));
        }
        String id = find(origin.table().schema().orElse(null), origin.table().name(), origin.column());
        return new Link(
                origin.role() == Role.FILTER ? Link.Role.CONDITION : Link.Role.SOURCE,
                origin.role() == Role.UNKNOWN && !EntryIds.isUnknown(id)
                        ? EntryIds.unknown("perhaps " + EntryIds.label(id))
                        : id,
                "",
                expression);
    }

    private TableShape shape(TableName written) {
        Map<TableName, List<Table>> named = byName.getOrDefault(Names.fold(written.name()), Map.of());
        List<TableName> fitting = fitting(written.schema().orElse(null), named);
        if (fitting.size() != 1) {
            return TableShape.UNDECLARED;
        }
        List<Table> declarations = named.get(fitting.get(0));
        List<String> columns = declarations.stream()
                .flatMap(table -> columns(table).orElse(List.of()).stream())
                .map(Names::fold)
                .distinct()
                .toList();
        return new TableShape(
                columns, !columns.isEmpty() && declarations.stream().noneMatch(Table::isExternal));
    }

    String declared(OutlineLink link) {
        String table = EntryIds.table(TableName.parse(Names.afterFirst(link.getTable())));
        return link.getColumn() == null ? table : EntryIds.column(table, Names.bare(link.getColumn()));
    }

    ExpressionFacts expression(String sql) {
        return planner.flows(planner.design().topLevel()).expression(sql);
    }

    Optional<String> note() {
        return Optional.of(unresolved)
                .filter(names -> !names.isEmpty())
                .map(
                        names -> "What rests on "
                                + names.stream().limit(NAMED).collect(Collectors.joining(", "))
                                + (names.size() > NAMED ? " and " + (names.size() - NAMED) + " more" : "")
                                + " has an unknown source. Declare these in the design or, where several tables fit, name the outline's location.");
    }
}
