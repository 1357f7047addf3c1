package org.loadstone.deploy;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.loadstone.model.Column;
import org.loadstone.model.Container;
import org.loadstone.model.DesignObject;
import org.loadstone.model.Sequence;
import org.loadstone.model.Table;
import org.loadstone.model.design.Design;
import org.loadstone.model.design.Document;
import org.loadstone.model.design.Kind;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Problem;
import org.loadstone.model.design.Scope;
import org.loadstone.model.design.TableName;
import org.loadstone.model.design.Tables;
import org.loadstone.plan.Flows;
import org.loadstone.plan.Planner;
import org.loadstone.plan.Validator;
import org.loadstone.sql.text.Ddl;
import org.loadstone.workspace.Diagnostics;
import org.loadstone.workspace.Workspace;

/** The design's tables, views and sequences. Where a container and one that extends it both declare one, the clone counts. */
final class Declarations {
    private final Planner planner;
    private final Design design;
    private final Chosen selection;
    private final Map<ObjectRef, List<Problem>> unserved;
    private final Map<TableName, Wanted> wanted = new TreeMap<>();
    private final Map<TableName, DesignObject> leftAlone = new HashMap<>();
    private final Map<TableName, Optional<String>> refusals = new HashMap<>();

    Declarations(Planner planner, Chosen selection, Map<ObjectRef, List<Problem>> unserved) {
        this.planner = planner;
        this.design = planner.design();
        this.selection = selection;
        this.unserved = unserved;
        Map<TableName, List<Document>> documents = new HashMap<>();
        for (Document document : design.documents()) {
            DesignObject object = document.object();
            if (object instanceof Table || object instanceof Sequence) {
                TableName name = Flows.identity(TableName.parse(object.getName()));
                boolean ours = (object instanceof Table table ? Tables.isOurs(table) : !object.isInactive())
                        && design.topLevel()
                                .find(Container.class, document.ref().container())
                                .filter(Container::isInactive)
                                .isEmpty();
                if (ours) {
                    documents.computeIfAbsent(name, key -> new ArrayList<>()).add(document);
                } else {
                    leftAlone.put(name, object);
                }
            }
        }
        documents.forEach((name, ofName) -> wanted.put(name, counting(ofName)));
        for (Scope scope : design.containers()) {
            scope.rejectTables()
                    .forEach(table -> wanted.putIfAbsent(
                            Flows.identity(TableName.of(table)),
                            Wanted.of(scope.ref(table), table, List.of(), Optional.empty())));
        }
        leftAlone.keySet().removeAll(wanted.keySet());
        wanted.values().stream().filter(this::isSelected).toList().forEach(this::selectNeeds);
    }

    private Wanted counting(List<Document> documents) {
        List<Document> counting = documents.stream()
                .filter(document -> documents.stream()
                        .noneMatch(other -> other != document
                                && design.derivation(other.ref()).contains(document)))
                .toList();
        Document first = counting.get(0);
        Optional<ObjectRef> rival = counting.stream()
                .skip(1)
                .filter(other -> !definition(other).equals(definition(first)))
                .map(Document::ref)
                .findFirst();
        if (first.object() instanceof Table table) {
            Flows flows = planner.flows(design.scope(first.ref().container()).orElseThrow());
            return Wanted.of(first.ref(), table, table.getView() == null ? List.of() : flows.inputs(table), rival);
        }
        return new Wanted(
                first.ref(), first.object(), TableName.parse(first.object().getName()), List.of(), List.of(), rival);
    }

    private static List<String> definition(Document document) {
        return document.object() instanceof Table table ? Ddl.create(table) : List.of();
    }

    /** A view needs what it reads, and a default the sequence that it names. */
    private void selectNeeds(Wanted next) {
        if (selection.isWhole()) {
            return;
        }
        next.inputs().stream()
                .filter(selection::add)
                .map(wanted::get)
                .filter(Objects::nonNull)
                .forEach(this::selectNeeds);
        if (next.object() instanceof Table table
                && table.getColumns().stream().anyMatch(column -> column.getDefaultValue() != null)) {
            String defaults = Names.fold(
                    table.getColumns().stream().map(Column::getDefaultValue).collect(Collectors.joining(" ")));
            wanted.values().stream()
                    .filter(other -> other.object() instanceof Sequence
                            && defaults.contains(Names.fold(other.name().name())))
                    .forEach(other -> selection.add(other.name()));
        }
    }

    boolean isSelected(Wanted next) {
        return selection.has(next.name()) || (next.object() instanceof Sequence && selection.has(next.ref()));
    }

    Map<String, List<Wanted>> byLocation() {
        return wanted.values().stream()
                .collect(Collectors.groupingBy(next -> next.name().location(), TreeMap::new, Collectors.toList()));
    }

    /** A declaration that is not ours to deploy. */
    Optional<DesignObject> leftAlone(TableName name) {
        return Optional.ofNullable(leftAlone.get(Flows.identity(name)));
    }

    /** An inactive table that once had this name, which the database may still know it by. */
    Optional<Table> inactiveFrom(TableName former) {
        return leftAlone.values().stream()
                .filter(Table.class::isInstance)
                .map(Table.class::cast)
                .filter(table -> !table.isExternal()
                        && table.getRenamedFrom().stream()
                                .anyMatch(name ->
                                        Flows.identity(TableName.parse(name)).equals(Flows.identity(former))))
                .findFirst();
    }

    /** Why the design keeps it from being deployed, if it does. */
    Optional<String> refusal(Wanted next, Workspace workspace) {
        TableName name = Flows.identity(next.name());
        if (refusals.putIfAbsent(name, Optional.empty()) == null) {
            refusals.put(
                    name,
                    errors(next.ref(), workspace)
                            .or(
                                    () -> next.rival()
                                            .map(
                                                    rival -> rival
                                                            + " declares the same table differently. Make the two agree, or let one container extend the other."))
                            .or(() -> next.inputs().stream()
                                    .filter(input -> wanted.containsKey(input)
                                            && refusal(wanted.get(input), workspace)
                                                    .isPresent())
                                    .findFirst()
                                    .map(input -> "It reads " + input + ", which cannot be deployed.")));
        }
        return refusals.get(name);
    }

    Optional<String> errors(ObjectRef ref, Workspace workspace) {
        List<Problem> errors = new ArrayList<>(
                new Validator(planner).blocking(List.of(ref, ObjectRef.topLevel(Kind.CONTAINER, ref.container()))));
        errors.addAll(unserved.getOrDefault(ref, List.of()));
        return errors.isEmpty()
                ? Optional.empty()
                : Optional.of(Diagnostics.list(Diagnostics.locate(workspace, design, errors)));
    }
}
