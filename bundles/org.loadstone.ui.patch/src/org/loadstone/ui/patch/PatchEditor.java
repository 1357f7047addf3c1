package org.loadstone.ui.patch;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CTabFolder;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.ui.IEditorInput;
import org.eclipse.ui.IEditorSite;
import org.loadstone.model.design.Wording;
import org.loadstone.patch.PatchSummary;
import org.loadstone.patch.Selection;
import org.loadstone.repository.Patches;
import org.loadstone.ui.ContentOrHint;
import org.loadstone.ui.Dialogs;
import org.loadstone.ui.Grid;
import org.loadstone.ui.Icon;
import org.loadstone.ui.Labels;
import org.loadstone.ui.Latest;
import org.loadstone.ui.NeverDirtyEditor;
import org.loadstone.ui.editor.Editors;

/** One patch: its contents, its child patches and its audit trail. Each change is saved at once. */
public final class PatchEditor extends NeverDirtyEditor {
    private PatchInput input;
    private Release release;
    private ContentOrHint pane;
    private Label title;
    private Composite buttons;
    private CTabFolder tabs;
    private ContentOrHint contents;
    private Grid<PatchSummary.Row> entries;
    private Grid<String> children;
    private Grid<Patches.Event> audit;
    private final List<Composite> whileOpen = new ArrayList<>();
    private Latest reading;
    private PatchSummary shown;

    @Override
    public void init(IEditorSite site, IEditorInput opened) {
        super.init(site, opened);
        setPartName(opened.getName());
        input = (PatchInput) opened;
        release = Release.of(site).orElseThrow();
    }

    @Override
    public void createPartControl(Composite parent) {
        pane = new ContentOrHint(parent);
        GridLayoutFactory.fillDefaults().margins(8, 8).applyTo(pane.content());
        title = Controls.wide(Controls.label(pane.content(), ""));
        title.setFont(JFaceResources.getBannerFont());
        buttons = Controls.bar(pane.content());
        tabs = Controls.filling(new CTabFolder(pane.content(), SWT.BORDER));
        createContents(Controls.tab(tabs, "Contents"));
        createChildren(Controls.tab(tabs, "Child Patches"));
        audit = new Grid<>(Controls.tab(tabs, "Audit Trail"), Patches.Event.class, SWT.NONE)
                .column("When", 20, SWT.LEFT, event -> Wording.localTime(event.time()))
                .column("Who", 14, SWT.LEFT, Patches.Event::author)
                .column("Version", 9, SWT.LEFT, event -> Integer.toString(event.version()))
                .column("Did", 12, SWT.LEFT, event -> Labels.capital(event.action()))
                .column("Detail", 45, SWT.LEFT, Patches.Event::detail);
        tabs.setSelection(0);
        reading = new Latest("Reading the patch", parent);
        Release.listen(getSite(), parent, this::read);
    }

    private void createContents(Composite page) {
        contents = new ContentOrHint(page);
        entries = new Grid<>(contents.content(), PatchSummary.Row.class, SWT.MULTI)
                .column(
                        "Object",
                        40,
                        SWT.LEFT,
                        row -> row.ref().toString(),
                        row -> Icon.of(row.ref().kind()))
                .column("Parts", 25, SWT.LEFT, row -> row.children().isEmpty() ? "All" : row.childrenText())
                .column("Action", 12, SWT.LEFT, row -> Labels.capital(row.state()));
        if (!input.isWorking()) {
            entries.column("Reason", 40, SWT.LEFT, PatchSummary.Row::reason);
        }
        entries.viewer()
                .addDoubleClickListener(
                        event -> entries.selected().ifPresent(row -> Editors.open(release.page(), row.ref())));
        Composite bar = Controls.bar(contents.content());
        whileOpen.add(bar);
        forEntries(bar, "Remove", chosen -> release.patches().remove(input.name(), chosen));
        forEntries(bar, "Inactivate", chosen -> release.patches().setActive(input.name(), chosen, false));
        forEntries(bar, "Activate", chosen -> release.patches().setActive(input.name(), chosen, true));
        forParts(
                bar,
                "Remove Parts",
                PatchSummary.Row::children,
                chosen -> release.patches().remove(input.name(), chosen));
        forParts(
                bar,
                "Inactivate Parts",
                row -> row.children().stream()
                        .filter(child -> !row.inactive().contains(child))
                        .toList(),
                chosen -> release.patches().setActive(input.name(), chosen, false));
        forParts(
                bar,
                "Activate Parts",
                PatchSummary.Row::inactive,
                chosen -> release.patches().setActive(input.name(), chosen, true));
    }

    private void forEntries(Composite bar, String label, Function<List<Selection>, Integer> change) {
        Button button = Controls.button(bar, label, () -> {
            List<Selection> chosen = Stream.of(
                            entries.viewer().getStructuredSelection().toArray())
                    .map(row -> Selection.whole(((PatchSummary.Row) row).ref()))
                    .toList();
            release.change(label, () -> change.apply(chosen));
        });
        followSelection(button, entries, () -> entries.selected().isPresent());
    }

    private static void followSelection(Button button, Grid<?> grid, BooleanSupplier enabled) {
        button.setEnabled(false);
        grid.viewer().addSelectionChangedListener(event -> button.setEnabled(enabled.getAsBoolean()));
    }

    private void forParts(
            Composite bar,
            String label,
            Function<PatchSummary.Row, Collection<String>> eligible,
            Function<List<Selection>, Integer> change) {
        Supplier<List<Selection>> parts = () -> entries.selected().stream()
                .flatMap(row -> eligible.apply(row).stream().map(child -> new Selection(row.ref(), child)))
                .toList();
        Button button = Controls.button(bar, label + "…", () -> {
            List<Selection> chosen = Controls.choose(label, "Choose the parts:", parts.get(), Selection::child, true);
            if (!chosen.isEmpty()) {
                release.change(label, () -> change.apply(chosen));
            }
        });
        followSelection(button, entries, () -> !parts.get().isEmpty());
    }

    private void createChildren(Composite page) {
        children = new Grid<>(page, String.class, SWT.NONE)
                .column("Patch", 100, SWT.LEFT, Function.identity(), child -> Controls.PATCH);
        if (input.isWorking()) {
            children.viewer()
                    .addDoubleClickListener(event -> children.selected()
                            .ifPresent(child -> PatchInput.working(child).open(release.page())));
        }
        Composite bar = Controls.bar(page);
        whileOpen.add(bar);
        Button remove = Controls.button(
                bar,
                "Remove Child",
                () -> children.selected()
                        .ifPresent(child -> release.change(
                                "Remove Child", () -> release.patches().removeChild(input.name(), child))));
        followSelection(remove, children, () -> children.selected().isPresent());
    }

    private void read() {
        reading.run(
                monitor -> Map.entry(
                        input.read(release.workspace()),
                        input.isWorking()
                                ? release.patches().require(input.name()).description()
                                : ""),
                found -> show(found.getKey(), found.getValue()),
                pane::showHint);
    }

    private void show(PatchSummary patch, String description) {
        pane.showContent();
        if (patch.equals(shown)) {
            return;
        }
        if (shown == null || !shown.status().equals(patch.status()) || shown.version() != patch.version()) {
            Stream.of(buttons.getChildren()).forEach(Control::dispose);
            new PatchActions(release, patch.name())
                    .offers(patch.version(), patch.status())
                    .forEach(offer -> Controls.button(buttons, offer.label(), offer.action()));
        }
        shown = patch;
        title.setText(Dialogs.literal(patch.name() + " version " + patch.version() + " is "
                + Labels.capital(patch.status()) + (description.isEmpty() ? "" : ": " + description)));
        boolean open = patch.status().equals("open");
        whileOpen.forEach(bar -> Controls.setShown(bar, open));
        entries.setRows(patch.entries());
        children.setRows(patch.children());
        audit.setRows(patch.audit());
        if (patch.entries().isEmpty() && open) {
            contents.showHint(
                    "The patch has no entries yet. Choose Add to Patch on an object's menu, or add the changes of a time range.");
        } else {
            contents.showContent();
        }
        tabs.getItem(0).setText("Contents (" + patch.entries().size() + ")");
        tabs.getItem(1).setText("Child Patches (" + patch.children().size() + ")");
        pane.content().layout(true, true);
    }

    @Override
    public void setFocus() {
        pane.setFocus();
    }
}
