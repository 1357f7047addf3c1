package org.loadstone.ui.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.Text;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.patch.Selection;
import org.loadstone.patch.WorkingPatches;
import org.loadstone.patch.file.PatchReader;
import org.loadstone.sample.Sample;
import org.loadstone.ui.Ids;
import org.loadstone.workspace.ImportDesign;
import org.loadstone.workspace.Workspace;

/** Builds, compares, applies and reverts patches, and merges a clone. */
class ReleaseTest extends WorkbenchTest {
    private static final String PATCH = Ids.BUNDLE + ".patch.";
    private static final String STORES = "table:retail/dw.store_d";

    private static String stores(String container, int name, String more) {
        return "container " + container + " { table dw.store_d { dimension column store_id int key column name varchar("
                + name + ") not null column region varchar(20) " + more + " } }";
    }

    private static Control window() {
        return Ui.get(Ui::window);
    }

    private static void enter(Shell dialog, String text) {
        Ui.run(() -> Ui.all(dialog, Text.class).get(0).setText(text));
    }

    private static void openPatch(String name) {
        Ui.doubleClick(Ui.view(PATCH + "navigator"), name + " ");
    }

    /** From another copy of the sample: a longer name, a new column and a new table. */
    private Path exportedFix() throws IOException {
        try (Workspace source = Sample.open(folder.resolve("source"))) {
            String text = stores("retail", 80, "column phone varchar(20) } table dw.notes { column note varchar(9)");
            new ImportDesign(source).run(List.of(Files.writeString(folder.resolve("fix.lode"), text)), false);
            WorkingPatches patches = new WorkingPatches(source);
            patches.create("fix", "");
            patches.add(
                    "fix",
                    Stream.of(STORES, "table:retail/dw.notes")
                            .map(ObjectRef::parse)
                            .map(Selection::whole)
                            .toList(),
                    false);
            patches.close("fix");
            return patches.export("fix", null, folder);
        }
    }

    private Shell previewConflict() throws IOException {
        Path file = exportedFix();
        saveElsewhere(stores("retail", 60, ""));
        Ui.command(PATCH + "apply");
        Shell wizard = Ui.dialog("Apply Patch");
        enter(wizard, file.toString());
        Ui.click(wizard, "Next");
        Ui.sees(wizard, "column name: type", "varchar(40)", "varchar(60)", "varchar(80)");
        return wizard;
    }

    private static void clickApply(Shell wizard) {
        Button apply = Ui.await(() -> Ui.all(wizard, Button.class).stream()
                .filter(button -> button.getText().equals("&Apply") && button.isEnabled())
                .findFirst()
                .orElseThrow());
        Ui.start(() -> apply.notifyListeners(SWT.Selection, new Event()));
    }

    @AfterEach
    void hideViews() {
        Ui.run(() -> Stream.of("navigator", "clones")
                .forEach(view -> Ui.page().hideView(Ui.page().findView(PATCH + view))));
    }

    @Test
    void addsOneColumnThenClosesAndExports() {
        select("dw.store_d");
        Ui.command(PATCH + "add");
        Shell add = Ui.dialog("Add to Patch");
        Ui.run(() -> {
            Ui.all(add, Combo.class).get(0).setText("no good");
            Ui.all(add, Table.class).get(0).getItem(2).setChecked(true);
        });
        Ui.click(add, "Add");
        Ui.sees(add, "cannot name a patch");
        Ui.run(() -> Ui.all(add, Combo.class).get(0).setText("region"));
        Ui.click(add, "Add");
        openPatch("region");
        Ui.sees(window(), STORES + " | columns/region | Save");

        Ui.click(window(), "Close Patch");
        Shell warnings = Ui.dialog("Patch Closed");
        Ui.sees(warnings, "location:dw");
        Ui.click(warnings, "OK");
        Ui.click(window(), "Export…");
        Shell export = Ui.dialog("Export Patch");
        enter(export, folder.toString());
        Ui.click(export, "Export");
        Ui.click(Ui.dialog("Patch Exported"), "OK");
        assertThat(PatchReader.read(folder.resolve("region1.xml"))
                        .entries()
                        .get(0)
                        .parts())
                .containsExactly("columns/region");
    }

    @Test
    void settlesAConflictAppliesAndReverts() throws IOException {
        Shell wizard = previewConflict();
        String before = saved(STORES);
        Ui.click(wizard, "Take Theirs");
        Ui.sees(wizard, "Schema changes");
        clickApply(wizard);
        Ui.click(Ui.dialog("Patch Applied"), "Deploy");
        Shell deploy = Ui.dialog("Deploy");
        Ui.sees(deploy, "phone");
        Ui.click(deploy, "Cancel");
        assertThat(saved(STORES)).contains("varchar(80)", "phone");

        openPatch("fix");
        Ui.click(window(), "Revert");
        Shell confirmation = Ui.dialog("Revert Patch");
        Ui.sees(confirmation, "Restore " + STORES, "Remove table:retail/dw.notes");
        Ui.click(confirmation, "Revert");
        Ui.sees(window(), "fix version 1 is Reverted");
        assertThat(saved(STORES)).isEqualTo(before);
    }

    @Test
    void appliesInPart() throws IOException {
        Shell wizard = previewConflict();
        Ui.run(() -> Ui.all(wizard, Button.class).stream()
                .filter(button -> (button.getStyle() & SWT.CHECK) != 0)
                .forEach(button -> button.setSelection(true)));
        Ui.click(wizard, "Apply what");
        clickApply(wizard);
        Shell report = Ui.dialog("Patch Applied");
        Ui.sees(report, "Incomplete", STORES);
        Ui.click(report, "Not Now");
        assertThat(saved(STORES)).contains("varchar(60)").doesNotContain("phone");
        assertThat(saved("table:retail/dw.notes")).contains("note");
    }

    @Test
    void mergesAnOriginalIntoItsCloneWithAnEditedResult() throws IOException {
        saveElsewhere("container shop extends retail { }");
        saveElsewhere(stores("shop extends retail", 60, ""));
        saveElsewhere(stores("retail", 80, "column phone varchar(20)"));
        Control clones = Ui.view(PATCH + "clones");
        Ui.sees(clones, "table:shop/dw.store_d | Has changed in retail");
        Ui.click(clones, "Merge");
        Ui.click(window(), "Edit Result");
        Shell edit = Ui.dialog("Edit Result");
        Ui.run(() -> {
            StyledText text = Ui.all(edit, StyledText.class).get(0);
            text.setText(text.getText().replace("(60)", "(99)"));
        });
        Ui.click(edit, "Use This Text");
        Ui.sees(window(), "1 changed");
        Ui.click(window(), "Merge into");
        Ui.sees(clones, "Unchanged in retail");
        assertThat(saved("table:shop/dw.store_d")).contains("varchar(99)", "phone");
    }

    @Test
    void comparesTwoWorkspaces() throws IOException {
        exportedFix();
        Ui.command(PATCH + "compareWorkspaces", "path", folder.resolve("source").toString());
        Ui.sees(window(), "1 added, 1 changed", STORES, "column phone");
    }

    @Test
    void asksBeforeItDiscardsDecisions() throws IOException {
        Shell wizard = previewConflict();
        Ui.click(wizard, "All Ours");
        Ui.sees(wizard, "dw.store_d: column phone added");
        Ui.click(wizard, "Cancel");
        Ui.click(Ui.dialog("Discard Decisions"), "Discard");
        Ui.eventually(() -> assertThat(wizard.isDisposed()).isTrue());
        assertThat(saved(STORES)).contains("varchar(60)");
    }
}
