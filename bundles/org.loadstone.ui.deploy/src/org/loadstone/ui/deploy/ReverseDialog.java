package org.loadstone.ui.deploy;

import java.util.List;
import java.util.Optional;
import org.eclipse.jface.dialogs.Dialog;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.loadstone.deploy.ReverseEngineer;
import org.loadstone.model.Configuration;
import org.loadstone.model.design.Kind;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Scope;
import org.loadstone.ui.Banner;
import org.loadstone.ui.Dialogs;
import org.loadstone.ui.SessionState;

/** Asks which location to read, and into which container. */
final class ReverseDialog extends Dialog {
    private final Scope topLevel;
    private final Configuration configuration;
    private final List<ObjectRef> selection;
    private Combo location;
    private Combo container;
    private Button adopt;
    private ReverseEngineer.Request request;

    ReverseDialog(SessionState state, List<ObjectRef> selection) {
        super(Dialogs.parent());
        this.topLevel = state.design().topLevel();
        this.configuration = state.requireConfiguration();
        this.selection = selection;
    }

    Optional<ReverseEngineer.Request> ask() {
        open();
        return Optional.ofNullable(request);
    }

    @Override
    protected Control createDialogArea(Composite parent) {
        getShell().setText("Reverse Engineer");
        Composite area = (Composite) super.createDialogArea(parent);
        new Banner(area).target(configuration);
        Label purpose = new Label(area, SWT.WRAP);
        purpose.setText("Makes a table object for each table or file of a location. The container's tables from that"
                + " location are brought up to date, or deleted if they are gone. A new name makes a new container.");
        GridDataFactory.fillDefaults().hint(520, SWT.DEFAULT).applyTo(purpose);
        Composite fields = new Composite(area, SWT.NONE);
        GridLayoutFactory.fillDefaults().numColumns(2).spacing(10, 6).applyTo(fields);
        GridDataFactory.fillDefaults().applyTo(fields);
        location = choice(fields, "&Location:", Kind.LOCATION, SWT.READ_ONLY);
        container = choice(fields, "Into &container:", Kind.CONTAINER, SWT.NONE);
        adopt = new Button(area, SWT.CHECK);
        adopt.setText("&Adopt the tables, so that Loadstone deploys changes to them");
        return area;
    }

    private Combo choice(Composite parent, String label, Kind kind, int style) {
        new Label(parent, SWT.NONE).setText(label);
        Combo combo = new Combo(parent, style);
        combo.setItems(topLevel.names(kind).toArray(String[]::new));
        combo.select(0);
        selection.stream().filter(ref -> ref.kind() == kind).findFirst().ifPresent(ref -> combo.setText(ref.name()));
        GridDataFactory.fillDefaults().grab(true, false).applyTo(combo);
        return combo;
    }

    @Override
    protected void createButtonsForButtonBar(Composite parent) {
        Button read = createButton(parent, OK, "Read Tables", true);
        createButton(parent, CANCEL, "Cancel", false);
        read.setEnabled(!container.getText().isBlank());
        container.addModifyListener(
                event -> read.setEnabled(!container.getText().isBlank()));
    }

    @Override
    protected void okPressed() {
        request = new ReverseEngineer.Request(
                configuration.getName(),
                location.getText(),
                container.getText().strip(),
                adopt.getSelection(),
                List.of());
        super.okPressed();
    }
}
