package org.loadstone.ui.forms;

import java.util.List;
import java.util.function.Supplier;
import org.eclipse.jface.fieldassist.IContentProposalListener;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Text;

/** A text box that completes a reference, with a button that lists all the choices. */
public final class Picker {
    private final Text text;
    private final Proposals proposals;
    private Runnable done = () -> {};

    /** @param row an empty composite */
    public Picker(Composite row, String title, boolean many, Supplier<List<String>> choices) {
        GridLayoutFactory.fillDefaults().numColumns(2).spacing(2, 0).applyTo(row);
        text = new Text(row, SWT.BORDER);
        GridDataFactory.fillDefaults().grab(true, false).applyTo(text);
        proposals = Proposals.on(text, many ? Proposals.Part.LAST_ITEM : Proposals.Part.WHOLE, choices);
        Button button = Widgets.button(row, many ? "…" : "▾", () -> {
            if (many) {
                Checklist.ask(title, choices.get(), Spelling.items(text.getText()))
                        .ifPresent(chosen -> {
                            text.setText(String.join(", ", chosen));
                            done.run();
                        });
            } else {
                proposals.showAll();
            }
        });
        button.setToolTipText("Choose (Ctrl+Space)");
        row.setTabList(new Control[] {text});
    }

    public Text text() {
        return text;
    }

    /** Runs when the user has chosen, pressed Enter or gone elsewhere. */
    public void onDone(Runnable action) {
        done = action;
        proposals.onLeaving(action);
        proposals.addContentProposalListener((IContentProposalListener) chosen -> action.run());
        text.addListener(SWT.DefaultSelection, event -> action.run());
    }
}
