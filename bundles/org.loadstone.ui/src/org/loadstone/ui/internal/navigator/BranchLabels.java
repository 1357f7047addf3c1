package org.loadstone.ui.internal.navigator;

import java.util.ArrayList;
import java.util.List;
import org.eclipse.jface.viewers.ColumnLabelProvider;
import org.eclipse.jface.viewers.DelegatingStyledCellLabelProvider;
import org.eclipse.jface.viewers.StyledString;
import org.eclipse.swt.graphics.Image;
import org.loadstone.model.Configuration;
import org.loadstone.model.Container;
import org.loadstone.model.DesignObject;
import org.loadstone.model.design.Ownership;
import org.loadstone.model.design.Scope;
import org.loadstone.model.design.Wording;
import org.loadstone.ui.Icon;
import org.loadstone.ui.Palette;

/** A row's icon and name, with a count, an ownership or a mark of inactivity after it. */
final class BranchLabels extends ColumnLabelProvider implements DelegatingStyledCellLabelProvider.IStyledLabelProvider {
    @Override
    public StyledString getStyledText(Object row) {
        Branch branch = (Branch) row;
        boolean inactive = branch.member()
                .filter(member -> member.document().object().isInactive())
                .isPresent();
        String note = branch.member()
                .map(BranchLabels::note)
                .orElse(Wording.number(branch.children().size()));
        return new StyledString(branch.label(), inactive ? Palette.MUTED.styler() : null)
                .append(note.isEmpty() ? "" : "  " + note, Palette.MUTED.styler());
    }

    private static String note(Scope.Member member) {
        List<String> notes = new ArrayList<>();
        DesignObject object = member.document().object();
        if (member.ownership() != Ownership.ORIGINAL) {
            notes.add(
                    member.ownership() == Ownership.CLONE
                            ? "clone"
                            : "from " + member.document().ref().container());
        }
        if (object instanceof Container container && container.getBase() != null) {
            notes.add("extends " + container.getBase());
        }
        if (object instanceof Container container && container.isPredefined()) {
            notes.add("predefined");
        }
        if (object instanceof Configuration configuration && configuration.isProduction()) {
            notes.add("production");
        }
        if (object.isInactive()) {
            notes.add("inactive");
        }
        return String.join(", ", notes);
    }

    @Override
    public Image getImage(Object row) {
        Branch branch = (Branch) row;
        return branch.member()
                .map(member -> Icon.of(member.document().object()))
                .orElse(Icon.FOLDER)
                .image(branch.member().map(Scope.Member::ownership).orElse(Ownership.ORIGINAL), branch.worst());
    }

    @Override
    public String getToolTipText(Object row) {
        return ((Branch) row)
                .member()
                .map(member -> member.document().object().getDescription())
                .orElse(null);
    }
}
