package org.loadstone.ui.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.core.runtime.NullProgressMonitor;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;
import org.junit.jupiter.api.Test;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.schedule.BackfillRequest;
import org.loadstone.schedule.RunBackfill;
import org.loadstone.schedule.Schedules;
import org.loadstone.ui.editor.ObjectEditor;
import org.loadstone.ui.editor.QuickFix;

/** From a schedule's form to a gap that is filled from the calendar. */
class ScheduleTest extends WorkbenchTest {
    private static final String VIEWS = "org.loadstone.ui.schedule.";

    private static void holds(ObjectEditor editor, String... lines) {
        Ui.eventually(() -> assertThat(editor.edited().source()).contains(lines));
    }

    @Test
    void theFormWritesCronAndPreviewsTheSlots() {
        ObjectEditor editor = open("plan:nightly");
        Shell window = Ui.get(Ui::window);
        Forms.turnTo(editor, "Schedule");
        Forms.choose(window, "Repeats", "Weekly");
        Forms.tick(window, "Fri");
        holds(editor, "schedule \"0 2 * * 1,5\"");
        Forms.choose(window, "Repeats", "Monthly");
        Forms.choose(window, "On", "The last day");
        Forms.choose(window, "At hour", "23");
        Forms.enter(window, "Starts", "2096-02-01");
        Forms.enter(window, "Depends on", "closing");
        Forms.tick(window, "Each slot waits for the one before it");
        holds(editor, "schedule \"0 23 L * *\"", "depends on closing, nightly");
        Ui.sees(window, "Wed 2096-02-29 23:00", "Sat 2096-03-31 23:00");
        Forms.enter(window, "Cron", "*/20 * * * *");
        Ui.sees(window, "Every few minutes", "20 minutes");
    }

    @Test
    void aQuickFixDeclaresAParameterAndItsFormPreviewsIt() {
        ObjectEditor editor = open("task:retail/close_day");
        Shell window = Ui.get(Ui::window);
        type(editor, "count(*)", "count(*) + ${more}");
        Ui.eventually(() -> assertThat(QuickFix.of(editor.edited())).hasSize(1));
        Forms.turnTo(editor, "Parameters");
        Forms.enter(window, "For plan time", "2024-03-01 00:30");
        Ui.sees(window, "2024-02-29");
        Ui.click(window, "Declare parameter 'more'");
        holds(editor, "parameter more varchar = \"\"");
        Ui.eventually(() -> assertThat(editor.edited().problems()).isEmpty());
    }

    @Test
    void aGapIsFilledFromTheCalendar() {
        LoadTest.deployElsewhere(other);
        new RunBackfill(other)
                .start(
                        BackfillRequest.of(ObjectRef.parse("plan:closing"), "2024-03-01", "2024-03-02"),
                        RunBackfill.Listener.NONE,
                        new NullProgressMonitor());
        Ui.sees(Ui.view("org.loadstone.ui.run.plans"), "closing | Backfill, ", "nightly | Never");
        Ui.run(() -> Ui.page().hideView(Ui.page().findViewReference("org.loadstone.ui.run.plans")));
        Control calendar = Ui.view(VIEWS + "calendar");
        Ui.run(() -> Ui.all(calendar, Text.class).get(0).setText("2024-03"));
        Ui.eventually(() -> {
            Canvas days = Ui.all(calendar, Canvas.class).get(0);
            press(days, SWT.HOME, 0);
            IntStream.range(0, 4).forEach(day -> press(days, SWT.ARROW_RIGHT, SWT.SHIFT));
            assertThat(Ui.text(calendar)).contains("2024-03-01 to 2024-03-05", "3 missing, 2 succeeded");
        });
        Ui.click(calendar, "Fill");
        Shell wizard = Ui.dialog("Backfill");
        Ui.sees(wizard, "2024-03-02T02:00+01:00 | skipped", "2024-03-03T02:00+01:00 | run | day=2024-03-02");
        Forms.finish(wizard);
        Ui.sees(Ui.view(VIEWS + "backfills"), "closing-2", "2 skipped, 3 succeeded");
        Ui.sees(Ui.view(VIEWS + "calendar"), "5 succeeded");

        Control schedules = Ui.view(VIEWS + "schedules");
        Ui.click(schedules, "Turn On");
        Ui.sees(schedules, "Daily at 02:00, Europe/Oslo | On since");
        assertThat(new Schedules(other).list(null).get(0).since()).isNotNull();
        Ui.run(() -> Stream.of("calendar", "backfills", "schedules")
                .forEach(view -> Ui.page().hideView(Ui.page().findViewReference(VIEWS + view))));
    }

    private static void press(Canvas days, int key, int held) {
        Event event = new Event();
        event.keyCode = key;
        event.stateMask = held;
        days.notifyListeners(SWT.KeyDown, event);
    }
}
