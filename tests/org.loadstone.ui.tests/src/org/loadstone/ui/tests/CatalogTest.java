package org.loadstone.ui.tests;

import static org.assertj.core.api.Assertions.assertThat;

import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;
import org.eclipse.swt.widgets.Tree;
import org.junit.jupiter.api.Test;
import org.loadstone.ui.Ids;
import org.loadstone.ui.editor.ObjectEditor;

class CatalogTest extends WorkbenchTest {
    private static final String VIEWS = Ids.BUNDLE + ".catalog.";

    private static void perspective(String id) {
        Ui.command(
                "org.eclipse.ui.perspectives.showPerspective",
                "org.eclipse.ui.perspectives.showPerspective.perspectiveId",
                id);
    }

    @Test
    void aMeasureIsPublishedFoundAndGivenAnOwner() {
        perspective(VIEWS + "perspective");
        try {
            // The other views must follow whichever catalog view there is.
            Ui.view(VIEWS + "description");
            Ui.view(VIEWS + "tree");
            Ui.run(() -> Ui.page().hideView(Ui.page().findView(VIEWS + "tree")));
            Control catalog = Ui.view(VIEWS + "tree");
            Ui.sees(catalog, "This catalog is empty");
            Ui.clickTool(catalog, "Publish");
            Ui.sees(catalog, "Star schemas");
            Ui.run(() -> Ui.all(catalog, Text.class).get(0).setText("customers paid"));
            Ui.sees(catalog, "Takings");
            Ui.run(() -> {
                Tree tree = Ui.all(catalog, Tree.class).get(0);
                Event event = new Event();
                event.item = tree.getItem(0);
                tree.select(tree.getItem(0));
                tree.notifyListeners(SWT.Selection, event);
            });
            Control description = Ui.view(VIEWS + "description");
            Ui.sees(description, "dw.sales_f.amount");
            Ui.run(() -> Ui.all(description, Text.class).get(1).setText("Finance"));
            Ui.click(description, "Save Notes");
            Ui.run(() -> Ui.all(catalog, Text.class).get(0).setText("no such thing"));
            Ui.sees(catalog, "Nothing matches");
            Ui.run(() -> Ui.all(catalog, Text.class).get(0).setText("finance"));
            Ui.sees(catalog, "Takings");
            Ui.sees(Ui.view(VIEWS + "log"), "warehouse", "0 deleted");
        } finally {
            perspective(Ids.DESIGN_PERSPECTIVE);
        }
    }

    @Test
    void theFormsWriteAPublication() {
        ObjectEditor editor = open("publication:warehouse");
        Shell window = Ui.get(Ui::window);
        Forms.turnTo(editor, "Publication");
        Forms.enter(window, "Tables", "retail.dw.sales_f");
        Forms.enter(window, "Schedule", "0 6 * * *");
        Forms.turnTo(editor, "Outlines");
        Forms.tick(window, "Keep what has gone");
        Forms.typeRow(Forms.grid("Member, as Dimension/Parent/Member"), 0, "Sales/Units");
        Ui.eventually(() -> assertThat(editor.edited().source())
                .contains(
                        "tables retail.dw.sales_f",
                        "schedule \"0 6 * * *\"",
                        "keep gone",
                        "member \"Sales/Units\" from"));
    }
}
