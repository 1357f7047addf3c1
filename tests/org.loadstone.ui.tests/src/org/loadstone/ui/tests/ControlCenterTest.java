package org.loadstone.ui.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.core.runtime.NullProgressMonitor;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.Text;
import org.eclipse.swt.widgets.ToolBar;
import org.eclipse.swt.widgets.ToolItem;
import org.eclipse.ui.PlatformUI;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.loadstone.deploy.DeployDesign;
import org.loadstone.engine.data.RunSql;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.sample.Sample;
import org.loadstone.ui.Ids;
import org.loadstone.ui.deploy.ControlCenter;

/** Upgrading, undoing and dealing with drift in the Control Center, and looking at the data. */
class ControlCenterTest extends WorkbenchTest {
    private static final String TABLE = "table:more/dw.zoo";

    private Control center;

    @BeforeEach
    void fillATable() throws IOException {
        saveElsewhere("container more { table dw.zoo { column id int key column name varchar column legs int } }");
        new DeployDesign(other)
                .run(new DeployDesign.Request(null, List.of(ObjectRef.parse(TABLE)), false), new NullProgressMonitor());
        sql("insert into zoo values (1, 'emu', 2), (2, 'yak', 4), (3, 'ant', 6), (4, 'gnu', 4)");
        select("dw.zoo");
        Ui.command(Ids.BUNDLE + ".deploy.showSelection");
        center = Ui.get(() -> Ui.contentOf(ControlCenter.PAGE.open(Ui.page())));
        Ui.sees(center, "Job 1: deploy");
        Ui.run(() -> Ui.all(center, Text.class).get(0).setText("zoo"));
        Ui.sees(center, "dw.zoo | Table | Unchanged | None ▾ | Completed, job 1");
    }

    @AfterEach
    void returnToDesign() {
        Ui.run(() -> {
            Ui.page()
                    .setPerspective(PlatformUI.getWorkbench()
                            .getPerspectiveRegistry()
                            .findPerspectiveWithId(Ids.DESIGN_PERSPECTIVE));
        });
    }

    private List<List<String>> sql(String statements) {
        return new RunSql(other)
                .query(null, Sample.WAREHOUSE, statements, new NullProgressMonitor())
                .rows();
    }

    private void press(String label) {
        ToolItem tool = Ui.await(() -> Ui.all(center, ToolBar.class).stream()
                .flatMap(bar -> Stream.of(bar.getItems()))
                .filter(item -> item.isEnabled() && item.getText().startsWith(label))
                .findFirst()
                .orElseThrow(() -> new AssertionError("No enabled tool '" + label + "' in " + Ui.text(center))));
        Ui.run(() -> tool.notifyListeners(SWT.Selection, new Event()));
    }

    /** Chooses from the context menu of a table's first row, through its submenus. */
    private static void choose(Table table, String... path) {
        Ui.run(() -> {
            table.setSelection(0);
            table.notifyListeners(SWT.Selection, new Event());
            Ui.choose(table.getMenu(), path);
        });
    }

    private Table objects() {
        return Ui.get(() -> Ui.all(center, Table.class).get(0));
    }

    private static void agree(Shell dialog, String button) {
        Ui.run(() -> assertThat(Ui.all(dialog, Button.class))
                .filteredOn(next -> next.getText().equals(button))
                .singleElement()
                .matches(next -> !next.isEnabled()));
        Forms.tick(dialog, "Yes, run this script and remove this data in dev");
        Ui.click(dialog, button);
        Ui.click(Ui.dialog("Deployed"), "OK");
    }

    @Test
    void dropsAColumnWithConsentAndBringsItBack() {
        type(open(TABLE), "column legs int", "");
        Ui.run(() -> ControlCenter.PAGE.open(Ui.page()));
        press("Deploy Selected");
        Shell deploy = Ui.dialog("Deploy");
        Ui.sees(deploy, "dw.zoo | Upgrade", "Dropping column legs of dw.zoo removes 4 values.");
        agree(deploy, "Deploy to dev");
        sql("insert into zoo values (5, 'eel')");

        press("Undo Job 2");
        Ui.click(Ui.dialog("Undo Job 2"), "Undo in dev");
        Ui.click(Ui.dialog("Undone"), "OK");
        assertThat(sql("select count(*), sum(legs) from zoo")).containsExactly(List.of("5", "16"));
        Ui.sees(center, "dw.zoo | Table | Changed | Upgrade ▾ | Undone, job 3", "Job 3: undo");

        press("Redo Job 2");
        Ui.click(Ui.dialog("Redo Job 2"), "Redo in dev");
        Ui.click(Ui.dialog("Redone"), "OK");
        press("Purge");
        Shell purge = Ui.dialog("Purge");
        Ui.sees(purge, "configuration 'dev'", "From dw.zoo");
        Ui.click(purge, "Purge in dev");
        Ui.click(Ui.dialog("Purged"), "OK");
        press("Undo Job 2");
        Ui.sees(Ui.dialog("Undo Job 2"), "dw.zoo | Refused", "has been purged");
    }

    @Test
    void showsMisfitsAndUsesAChosenActionOnce() throws IOException {
        saveElsewhere("container more { table dw.zoo { column id int key column name int column legs int } }");
        Ui.sees(center, "dw.zoo | Table | Changed | Upgrade");
        press("Deploy Selected");
        Shell refused = Ui.dialog("Deploy");
        Ui.sees(refused, "'ant', 'emu', 'gnu', 'yak'");
        Ui.click(refused, "Close");

        choose(objects(), "Action", "Replace");
        Ui.sees(center, "dw.zoo | Table | Changed | Replace");
        press("Deploy Selected");
        Shell deploy = Ui.dialog("Deploy");
        Ui.sees(deploy, "Replacing dw.zoo removes its 4 rows.");
        agree(deploy, "Deploy to dev");
        Ui.sees(center, "dw.zoo | Table | Unchanged | None");
        assertThat(sql("select * from zoo")).isEmpty();
    }

    @Test
    void takesDriftInOrRevertsIt() {
        sql("alter table zoo add column wings int");
        Ui.clickTool(center, "Read the Databases Again");
        press("Take Drift");
        Shell adopt = Ui.dialog("Take Drift into Design");
        Ui.sees(adopt, "wings");
        Ui.click(adopt, "Change the Design");
        Ui.click(Ui.dialog("Design Changed"), "OK");
        assertThat(saved(TABLE)).contains("column wings int");

        sql("alter table zoo add column tails int default 1");
        Ui.clickTool(center, "Read the Databases Again");
        Ui.sees(center, "tails");
        press("Revert Drift");
        agree(Ui.dialog("Revert Drift"), "Revert in dev");
        assertThat(sql("select * from zoo").get(0)).hasSize(4);
    }

    @Test
    void sortsFiltersTotalsAndProfilesTheData() {
        choose(objects(), "Show Data");
        Control data = Ui.view("org.loadstone.ui.run.data");
        Ui.sees(data, "rows 1 to 4 of 4", "Sum of legs: 16");
        Table rows = Ui.get(() -> Ui.all(data, Table.class).get(0));
        Ui.run(() -> rows.getColumn(2).notifyListeners(SWT.Selection, new Event()));
        Ui.sees(data, "1 | 3 | ant");
        Ui.run(() -> {
            Text value = Ui.all(data, Text.class).get(0);
            value.setText("U");
            value.notifyListeners(SWT.DefaultSelection, new Event());
        });
        Ui.sees(data, "rows 1 to 2 of 2", "Sum of legs: 6", "2 | 4 | gnu");
        choose(rows, "Profile id");
        Ui.sees(data, "Distinct values | 2", "Greatest | 4");
        Ui.clickTool(data, "Remove This Filter");
        Ui.sees(data, "of 4", "Distinct values | 4");
    }

    @Test
    void staysInFrontThroughPerspectivesThatLastHadAnEditorThere() {
        Ui.switchTo(Ids.DESIGN_PERSPECTIVE);
        open(TABLE);
        Stream.of(".patch.release", ".catalog.perspective", ".design").forEach(id -> Ui.switchTo(Ids.BUNDLE + id));
        Ui.run(() -> assertThat(Ui.page().getActivePart()).isInstanceOf(ControlCenter.class));
    }
}
