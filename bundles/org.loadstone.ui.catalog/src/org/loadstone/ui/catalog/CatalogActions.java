package org.loadstone.ui.catalog;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.jface.action.IMenuManager;
import org.eclipse.jface.action.MenuManager;
import org.eclipse.jface.action.Separator;
import org.eclipse.swt.widgets.DirectoryDialog;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.ToolBar;
import org.loadstone.catalog.CatalogHome;
import org.loadstone.catalog.ImportOutline;
import org.loadstone.catalog.Publish;
import org.loadstone.catalog.entry.EntryType;
import org.loadstone.catalog.entry.Sync;
import org.loadstone.catalog.export.ExportCatalog;
import org.loadstone.model.Location;
import org.loadstone.model.Metadata;
import org.loadstone.model.Publication;
import org.loadstone.model.design.Kind;
import org.loadstone.model.design.Tables;
import org.loadstone.ui.Background;
import org.loadstone.ui.Dialogs;
import org.loadstone.ui.Icon;
import org.loadstone.ui.Menus;

/** Publishing, importing and exporting, from the catalog's tool bar. */
record CatalogActions(CatalogView view) {
    void fill(ToolBar bar) {
        Menus.tool(bar, Icon.of(Kind.PUBLICATION), "Publish", () -> publish(List.of(), Metadata.ALL));
        Menus.tool(bar, Icon.REFRESH, "Refresh", view::reload);
        MenuManager more = new MenuManager();
        more.setRemoveAllWhenShown(true);
        more.addMenuListener(this::fill);
        Menu menu = more.createContextMenu(bar);
        Menus.tool(bar, new Icon("export"), "Publish part, import and export", () -> menu.setVisible(true));
    }

    private void fill(IMenuManager menu) {
        view.state().stream()
                .flatMap(state -> Tables.active(state.design().topLevel().all(Publication.class)).stream())
                .map(Publication::getName)
                .forEach(name -> menu.add(Menus.item(
                        "Publish " + Dialogs.literal(name),
                        Icon.of(Kind.PUBLICATION),
                        true,
                        () -> publish(List.of(name), Metadata.ALL))));
        menu.add(Menus.item("Publish &Definitions Only", null, true, () -> publish(List.of(), Metadata.DEFINITIONS)));
        menu.add(Menus.item("Publish &Last Loads Only", null, true, () -> publish(List.of(), Metadata.CONTROL)));
        menu.add(new Separator());
        menu.add(Menus.item("&Import OLAP Outline…", new Icon("cube"), true, this::importOutline));
        menu.add(Menus.item(
                "&Remove Imported Outline",
                null,
                view.selected()
                        .filter(entry -> entry.type() == EntryType.MULTIDIMENSIONAL_DATABASE)
                        .isPresent(),
                () -> view.selected()
                        .filter(entry -> Dialogs.confirm(
                                "Remove Outline",
                                "Remove " + entry.name() + " from the catalog? Its file and its notes stay.",
                                List.of(),
                                "Remove"))
                        .ifPresent(entry -> run(
                                "Removing the outline",
                                (home, monitor) -> new ImportOutline(home).remove(entry, monitor),
                                done -> {}))));
        menu.add(new Separator());
        menu.add(Menus.item("Export as a &Site…", null, true, () -> export(ExportCatalog.Format.HTML)));
        menu.add(Menus.item("Export as &JSON…", null, true, () -> export(ExportCatalog.Format.JSON)));
        menu.add(Menus.item("Export as &OpenLineage…", null, true, () -> export(ExportCatalog.Format.OPENLINEAGE)));
    }

    private <T> void run(String name, BiFunction<CatalogHome, IProgressMonitor, T> work, Consumer<T> then) {
        view.home()
                .ifPresent(home -> Background.run(name, monitor -> work.apply(home, monitor), done -> {
                    view.reload();
                    then.accept(done);
                }));
    }

    private void publish(List<String> names, Metadata metadata) {
        run(
                "Publishing",
                (home, monitor) -> new Publish(home.workspace())
                        .run(new Publish.Request(names, metadata, home.configuration()), monitor),
                result -> {
                    List<String> outcomes =
                            result.syncs().stream().map(Sync::sentence).toList();
                    view.getViewSite()
                            .getActionBars()
                            .getStatusLineManager()
                            .setMessage(result.succeeded() ? "Published. The Sync Log has the counts." : null);
                    if (!result.succeeded() || !result.notes().isEmpty()) {
                        Dialogs.warn(
                                "Publish",
                                result.succeeded() ? "Published, with notes." : "Not everything was published.",
                                Stream.concat(outcomes.stream(), result.notes().stream())
                                        .toList());
                    }
                });
    }

    private void importOutline() {
        List<String> locations = view.state().stream()
                .flatMap(state -> state.design().topLevel().all(Location.class).stream())
                .map(Location::getName)
                .toList();
        view.home()
                .ifPresent(home -> new ImportOutlineWizard(home, locations, result -> {
                            view.reload();
                            Dialogs.inform(
                                    "Import OLAP Outline",
                                    "Read " + result.summary() + ".",
                                    Stream.concat(Stream.of(result.sync().sentence()), result.notes().stream())
                                            .toList());
                        })
                        .open());
    }

    private void export(ExportCatalog.Format format) {
        DirectoryDialog dialog = new DirectoryDialog(Dialogs.parent());
        dialog.setText("Export the Catalog to a Folder");
        view.home()
                .ifPresent(
                        home -> dialog.setFilterPath(home.workspace().folder().toString()));
        Optional.ofNullable(dialog.open())
                .ifPresent(folder -> run(
                        "Exporting the catalog",
                        (home, monitor) -> new ExportCatalog(home).run(format, Path.of(folder), monitor),
                        written -> Dialogs.inform("Export", written, List.of())));
    }
}
