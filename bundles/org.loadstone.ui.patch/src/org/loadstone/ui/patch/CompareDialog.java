package org.loadstone.ui.patch;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.loadstone.catalog.OlapLineage;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.patch.ApplyPatch;
import org.loadstone.patch.WorkingPatches;
import org.loadstone.patch.file.PatchFile;
import org.loadstone.patch.file.PatchReader;
import org.loadstone.repository.Patches;
import org.loadstone.ui.Background;
import org.loadstone.ui.FormDialog;

/** Chooses a patch to compare with the repository, with another patch, or with another of its versions. */
final class CompareDialog extends FormDialog {
    private static final String REPOSITORY = "The repository";

    private final Release release;
    private final Map<String, Supplier<PatchFile>> versions = new LinkedHashMap<>();
    private String first = "";
    private String second = REPOSITORY;
    private Combo patch;
    private Combo other;

    private CompareDialog(Release release, List<Patches.Patch> patches, String preferred) {
        super("Compare Patch", "Compare");
        this.release = release;
        for (Patches.Patch made : patches) {
            IntStream.rangeClosed(1, made.version())
                    .forEach(version -> versions.put(
                            label(made, version), () -> release.patches().contents(made.name(), version)));
            if (made.name().equals(preferred)) {
                first = label(made, made.version());
                second = made.version() > 1 ? label(made, made.version() - 1) : REPOSITORY;
            }
        }
    }

    private static String label(Patches.Patch patch, int version) {
        return patch.name() + " version " + version;
    }

    /** @param preferred may be null */
    static void open(Release release, String preferred) {
        Background.run(
                "Listing patches",
                monitor -> release.workspace().repository().patches().all(),
                patches -> new CompareDialog(release, patches, preferred).open());
    }

    @Override
    protected void fill(Composite area) {
        Controls.label(area, "Choose a version of a patch that was made here, or a patch file.");
        Composite form = Controls.panel(area, 3);
        patch = source(form, "&Patch:", first);
        other = source(form, "&With:", second);
        other.add(REPOSITORY, 0);
    }

    private Combo source(Composite form, String label, String chosen) {
        Controls.label(form, label);
        Combo combo = Controls.wide(new Combo(form, SWT.NONE));
        combo.setItems(versions.keySet().toArray(String[]::new));
        combo.setText(chosen);
        Controls.button(form, "File…", () -> Controls.patchFile(getShell()).ifPresent(combo::setText));
        return combo;
    }

    private PatchFile read(Combo source) {
        String typed = source.getText();
        if (typed.isBlank()) {
            throw new LoadstoneException("Choose a patch on both lines.");
        }
        return Background.await(versions.getOrDefault(typed, () -> PatchReader.read(Controls.path(typed))));
    }

    @Override
    protected void accept() {
        PatchFile newer = read(patch);
        if (!other.getText().equals(REPOSITORY)) {
            PatchFile older = read(other);
            ComparisonInput.open(
                    release.page(),
                    older.label() + " and " + newer.label(),
                    () -> WorkingPatches.compare(older, newer));
            return;
        }
        // A patch that was made here is applied elsewhere, from its file.
        ComparisonInput.Merging applying = versions.containsKey(patch.getText())
                ? null
                : new ComparisonInput.Merging("the patch", "Apply…", editor -> {
                    if (ApplyWizard.open(release, newer, editor.settlements())) {
                        editor.close();
                    }
                });
        ComparisonInput.open(
                release.page(),
                newer.label() + " and the repository",
                resolutions -> new ApplyPatch(release.workspace())
                        .preview(newer, resolutions, OlapLineage.extension(release.workspace()))
                        .comparison(),
                applying);
    }
}
