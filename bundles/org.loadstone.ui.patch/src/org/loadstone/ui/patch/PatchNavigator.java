package org.loadstone.ui.patch;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.action.MenuManager;
import org.eclipse.jface.viewers.DelegatingStyledCellLabelProvider;
import org.eclipse.jface.viewers.LabelProvider;
import org.eclipse.jface.viewers.StyledString;
import org.eclipse.jface.viewers.TreeViewer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.ui.part.ViewPart;
import org.loadstone.repository.Applications;
import org.loadstone.ui.ContentOrHint;
import org.loadstone.ui.Icon;
import org.loadstone.ui.Latest;
import org.loadstone.ui.Palette;
import org.loadstone.workspace.Workspace;

/** The patches made in this workspace, and those applied to it. */
public final class PatchNavigator extends ViewPart {
    private ContentOrHint pane;
    private TreeViewer tree;
    private Latest reading;

    private record Folder(String label, List<Entry> children) implements Outline {}

    private record Entry(PatchInput input, int version, String status) implements Outline {
        @Override
        public List<Outline> children() {
            return List.of();
        }
    }

    private static final class Rows extends LabelProvider
            implements DelegatingStyledCellLabelProvider.IStyledLabelProvider {
        @Override
        public StyledString getStyledText(Object row) {
            return row instanceof Entry patch
                    ? new StyledString(patch.input().name())
                            .append("  version " + patch.version() + ", " + patch.status(), Palette.MUTED.styler())
                    : new StyledString(((Folder) row).label());
        }

        @Override
        public Image getImage(Object row) {
            return (row instanceof Entry ? Controls.PATCH : Icon.FOLDER).image();
        }
    }

    @Override
    public void createPartControl(Composite parent) {
        pane = new ContentOrHint(parent);
        tree = new TreeViewer(pane.content(), SWT.SINGLE);
        Controls.filling(tree.getTree());
        tree.setContentProvider(new Outline.Content());
        tree.setLabelProvider(new DelegatingStyledCellLabelProvider(new Rows()));
        tree.setAutoExpandLevel(TreeViewer.ALL_LEVELS);
        tree.addDoubleClickListener(event ->
                selected().ifPresent(patch -> patch.input().open(getSite().getPage())));
        MenuManager menu = new MenuManager();
        menu.setRemoveAllWhenShown(true);
        menu.addMenuListener(shown ->
                Release.of(getSite()).ifPresent(release -> offers(release).forEach(offer -> shown.add(action(offer)))));
        tree.getTree().setMenu(menu.createContextMenu(tree.getTree()));
        reading = new Latest("Listing patches", parent);
        Release.listen(getSite(), parent, this::read);
    }

    private Optional<Entry> selected() {
        return tree.getStructuredSelection().getFirstElement() instanceof Entry patch
                ? Optional.of(patch)
                : Optional.empty();
    }

    private List<PatchActions.Offer> offers(Release release) {
        return selected()
                .map(patch -> Stream.concat(
                                Stream.of(new PatchActions.Offer(
                                        "Open", () -> patch.input().open(release.page()))),
                                new PatchActions(release, patch.input().name())
                                        .offers(patch.version(), patch.status()).stream())
                        .toList())
                .orElse(List.of(
                        new PatchActions.Offer("New Patch…", () -> new NewPatchDialog(release).open()),
                        new PatchActions.Offer("Apply Patch…", () -> ApplyWizard.open(release))));
    }

    private static IAction action(PatchActions.Offer offer) {
        return new org.eclipse.jface.action.Action(offer.label()) {
            @Override
            public void run() {
                offer.action().run();
            }
        };
    }

    private void read() {
        Release.of(getSite())
                .ifPresentOrElse(
                        release -> reading.run(monitor -> folders(release.workspace()), this::show, pane::showHint),
                        () -> {
                            reading.cancel();
                            pane.showHint("No workspace is open.");
                        });
    }

    private static List<Folder> folders(Workspace workspace) {
        return List.of(
                new Folder(
                        "Working Patches",
                        workspace.repository().patches().all().stream()
                                .map(patch -> new Entry(
                                        PatchInput.working(patch.name()),
                                        patch.version(),
                                        patch.closed() ? "closed" : "open"))
                                .toList()),
                new Folder(
                        "Applied Patches",
                        workspace.repository().applications().all().stream()
                                .sorted(Comparator.comparingLong(Applications.Application::id)
                                        .reversed())
                                .map(applied -> new Entry(
                                        new PatchInput(applied.patch(), applied.id()),
                                        applied.version(),
                                        applied.state()))
                                .toList()));
    }

    private void show(List<Folder> folders) {
        if (!folders.equals(tree.getInput())) {
            tree.setInput(folders);
        }
        if (folders.stream().allMatch(folder -> folder.children().isEmpty())) {
            pane.showHint(
                    "There are no patches yet. Choose Add to Patch on an object's menu to start one, or Release > Apply Patch to bring one in.");
        } else {
            pane.showContent();
        }
    }

    @Override
    public void setFocus() {
        pane.setFocus();
    }
}
