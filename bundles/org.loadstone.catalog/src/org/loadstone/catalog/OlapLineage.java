package org.loadstone.catalog;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.NullProgressMonitor;
import org.loadstone.catalog.entry.Catalog;
import org.loadstone.catalog.entry.Entry;
import org.loadstone.catalog.entry.EntryIds;
import org.loadstone.catalog.entry.EntryType;
import org.loadstone.catalog.entry.Link;
import org.loadstone.catalog.internal.olap.ReadOutline;
import org.loadstone.catalog.internal.store.CatalogStore;
import org.loadstone.model.Publication;
import org.loadstone.model.design.Design;
import org.loadstone.model.design.Kind;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Tables;
import org.loadstone.plan.lineage.Edge;
import org.loadstone.plan.lineage.Lineage;
import org.loadstone.plan.lineage.LineageNode;
import org.loadstone.sql.analysis.Role;
import org.loadstone.workspace.Workspace;

/** Carries a design's lineage on to measures and levels. */
public final class OlapLineage {
    private final Catalog outlines;

    /** With the outlines of a catalog. */
    public OlapLineage(Catalog catalog) {
        outlines = new Catalog(
                catalog.entries().stream()
                        .filter(entry -> entry.type().isOlap())
                        .toList(),
                List.of(),
                List.of());
    }

    /** With the outlines in the repository's catalog, and those of all publications as their files are now. */
    public static OlapLineage of(Workspace workspace, Consumer<String> warn, IProgressMonitor monitor) {
        Map<String, Entry> entries = new HashMap<>();
        new CatalogHome(workspace, null, null)
                .reading(monitor, CatalogStore::olapEntries)
                .orElse(List.of())
                .forEach(entry -> entries.put(entry.id(), entry));
        Design design = workspace.design();
        Tables.active(design.topLevel().all(Publication.class)).stream()
                .flatMap(publication -> Tables.active(publication.getOutlines()).stream())
                .filter(outline -> outline.getFile() != null)
                .forEach(outline -> {
                    try {
                        ReadOutline.of(workspace.folder(), outline, workspace.planner(design))
                                .entries()
                                .forEach(entry -> entries.put(entry.id(), entry));
                    } catch (LoadstoneException unread) {
                        warn.accept(unread.getMessage());
                    }
                });
        return new OlapLineage(new Catalog(entries.values(), List.of(), List.of()));
    }

    /** For the lists of what a change affects. It reads the outlines only when it is applied. */
    public static UnaryOperator<Lineage> extension(Workspace workspace, Consumer<String> warn) {
        return lineage -> of(workspace, warn, new NullProgressMonitor()).extend(lineage);
    }

    /** Likewise, passing over the files that cannot be read. */
    public static UnaryOperator<Lineage> extension(Workspace workspace) {
        return extension(workspace, unread -> {});
    }

    public Lineage extend(Lineage lineage) {
        return lineage.with(edges());
    }

    public List<Edge> edges() {
        List<Edge> edges = new ArrayList<>();
        for (Entry entry : outlines.entries()) {
            ObjectRef via = ObjectRef.topLevel(
                    Kind.PUBLICATION, EntryIds.path(entry.id()).split("/")[0]);
            for (Link link : entry.links().stream()
                    .filter(each -> each.role().isUpstream())
                    .toList()) {
                Optional<LineageNode> source = node(link.other());
                edges.add(new Edge(
                        source.orElseGet(() ->
                                new LineageNode(LineageNode.Type.UNKNOWN, null, EntryIds.label(link.other()), null)),
                        node(entry.id()).orElseThrow(),
                        link.role() == Link.Role.CONDITION
                                ? Role.FILTER
                                : source.isPresent() ? Role.VALUE : Role.UNKNOWN,
                        link.expression(),
                        via));
            }
        }
        return edges;
    }

    /** For a table, a column or a part of an outline. */
    public Optional<LineageNode> node(String id) {
        return EntryIds.tableOf(id)
                .map(table ->
                        LineageNode.of(table).withPart(EntryIds.columnOf(id).orElse(null)))
                .or(() -> outlines.entry(id)
                        .map(entry -> LineageNode.other(
                                EntryIds.path(entry.parent()),
                                // A dimension and a measure of one cube may share a name.
                                List.of(EntryType.DIMENSION, EntryType.DIMENSION_USAGE, EntryType.HIERARCHY)
                                                .contains(entry.type())
                                        ? entry.name() + " (" + entry.type().word() + ")"
                                        : entry.name())));
    }

    /** What a user means by a table's or a column's name, or else by a measure's or a level's. */
    public LineageNode find(Lineage extended, String written) {
        try {
            return extended.find(written);
        } catch (LoadstoneException noTable) {
            if (outlines.named(written).isEmpty()) {
                throw noTable;
            }
            return node(outlines.require(written).id()).orElseThrow();
        }
    }
}
