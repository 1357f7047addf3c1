package org.loadstone.ui.tests;

import java.util.Objects;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Text;
import org.loadstone.ui.editor.ObjectPage;

/** A contributed page, which edits the description of a tag. */
public final class DescriptionPage extends ObjectPage {
    private Text description;

    @Override
    public void createPartControl(Composite parent) {
        description = new Text(parent, SWT.NONE);
        description.addListener(
                SWT.DefaultSelection,
                event -> edited().change("Describe", () -> edited().object().setDescription(description.getText())));
        edited().listen(description, this::show);
        show();
    }

    private void show() {
        description.setText(Objects.toString(edited().object().getDescription(), ""));
    }

    @Override
    public void setFocus() {
        description.setFocus();
    }
}
