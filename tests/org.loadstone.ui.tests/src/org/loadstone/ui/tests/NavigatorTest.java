package org.loadstone.ui.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.jface.resource.ImageDescriptor;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CLabel;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.MenuItem;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.IEditorInput;
import org.eclipse.ui.IWorkbenchCommandConstants;
import org.junit.jupiter.api.Test;
import org.loadstone.model.design.Kind;
import org.loadstone.repository.Status;
import org.loadstone.ui.Icon;
import org.loadstone.ui.Ids;
import org.loadstone.ui.Palette;

class NavigatorTest extends WorkbenchTest {
    @Test
    void showsOnlyItsOwnMenusAndHasAnIconForEverything() {
        Ui.run(() -> {
            assertThat(Ui.window().getMenuBar().getItems())
                    .extracting(menu -> menu.getText().replace("&", ""))
                    .containsExactly("File", "Edit", "Warehouse", "Release", "Window", "Help");
            assertThat(Stream.concat(
                            Stream.of(Kind.values()).map(Icon::of),
                            Stream.of(Status.values()).map(Icon::of)))
                    .allMatch(icon -> icon.descriptor() != ImageDescriptor.getMissingImageDescriptor());
        });
    }

    @Test
    void opensAnObjectByNameAndDeletesItAfterNamingIt() {
        Ui.command(Ids.BUNDLE + ".openObject");
        Shell picker = Ui.dialog("Open Object");
        Ui.run(() -> Ui.all(picker, Text.class).get(0).setText("sum rev"));
        Ui.click(picker, "OK");
        Ui.eventually(() -> assertThat(Ui.page().getActiveEditor().getTitle()).isEqualTo("sum_revenue"));
        IEditorInput input = Ui.get(() -> Ui.page().getActiveEditor().getEditorInput());

        select("sum_revenue");
        Ui.command(IWorkbenchCommandConstants.EDIT_DELETE);
        Shell question = Ui.dialog("Delete");
        Ui.sees(question, "task:retail/sum_revenue");
        Ui.click(question, "Delete");
        Ui.sees(Ui.view(Ids.NAVIGATOR), "No name matches");
        Ui.eventually(() -> assertThat(Ui.page().findEditor(input)).isNull());
        assertThat(saved("task:retail/sum_revenue")).isEmpty();
    }

    @Test
    void exportsAndImportsFiles() throws IOException {
        Path export = folder.resolve("export");
        Ui.command(Ids.BUNDLE + ".export", "path", export.toString());
        Ui.click(Ui.dialog("Export"), "OK");
        assertThat(export.resolve("plans/nightly.lode")).content().contains("plan nightly");

        Files.writeString(export.resolve("more.lode"), "location archive {");
        Ui.command(Ids.BUNDLE + ".importFolder", "path", export.toString());
        Shell refusal = Ui.dialog("Importing");
        Ui.sees(refusal, "Nothing was imported", "more.lode:1");
        Ui.click(refusal, "OK");
        Files.writeString(export.resolve("more.lode"), "location archive");
        Ui.command(Ids.BUNDLE + ".importFolder", "path", export.toString());
        Ui.click(Ui.dialog("Import"), "OK");
        Ui.sees(Ui.view(Ids.NAVIGATOR), "archive");
    }

    @Test
    void warnsOfProductionInTheStatusLine() throws IOException {
        saveElsewhere(
                "configuration live { production connect files \"data\" connect dw \"jdbc:duckdb:live.duckdb\" }");
        CLabel status = Ui.await(() -> Ui.all(Ui.window(), CLabel.class).stream()
                .filter(label -> "dev  ▾".equals(label.getText()))
                .findFirst()
                .orElseThrow());
        Ui.run(() -> {
            assertThat(status.getBackground()).isNotEqualTo(Palette.WARNING_BACKGROUND.color());
            status.getMenu().notifyListeners(SWT.Show, new Event());
            MenuItem live = status.getMenu().getItem(1);
            live.setSelection(true);
            live.notifyListeners(SWT.Selection, new Event());
        });
        Ui.sees(status, "live (production)");
        Ui.run(() -> assertThat(status.getBackground()).isEqualTo(Palette.WARNING_BACKGROUND.color()));
        assertThat(other.configuration(other.design(), null).getName()).isEqualTo("live");
    }

    @Test
    void makesRowsForOnlyTheStartOfALongFolder() throws IOException {
        saveElsewhere(IntStream.range(0, 1000)
                .mapToObj(number -> "tag many_" + number)
                .collect(Collectors.joining("\n", "container big {\n", "}")));
        Control navigator = Ui.view(Ids.NAVIGATOR);
        Ui.run(() -> Ui.all(navigator, Text.class).get(0).setText("many_"));
        Ui.sees(navigator, "Tags  1,000", "many_0");
        Ui.run(() -> assertThat(Ui.text(navigator)).hasLineCount(203).doesNotContain("many_999"));
        select("many_999");
    }
}
