package org.loadstone.ui.catalog;

import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.ui.part.ViewPart;
import org.loadstone.catalog.entry.Sync;
import org.loadstone.model.design.Wording;
import org.loadstone.repository.Status;
import org.loadstone.ui.ContentOrHint;
import org.loadstone.ui.Grid;
import org.loadstone.ui.Icon;

/** The syncs of the catalog that is in sight, newest first. */
public final class SyncLogView extends ViewPart {
    private ContentOrHint pane;

    @Override
    public void createPartControl(Composite parent) {
        GridLayoutFactory.fillDefaults().applyTo(parent);
        pane = new ContentOrHint(parent);
        Grid<Sync> grid = new Grid<>(pane.content(), Sync.class, SWT.NONE)
                .column(
                        "When",
                        21,
                        SWT.LEFT,
                        sync -> Wording.localTime(sync.at()),
                        sync -> Icon.of(sync.failure().isEmpty() ? Status.COMPLETED : Status.FAILED))
                .column("Who", 9, SWT.LEFT, Sync::author)
                .column("What", 15, SWT.LEFT, Sync::subject)
                .column("To", 13, SWT.LEFT, Sync::catalog)
                .column("Outcome", 42, SWT.LEFT, Sync::outcome);
        pane.showHint("Nothing has been published to this catalog.");
        Followers.of(this)
                .follow(
                        parent,
                        view -> view.shown()
                                .map(CatalogView.Shown::log)
                                .filter(log -> !log.isEmpty())
                                .ifPresentOrElse(
                                        log -> {
                                            grid.setRows(log);
                                            pane.showContent();
                                        },
                                        () -> pane.showHint("Nothing has been published to this catalog.")));
    }

    @Override
    public void setFocus() {
        pane.setFocus();
    }
}
