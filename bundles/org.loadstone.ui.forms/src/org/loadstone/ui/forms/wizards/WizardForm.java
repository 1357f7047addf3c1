package org.loadstone.ui.forms.wizards;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.wizard.Wizard;
import org.eclipse.jface.wizard.WizardDialog;
import org.eclipse.jface.wizard.WizardPage;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.ui.Background;
import org.loadstone.ui.Dialogs;
import org.loadstone.ui.Palette;
import org.loadstone.ui.forms.Picker;
import org.loadstone.ui.forms.Widgets;

/** A wizard of one page, which can finish whenever {@link #check} finds nothing to refuse. */
public abstract class WizardForm extends WizardPage {
    private final List<Runnable> followers = new ArrayList<>();
    private Composite rows;
    private boolean ready;
    private boolean touched;

    protected WizardForm(String title, String purpose) {
        super(title, title, null);
        setDescription(purpose);
    }

    protected abstract void fill();

    /** @throws LoadstoneException to say what is still wrong, or with no words while an answer is awaited */
    protected abstract void check();

    /** A refusal that it throws keeps the wizard open. What it returns runs once the wizard has closed. */
    protected abstract Runnable finish();

    public final void open() {
        Runnable[] next = {() -> {}};
        Wizard wizard = new Wizard() {
            @Override
            public boolean performFinish() {
                try {
                    next[0] = finish();
                    return true;
                } catch (LoadstoneException refusal) {
                    setErrorMessage(Dialogs.literal(refusal.getMessage()));
                    return false;
                }
            }
        };
        wizard.setWindowTitle(getTitle());
        wizard.addPage(this);
        WizardDialog dialog = new WizardDialog(Dialogs.parent(), wizard);
        dialog.setHelpAvailable(false);
        dialog.setMinimumPageSize(620, 120);
        dialog.open();
        Background.onUiThread(() -> Wizards.guarded(next[0]));
    }

    @Override
    public final void createControl(Composite parent) {
        rows = Widgets.panel(parent, 2);
        GridLayoutFactory.fillDefaults()
                .numColumns(2)
                .margins(8, 8)
                .spacing(10, 6)
                .applyTo(rows);
        setControl(rows);
        fill();
        ready = true;
        update();
        Background.onUiThread(() -> {
            if (!rows.isDisposed()) {
                rows.setFocus();
            }
        });
    }

    /** For a wizard that opens filled in, where a refusal is no reproach for what is not typed yet. */
    protected final void explainAtOnce() {
        touched = true;
    }

    protected final Composite rows() {
        return rows;
    }

    /** Call it when the user has changed something. */
    protected final void changed() {
        touched |= ready;
        update();
    }

    protected final void update() {
        if (!ready) {
            return;
        }
        ready = false;
        followers.forEach(Runnable::run);
        ready = true;
        grow();
        try {
            check();
            setErrorMessage(null);
            setPageComplete(true);
        } catch (LoadstoneException refusal) {
            setErrorMessage(touched && !refusal.getMessage().isEmpty() ? Dialogs.literal(refusal.getMessage()) : null);
            setPageComplete(false);
        }
    }

    /** Makes room for rows that have appeared. */
    private void grow() {
        Shell shell = rows.getShell();
        int lacking = shell.isVisible() ? rows.computeSize(rows.getSize().x, SWT.DEFAULT).y - rows.getSize().y : 0;
        if (lacking > 0) {
            Rectangle screen = shell.getMonitor().getClientArea();
            Rectangle bounds = shell.getBounds();
            bounds.height = Math.min(screen.height, bounds.height + lacking);
            bounds.y = Math.min(bounds.y, screen.y + screen.height - bounds.height);
            shell.setBounds(bounds);
        }
    }

    /** Runs after every change, before the check. */
    protected final void follow(Runnable follower) {
        followers.add(follower);
    }

    /** Shows the row that a control is in only while a condition holds. */
    protected final <T extends Control> T when(BooleanSupplier condition, T control) {
        Control row = control.getParent() == rows ? control : control.getParent();
        follow(() ->
                Stream.of(row, (Control) row.getData()).forEach(part -> Widgets.show(part, condition.getAsBoolean())));
        return control;
    }

    protected final <T extends Control> T row(String label, Supplier<T> create) {
        Label caption = Widgets.label(rows, label.isEmpty() ? "" : label + ":", Palette.TEXT);
        T control = create.get();
        control.setData(caption);
        GridDataFactory.fillDefaults().grab(true, false).hint(300, SWT.DEFAULT).applyTo(control);
        return control;
    }

    protected final Text text(String label, String value) {
        return watched(row(label, () -> new Text(rows, SWT.BORDER)), value);
    }

    protected final Text pick(String label, String value, boolean many, Supplier<List<String>> choices) {
        return watched(new Picker(row(label, () -> Widgets.panel(rows, 2)), label, many, choices).text(), value);
    }

    /** @param browse gives null if the user cancels */
    protected final Text path(String label, String value, Supplier<String> browse) {
        Composite row = row(label, () -> Widgets.panel(rows, 2));
        Text text = new Text(row, SWT.BORDER);
        GridDataFactory.fillDefaults().grab(true, false).applyTo(text);
        Widgets.button(row, "Browse…", () -> Optional.ofNullable(browse.get()).ifPresent(text::setText));
        return watched(text, value);
    }

    /** Keeps a box filled with a suggestion, until the user types something else into it. */
    protected final void suggest(Text box, Supplier<String> suggestion) {
        String[] last = {box.getText()};
        follow(() -> {
            if (box.getText().equals(last[0]) && !suggestion.get().equals(last[0])) {
                last[0] = suggestion.get();
                box.setText(last[0]);
            }
        });
    }

    private Text watched(Text text, String value) {
        text.setText(value);
        text.addModifyListener(event -> changed());
        return text;
    }

    protected final Combo choice(String label, List<String> options, String preferred) {
        Combo combo = row(label, () -> Widgets.combo(rows, options));
        IntStream.range(0, options.size())
                .filter(index -> options.get(index).equalsIgnoreCase(preferred))
                .forEach(combo::select);
        combo.addListener(SWT.Selection, event -> changed());
        return combo;
    }

    protected final Button flag(String label, boolean set) {
        Button box = row("", () -> Widgets.check(rows, label));
        box.setSelection(set);
        box.addListener(SWT.Selection, event -> changed());
        return box;
    }

    protected static String filled(Text box, String request) {
        require(!box.getText().isBlank(), request);
        return box.getText().strip();
    }

    protected static void require(boolean holds, String message) {
        if (!holds) {
            throw new LoadstoneException(message);
        }
    }
}
