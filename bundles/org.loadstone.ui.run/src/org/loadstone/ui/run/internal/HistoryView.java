package org.loadstone.ui.run.internal;

import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.loadstone.model.design.Wording;
import org.loadstone.repository.Run;
import org.loadstone.ui.ContentOrHint;
import org.loadstone.ui.GradualView;
import org.loadstone.ui.Grid;
import org.loadstone.ui.Icon;
import org.loadstone.ui.Palette;
import org.loadstone.ui.run.RunBoard;
import org.loadstone.ui.run.RunLabels;
import org.loadstone.ui.run.RunSight;

/** The workspace's runs, newest first, whichever process started them. */
public final class HistoryView extends GradualView {
    private final Map<Long, Run> runs = new LinkedHashMap<>();
    private RunBoard board;
    private ContentOrHint pane;
    private Grid<Long> grid;
    private Button older;
    private StyledText terms;
    private boolean updating;

    @Override
    protected void fill(Composite parent) {
        board = RunBoard.of(getSite().getWorkbenchWindow());
        pane = new ContentOrHint(parent);
        grid = new Grid<>(pane.content(), Long.class, SWT.NONE)
                .column(
                        "Run",
                        44,
                        SWT.LEFT,
                        cell(run -> run.id() + "  " + RunLabels.name(run)),
                        id -> runs.containsKey(id) ? Icon.of(runs.get(id).status()) : null)
                .column("Started", 37, SWT.LEFT, cell(HistoryView::started))
                .column(
                        "Took",
                        19,
                        SWT.RIGHT,
                        cell(run -> run.endedAt().isEmpty() ? "" : Wording.duration(run.duration())));
        grid.viewer().addSelectionChangedListener(event -> {
            if (!updating) {
                grid.selected().ifPresent(board::showRun);
            }
        });
        older = new Button(pane.content(), SWT.PUSH);
        older.setText("Show Older Runs");
        older.addListener(SWT.Selection, event -> board.readOlderRuns());
        GridDataFactory.fillDefaults().applyTo(older);
        terms = new StyledText(pane.content(), SWT.READ_ONLY);
        terms.setMargins(8, 6, 8, 6);
        terms.setCaret(null);
        Palette.MUTED.onPaper(terms);
        GridDataFactory.fillDefaults().hint(100, SWT.DEFAULT).applyTo(terms);
        board.listen(parent, this::update);
    }

    private Function<Long, String> cell(Function<Run, String> text) {
        return id -> Optional.ofNullable(runs.get(id)).map(text).orElse("");
    }

    /** A backfill's runs start together, and differ in their slots. */
    private static String started(Run run) {
        DateTimeFormatter format = DateTimeFormatter.ofPattern("d MMM HH:mm", Locale.ENGLISH);
        return run.backfill().isPresent()
                ? "for " + format.format(run.planTime().atZone(run.zone()))
                : format.format(run.startedAt().atZone(ZoneId.systemDefault()));
    }

    private void update() {
        RunSight sight = board.sight();
        updating = true;
        runs.clear();
        sight.recent().forEach(run -> runs.put(run.id(), run));
        grid.updateRows(List.copyOf(runs.keySet()));
        grid.select(sight.run().map(Run::id));
        updating = false;
        String text = sight.run().map(HistoryView::terms).orElse("");
        if (older.getVisible() != board.mayHaveOlderRuns() || !terms.getText().equals(text)) {
            older.setVisible(board.mayHaveOlderRuns());
            ((GridData) older.getLayoutData()).exclude = !board.mayHaveOlderRuns();
            terms.setText(text);
            pane.content().layout(true);
        }
        if (runs.isEmpty()) {
            pane.showHint(board.hint());
        } else {
            pane.showContent();
        }
    }

    private static String terms(Run run) {
        return RunLabels.status(run.status()) + " in " + run.configuration()
                + "\nStarted " + Wording.localTime(run.startedAt()) + " by " + run.startedBy()
                + "\nPlan time "
                + DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(run.planTime().atZone(run.zone()));
    }

    @Override
    protected void focus() {
        pane.setFocus();
    }
}
