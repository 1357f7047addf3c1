package org.loadstone.ui.forms;

import org.eclipse.emf.ecore.EObject;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Text;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.ui.editor.EditedObject;

/** Keeps a text box and a feature in step. What is typed becomes one command when the user is done with it. */
final class Typing {
    private final Field field;
    private final Control box;
    private final Runnable apply = this::apply;
    /** The part that typing began in, or null if the box shows the model. */
    private EObject owner;

    private boolean showing;
    /** The model's text when the typed one was refused. The typed one stays until either changes. */
    private String refusedOver;

    Typing(Field field, Control box) {
        this.field = field;
        this.box = box;
        EditedObject edited = field.form().edited();
        box.addListener(SWT.Verify, event -> event.doit = showing || !edited.isReadOnly());
        box.addListener(SWT.Modify, event -> {
            if (!showing) {
                owner = owner == null ? field.form().target() : owner;
                edited.startTyping(apply);
            }
        });
        field.onRefresh(this::show);
    }

    void commitOnLeaving() {
        box.addListener(SWT.FocusOut, event -> commit());
        box.addListener(SWT.DefaultSelection, event -> commit());
    }

    void commit() {
        if (owner != null) {
            field.form().edited().commitTyping();
        }
    }

    private void apply() {
        EObject part = owner;
        if (part == null || box.isDisposed()) {
            return;
        }
        try {
            Object value = Spelling.read(part, field.attribute(), text());
            refusedOver = null;
            field.refuse(null);
            owner = null;
            field.set(part, value);
        } catch (LoadstoneException refusal) {
            owner = null;
            refusedOver = Spelling.show(part, field.attribute());
            field.refuse(refusal.getMessage());
        }
    }

    private void show() {
        String wanted = Spelling.show(field.form().target(), field.attribute());
        if (owner != null || wanted.equals(refusedOver)) {
            return;
        }
        if (!wanted.equals(text())) {
            showing = true;
            if (box instanceof StyledText styled) {
                styled.setText(wanted);
            } else {
                ((Text) box).setText(wanted);
            }
            showing = false;
        }
        if (refusedOver != null) {
            refusedOver = null;
            field.refuse(null);
        }
    }

    private String text() {
        return box instanceof StyledText styled ? styled.getText().replace("\r\n", "\n") : ((Text) box).getText();
    }
}
