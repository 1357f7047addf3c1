package org.loadstone.ui.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.ITextOperationTarget;
import org.eclipse.jface.text.source.SourceViewer;
import org.eclipse.swt.custom.CLabel;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.IEditorPart;
import org.eclipse.ui.IStartup;
import org.eclipse.ui.IWorkbenchCommandConstants;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.views.IViewDescriptor;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.ui.Background;
import org.loadstone.ui.Ids;
import org.loadstone.ui.SessionState;
import org.loadstone.ui.WorkspaceSession;
import org.loadstone.ui.editor.Editors;
import org.loadstone.ui.editor.ObjectEditor;

/** Works the built workbench for {@code releng/benchmark}, on its large design, and prints a line of times for each step. */
public final class Tour implements IStartup {
    private static final int QUIET_ANSWERS = 8;
    private static final int PROMPT_MILLIS = 10;

    private static final int ROWS_OF_A_TABLE = 100;

    private Watchdog watchdog;

    @Override
    public void earlyStartup() {
        new Thread(this::run, "Tour").start();
    }

    private void run() {
        watchdog = new Watchdog();
        try {
            // Here first, so that the UI thread is not held to load the assertions' classes.
            assertThat(Optional.of(watchdog)).isPresent();
            Ui.eventually(() -> assertThat(state()).isPresent());
            report(
                    "Start, until the objects are listed",
                    Long.parseLong(System.getenv("TOUR_START")),
                    Duration.ZERO,
                    listed());
            step(
                    "Then, until the design is validated and all is loaded",
                    () -> Ui.eventually(() ->
                            assertThat(state().flatMap(SessionState::problems)).isPresent()));
            if (System.getenv("TOUR").equals("all")) {
                navigate();
                edit();
                look();
                release();
                showTheRest();
            }
            System.out.println("The tour is complete.");
        } finally {
            watchdog.stop();
            Ui.run(() -> Stream.of(Ui.window().getShells()).forEach(Shell::dispose));
            Ui.run(() -> Ui.page().closeAllEditors(false));

            Display.getDefault().asyncExec(() -> PlatformUI.getWorkbench().close());
        }
    }

    private static Optional<SessionState> state() {
        return WorkspaceSession.of(PlatformUI.getWorkbench()).state();
    }

    private static long listed() {
        Ui.sees(Ui.view(Ids.NAVIGATOR), "Tasks");
        return System.currentTimeMillis();
    }

    private void navigate() {
        Control navigator = Ui.view(Ids.NAVIGATOR);
        step("Type `report_1` into the navigator's filter, and clear it", () -> {
            for (int typed = 1; typed <= "report_1".length(); typed++) {
                filter(navigator, "report_1".substring(0, typed));
            }
            Ui.sees(navigator, "dw.report_10");
            filter(navigator, "");
        });
        dialog("Open Object", Ids.BUNDLE + ".openObject");
    }

    private static void filter(Control navigator, String text) {
        Ui.run(() -> Ui.all(navigator, Text.class).get(0).setText(text));
        settle();
    }

    private void edit() {
        ObjectEditor table = open("a table, as the first editor", "table:big/dw.stage_1");
        open("another table", "table:big/dw.fact_1");
        ObjectEditor task = open("a task", "task:big/join_1");
        step("Change its text", () -> type(task, "c1 * c2", "c1 * c2 * 1"));
        save("Save it", task);
        step("Change the first table", () -> type(table, "column c3", "column added int column c3"));
        save("Save that", table);
        step("Show the table's rows", () -> {
            Ui.command(Ids.BUNDLE + ".run.showData");
            showsRows();
        });
        step("Show its lineage", () -> {
            Ui.run(() -> Ui.page().activate(table));
            Ui.command(Ids.BUNDLE + ".diagram.showLineage");
        });
        ObjectEditor mapping = open("a mapping", "task:big/map_1");
        ObjectEditor area = open("a subject area, with its star diagram", "subject-area:big/sales");
        ObjectEditor configuration = open("a configuration", "configuration:dev");
        ObjectEditor publication = open("a publication", "publication:everything");
        ObjectEditor container = open("a container", "container:big");
        ObjectEditor plan = open("the plan of all tasks, with its graph", "plan:nightly");
        step(
                "Turn to every page of these editors",
                () -> Stream.of(table, task, mapping, area, configuration, publication, container, plan)
                        .forEach(Tour::turnPages));
        step("Close all editors", () -> {
            Ui.command(IWorkbenchCommandConstants.FILE_CLOSE_ALL);
            Ui.eventually(() -> assertThat(Ui.page().getEditorReferences()).isEmpty());
        });
    }

    private static void showsRows() {
        Ui.eventually(() ->
                assertThat(Ui.all(Ui.window(), Table.class)).anyMatch(rows -> rows.getItemCount() == ROWS_OF_A_TABLE));
    }

    private static void turnPages(ObjectEditor editor) {
        Ui.run(() -> Ui.page().activate(editor));
        settle();
        for (IEditorPart page : Ui.get(() -> editor.findEditors(editor.getEditorInput()))) {
            Ui.run(() -> editor.setActiveEditor(page));
            settle();
        }
    }

    private ObjectEditor open(String what, String ref) {
        step(
                "Open " + what,
                () -> Ui.run(() -> Editors.open(Ui.page(), ObjectRef.parse(ref)).orElseThrow()));
        return Ui.get(() -> (ObjectEditor) Ui.page().getActiveEditor());
    }

    private static void type(ObjectEditor editor, String old, String typed) {
        Ui.run(() -> Ui.page().activate(editor));
        settle();
        Ui.run(() -> editor.setActiveEditor(editor.sourcePage()));
        settle();
        Ui.run(() -> {
            IDocument text = ((SourceViewer) editor.sourcePage().getAdapter(ITextOperationTarget.class)).getDocument();
            text.set(text.get().replace(old, typed));
        });
    }

    private void save(String title, ObjectEditor editor) {
        step(title + ", and validate everything", () -> {
            Ui.run(() -> assertThat(editor.isDirty()).isTrue());
            Ui.run(() -> Ui.page().saveEditor(editor, false));
            Ui.eventually(() -> assertThat(editor.isDirty()).isFalse());
        });
    }

    private void look() {
        dialog("Run", Ids.BUNDLE + ".run.run");
        dialog("Backfill", Ids.BUNDLE + ".schedule.backfill");
        perspective("Execute", Ids.BUNDLE + ".run.execute");
        step("Switch to the perspective Release, until the Control Center has read the database", () -> {
            Ui.switchTo(Ids.BUNDLE + ".patch.release");
            Ui.eventually(() -> assertThat(Ui.all(Ui.window(), CLabel.class))
                    .anyMatch(label -> String.valueOf(label.getText()).startsWith("As read at")));
        });
        perspective("Catalog", Ids.BUNDLE + ".catalog.perspective");
        perspective("Design", Ids.DESIGN_PERSPECTIVE);
    }

    private void release() {
        Ui.switchTo(Ids.BUNDLE + ".patch.release");
        settle();
        Control patches = Ui.view(Ids.BUNDLE + ".patch.navigator");
        step("Open a patch of all objects", () -> {
            Ui.doubleClick(patches, "everything ");
            showsLabel("everything version 1");
        });
        step("Compare with a workspace in which every object differs", () -> {
            Ui.command(Ids.BUNDLE + ".patch.compareWorkspaces", "path", System.getenv("TOUR_OTHER"));
            showsLabel(" changed");
        });
    }

    /** Reading all of the window's text would fill in every row of its tables. */
    private static void showsLabel(String text) {
        Ui.eventually(() -> assertThat(Ui.all(Ui.window(), Label.class))
                .anyMatch(label -> label.getText().contains(text)));
    }

    private void showTheRest() {
        step("Show every view in turn", () -> {
            for (IViewDescriptor view :
                    PlatformUI.getWorkbench().getViewRegistry().getViews()) {
                if (view.getId().startsWith(Ids.BUNDLE)) {
                    Ui.get(() -> Ui.page().showView(view.getId()));
                    settle();
                }
            }
        });
    }

    private void perspective(String name, String id) {
        step("Switch to the perspective " + name, () -> Ui.switchTo(id));
    }

    private void dialog(String title, String command) {
        step("Show the dialog " + title, () -> {
            Ui.command(command);
            Ui.dialog(title);
        });
        Shell dialog = Ui.dialog(title);
        Ui.run(dialog::close);
        settle();
    }

    private void step(String title, Runnable action) {
        watchdog.take();
        Duration used = processorTime();
        long start = System.currentTimeMillis();
        action.run();
        report(title, start, used, settle());
    }

    private void report(String title, long start, Duration used, long end) {
        Watchdog.Hold hold = watchdog.take();
        System.out.println(Stream.of(
                        "step",
                        title,
                        end - start,
                        processorTime().minus(used).toMillis(),
                        hold.millis(),
                        hold.processor())
                .map(String::valueOf)
                .collect(Collectors.joining("\t")));
    }

    private static Duration processorTime() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
    }

    /** Waits until the jobs have ended and the UI thread has shown their results, and returns when that was. */
    private static long settle() {
        long lastBusy = System.currentTimeMillis();
        for (int quiet = 0; quiet < QUIET_ANSWERS; quiet++) {
            long asked = System.currentTimeMillis();
            boolean working = Ui.get(() -> Job.getJobManager().find(Background.FAMILY).length > 0);
            if (working || System.currentTimeMillis() - asked > PROMPT_MILLIS) {
                lastBusy = System.currentTimeMillis();
                quiet = 0;
            }
            LockSupport.parkNanos(Duration.ofMillis(5).toNanos());
        }
        return lastBusy;
    }
}
