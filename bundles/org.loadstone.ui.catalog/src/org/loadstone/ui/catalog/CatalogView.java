package org.loadstone.ui.catalog;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.viewers.TreeViewer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Text;
import org.eclipse.swt.widgets.ToolBar;
import org.eclipse.ui.part.ViewPart;
import org.loadstone.catalog.CatalogHome;
import org.loadstone.catalog.OlapLineage;
import org.loadstone.catalog.entry.Branch;
import org.loadstone.catalog.entry.Catalog;
import org.loadstone.catalog.entry.Entry;
import org.loadstone.catalog.entry.EntryIds;
import org.loadstone.catalog.entry.EntryType;
import org.loadstone.catalog.entry.Sync;
import org.loadstone.model.Configuration;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Wording;
import org.loadstone.plan.lineage.Edge;
import org.loadstone.ui.ContentOrHint;
import org.loadstone.ui.Latest;
import org.loadstone.ui.SessionState;
import org.loadstone.ui.WorkspaceSession;
import org.loadstone.ui.diagram.lineage.LineageSubject;
import org.loadstone.ui.diagram.lineage.LineageView;

/** Searches a catalog, and opens it from targets to sources. It follows what other processes publish. */
public final class CatalogView extends ViewPart {
    private static final int LOOK_MILLIS = 3000;
    private static final int MOST_FOUND = 300;
    private static final int LOGGED = 200;
    private static final String NO_WORKSPACE = "Open a workspace to see its catalog.";

    private Followers followers;
    private Combo homes;
    private Text search;
    private ContentOrHint pane;
    private TreeViewer tree;
    private Latest reading;
    private Latest searching;
    private Shown shown;
    private String selected = "";

    /** A catalog as it was read. */
    record Shown(
            CatalogHome home, long writes, Catalog catalog, List<Sync> log, OlapLineage olap, List<Edge> olapEdges) {
        static Shown read(CatalogHome home, long writes, IProgressMonitor monitor) {
            Catalog catalog = home.read(monitor);
            OlapLineage olap = new OlapLineage(catalog);
            return new Shown(home, writes, catalog, home.log(LOGGED, monitor), olap, olap.edges());
        }
    }

    @Override
    public void createPartControl(Composite parent) {
        GridLayoutFactory.fillDefaults().numColumns(2).margins(4, 4).applyTo(parent);
        homes = new Combo(parent, SWT.READ_ONLY);
        homes.setToolTipText("Which catalog");
        GridDataFactory.fillDefaults().grab(true, false).applyTo(homes);
        new CatalogActions(this).fill(new ToolBar(parent, SWT.FLAT));
        search = new Text(parent, SWT.SEARCH | SWT.ICON_CANCEL);
        search.setMessage("Search names, descriptions and owners");
        GridDataFactory.fillDefaults().span(2, 1).applyTo(search);
        Composite body = new Composite(parent, SWT.NONE);
        GridDataFactory.fillDefaults().span(2, 1).grab(true, true).applyTo(body);
        GridLayoutFactory.fillDefaults().applyTo(body);
        pane = new ContentOrHint(body);
        tree = BranchTree.create(pane.content());
        reading = new Latest("Reading the catalog", parent);
        searching = new Latest("Searching the catalog", parent);
        followers = Followers.of(this);
        followers.lead(this, parent);
        homes.addListener(SWT.Selection, event -> reload());
        search.addModifyListener(event -> fillTree());
        tree.addSelectionChangedListener(event -> {
            if (tree.getStructuredSelection().getFirstElement() instanceof Branch branch && branch.entry() != null) {
                selected = branch.entry().id();
                trace(branch.entry());
                followers.tell();
            }
        });
        WorkspaceSession.of(getSite()).listen(parent, this::listHomes);
        look();
    }

    private void trace(Entry entry) {
        if (shown != null && getSite().getPage().findView(LineageView.ID) instanceof LineageView lineage) {
            if (entry.type() == EntryType.TRANSFORMATION) {
                lineage.show(ObjectRef.parse(entry.id()));
            } else {
                shown.olap
                        .node(
                                entry.type() == EntryType.STAR_SCHEMA
                                        ? entry.links().get(0).other()
                                        : entry.id())
                        .ifPresent(node -> lineage.show(new LineageSubject(node, shown.olapEdges)));
            }
        }
    }

    /** Only the repository is watched, since a look would keep a DuckDB file from its runs. */
    private void look() {
        if (!homes.isDisposed()) {
            if (shown != null && shown.home.location() == null && !reading.isBusy() && homes.isVisible()) {
                reload();
            }
            homes.getDisplay().timerExec(LOOK_MILLIS, this::look);
        }
    }

    private void listHomes() {
        String chosen = homes.getText();
        homes.setItems(Stream.concat(
                        Stream.of("The repository"),
                        state().stream().flatMap(state -> CatalogHome.locations(state.design()).stream()))
                .toArray(String[]::new));
        homes.select(Math.max(0, homes.indexOf(chosen)));
        reload();
    }

    Optional<SessionState> state() {
        return WorkspaceSession.of(getSite()).state();
    }

    Optional<CatalogHome> home() {
        return state().map(state -> new CatalogHome(
                state.workspace(),
                homes.getSelectionIndex() > 0 ? homes.getText() : null,
                state.configuration().map(Configuration::getName).orElse(null)));
    }

    Optional<Shown> shown() {
        return Optional.ofNullable(shown);
    }

    Optional<Entry> selected() {
        return shown().flatMap(read -> read.catalog.entry(selected));
    }

    void reload() {
        if (homes.isDisposed()) {
            return;
        }
        Shown before = shown;
        home().ifPresentOrElse(
                        home -> reading.run(
                                monitor -> {
                                    long writes = home.writes(monitor);
                                    return before != null && before.home.equals(home) && before.writes == writes
                                            ? before
                                            : Shown.read(home, writes, monitor);
                                },
                                this::show,
                                this::clear),
                        () -> clear(NO_WORKSPACE));
    }

    private void clear(String hint) {
        reading.cancel();
        searching.cancel();
        shown = null;
        pane.showHint(hint);
        followers.tell();
    }

    private void show(Shown read) {
        if (read != shown) {
            shown = read;
            fillTree();
            followers.tell();
        }
    }

    private void fillTree() {
        String text = search.getText();
        shown().map(Shown::catalog)
                .ifPresent(catalog -> searching.run(
                        monitor -> text.isBlank() ? Branch.roots(catalog) : found(catalog, text),
                        rows -> {
                            BranchTree.show(tree, rows);
                            if (rows.isEmpty()) {
                                pane.showHint(
                                        catalog.entries().isEmpty()
                                                ? "This catalog is empty. Publish to it with the first button above."
                                                : "Nothing matches.");
                            } else {
                                pane.showContent();
                            }
                        },
                        pane::showHint));
    }

    private static List<Branch> found(Catalog catalog, String text) {
        List<Entry> all = catalog.search(text);
        return Stream.concat(
                        all.stream()
                                .limit(MOST_FOUND)
                                .map(entry -> Branch.of(
                                        catalog,
                                        entry,
                                        entry.type().word()
                                                + (entry.parent().isEmpty()
                                                        ? ""
                                                        : " in " + EntryIds.label(entry.parent())))),
                        Stream.of(new Branch(
                                        null,
                                        Wording.number(all.size() - MOST_FOUND) + " more",
                                        "add a word to narrow the search",
                                        List::of))
                                .filter(more -> all.size() > MOST_FOUND))
                .toList();
    }

    @Override
    public void setFocus() {
        search.setFocus();
    }
}
