package org.loadstone.ui.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Composite;
import org.loadstone.engine.TaskState;
import org.loadstone.repository.Attempt;
import org.loadstone.repository.Status;
import org.loadstone.ui.ContentOrHint;
import org.loadstone.ui.Palette;
import org.loadstone.ui.SqlStyles;

/** A task's error or note, above the SQL that it ran. */
public final class TaskDetail {
    public static final String HINT = "Select a task to see its SQL, and its error if it failed.";

    private final ContentOrHint pane;
    private final StyledText text;

    public TaskDetail(Composite parent) {
        pane = new ContentOrHint(parent);
        text = SqlStyles.viewer(pane.content(), SWT.WRAP);
        GridDataFactory.fillDefaults().grab(true, true).applyTo(text);
    }

    public void show(Optional<TaskState> selected) {
        if (selected.isEmpty()) {
            pane.showHint(HINT);
            return;
        }
        TaskState task = selected.get();
        String message = task.message().map(note -> note + "\n\n").orElse("");
        String sql = task.attempt().map(Attempt::sql).orElse("");
        if ((message + sql).isEmpty()) {
            pane.showHint(task.name() + " is " + task.status().word()
                    + (task.status() == Status.SKIPPED ? ": the run ended before it could start." : "."));
            return;
        }
        pane.showContent();
        if (text.getText().equals(message + sql)) {
            return;
        }
        int top = (message + sql).startsWith(text.getText()) ? text.getTopPixel() : 0;
        text.setText(message + sql);
        text.setTopPixel(top);
        List<StyleRange> styles = new ArrayList<>(SqlStyles.of(sql, message.length()));
        Palette colour = task.status() == Status.FAILED ? Palette.ERROR : Palette.MUTED;
        styles.add(0, new StyleRange(0, message.length(), colour.color(), null));
        text.setStyleRanges(styles.toArray(StyleRange[]::new));
    }
}
