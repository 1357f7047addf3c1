package org.loadstone.ui;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.eclipse.jface.dialogs.Dialog;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;
import org.loadstone.model.design.Design;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Scope;
import org.loadstone.model.design.Wording;

/** A dialog that finds an object by a few letters of its name. */
public final class ObjectPicker extends Dialog {
    private static final int MOST_SHOWN = 200;

    private final Design design;
    private final String title;
    private final Predicate<Scope.Member> eligible;
    private Grid<Scope.Member> matches;
    private Label count;
    private Latest search;
    private boolean accepted;
    private ObjectRef picked;

    public ObjectPicker(Design design, String title, Predicate<Scope.Member> eligible) {
        super(Dialogs.parent());
        this.design = design;
        this.title = title;
        this.eligible = eligible;
    }

    public Optional<ObjectRef> pick() {
        open();
        return Optional.ofNullable(picked);
    }

    @Override
    protected boolean isResizable() {
        return true;
    }

    @Override
    protected Control createDialogArea(Composite parent) {
        getShell().setText(title);
        Composite area = (Composite) super.createDialogArea(parent);
        GridDataFactory.fillDefaults().grab(true, true).hint(600, 420).applyTo(area);
        Text name = new Text(area, SWT.BORDER | SWT.SEARCH | SWT.ICON_SEARCH);
        name.setMessage("Part of a name");
        GridDataFactory.fillDefaults().applyTo(name);
        matches = new Grid<>(area, Scope.Member.class, SWT.BORDER)
                .column(
                        "Name",
                        60,
                        SWT.LEFT,
                        member -> member.ref().name(),
                        member -> Icon.of(member.document().object()))
                .column("Kind", 40, SWT.LEFT, member -> Labels.whereabouts(member.ref()));
        matches.viewer().addDoubleClickListener(event -> okPressed());
        count = new Label(area, SWT.NONE);
        GridDataFactory.fillDefaults().applyTo(count);
        search = new Latest("Searching", area);
        name.addModifyListener(event -> find(name.getText()));
        matches.followArrowKeysOf(name);
        find("");
        return area;
    }

    private void find(String typed) {
        Predicate<String> filter = Labels.filter(typed);
        search.run(
                monitor -> design.members().stream()
                        .filter(member -> filter.test(member.ref().name()) && eligible.test(member))
                        .sorted(Comparator.comparing(
                                member -> !member.ref().name().equalsIgnoreCase(typed)))
                        .toList(),
                this::show,
                count::setText);
    }

    private void show(List<Scope.Member> found) {
        matches.setRows(found.subList(0, Math.min(MOST_SHOWN, found.size())));
        matches.viewer().getTable().setSelection(0);
        count.setText(Wording.count(found.size(), "object")
                + (found.size() > MOST_SHOWN ? ", of which the first " + MOST_SHOWN + " are shown" : ""));
        getButton(OK).setEnabled(!found.isEmpty());
        if (accepted) {
            okPressed();
        }
    }

    @Override
    protected void okPressed() {
        // Enter may come before the matches of what was typed.
        accepted = search.isBusy();
        if (!accepted) {
            matches.selected().ifPresent(member -> {
                picked = member.ref();
                super.okPressed();
            });
        }
    }
}
