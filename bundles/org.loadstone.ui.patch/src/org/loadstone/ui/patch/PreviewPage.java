package org.loadstone.ui.patch;

import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.wizard.WizardPage;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.loadstone.catalog.OlapLineage;
import org.loadstone.model.design.Wording;
import org.loadstone.patch.ApplyPatch;
import org.loadstone.patch.Outcome;
import org.loadstone.patch.compare.Resolutions;
import org.loadstone.patch.file.PatchFile;
import org.loadstone.ui.ContentOrHint;
import org.loadstone.ui.Dialogs;
import org.loadstone.ui.Labels;
import org.loadstone.ui.Latest;
import org.loadstone.workspace.Workspace;

/** The Apply wizard's page that shows what would happen, and in which conflicts are settled. */
final class PreviewPage extends WizardPage {
    private final Workspace workspace;
    private final Settlements settlements;
    private PatchFile patch;
    private ContentOrHint content;
    private ComparisonPane pane;
    private Button partial;
    private Latest comparing;
    private ApplyPatch.Preview preview;

    PreviewPage(Workspace workspace, PatchFile patch, Settlements settlements) {
        super("preview");
        this.workspace = workspace;
        this.patch = patch;
        this.settlements = settlements;
        setPageComplete(false);
    }

    PatchFile patch() {
        return patch;
    }

    void setPatch(PatchFile patch) {
        this.patch = patch;
    }

    @Override
    public void createControl(Composite parent) {
        Composite page = Controls.panel(parent, 1);
        GridLayoutFactory.swtDefaults().applyTo(page);
        content = new ContentOrHint(page);
        pane = new ComparisonPane(content.content(), settlements, "the patch", this::compare);
        Composite foot = Controls.panel(content.content(), 2);
        partial = Controls.wide(Controls.option(foot, SWT.CHECK, "Apply &what can be applied, and leave out the rest"));
        partial.addListener(SWT.Selection, event -> judge());
        Controls.button(foot, "Export as HTML…", pane::exportHtml);
        comparing = new Latest("Comparing the patch with the repository", page);
        setControl(page);
    }

    @Override
    public void setVisible(boolean visible) {
        super.setVisible(visible);
        if (visible) {
            setTitle("What " + Dialogs.literal(patch.label()) + " would do");
            content.showHint("Comparing…");
            compare();
        }
    }

    void compare() {
        PatchFile compared = patch;
        Resolutions resolutions = settlements.resolutions();
        preview = null;
        setPageComplete(false);
        comparing.run(
                monitor -> {
                    ApplyPatch.Preview found =
                            new ApplyPatch(workspace).preview(compared, resolutions, OlapLineage.extension(workspace));
                    return Map.entry(found, new ComparisonPane.Prepared(found.comparison()));
                },
                found -> {
                    content.showContent();
                    if (pane.show(found.getValue())) {
                        preview = found.getKey();
                        judge();
                    }
                },
                content::showHint);
    }

    private void judge() {
        if (preview == null) {
            return;
        }
        int heldUp = preview.heldUp().size();
        long conflicts = preview.heldUp().stream()
                .filter(outcome -> outcome.action() == Outcome.Action.CONFLICT)
                .count();
        partial.setEnabled(heldUp > 0 && heldUp < preview.outcomes().size());
        partial.setSelection(partial.getEnabled() && partial.getSelection());
        String tally = Labels.capital(preview.comparison().tally()) + ". ";
        if (heldUp == 0) {
            setMessage(tally + "The patch is applied in one transaction, and can be reverted.");
        } else if (partial.getSelection()) {
            setMessage(
                    tally + Wording.count(heldUp, "object") + " will be left out, and the patch will be Incomplete.",
                    WARNING);
        } else {
            setMessage(
                    tally
                            + (conflicts > 0
                                    ? "Take ours (this workspace) or theirs (the patch) for each conflict."
                                    : "The reasons are on the right."),
                    WARNING);
        }
        setPageComplete(heldUp == 0 || partial.getSelection());
    }

    /** The work that applies just what the page shows. */
    Supplier<ApplyPatch.Result> applying() {
        Resolutions resolutions = settlements.resolutions();
        boolean inPart = partial.getSelection();
        OptionalLong position = OptionalLong.of(preview.position());
        return () -> new ApplyPatch(workspace).apply(patch, resolutions, inPart, position);
    }
}
