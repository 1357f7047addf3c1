package org.loadstone.ui.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.core.commands.ParameterizedCommand;
import org.eclipse.core.commands.common.CommandException;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CLabel;
import org.eclipse.swt.custom.CTabFolder;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.MenuItem;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.ToolBar;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.swt.widgets.TreeItem;
import org.eclipse.ui.IWorkbench;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.IWorkbenchPart;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.commands.ICommandService;
import org.eclipse.ui.handlers.IHandlerService;

/** Works the workbench from the test's thread. Whatever it looks for, it waits for. */
final class Ui {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private Ui() {}

    static <T> T get(Callable<T> question) {
        FutureTask<T> answer = new FutureTask<>(question);
        Display.getDefault().asyncExec(answer);
        try {
            return answer.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof AssertionError failure ? failure : new AssertionError(e.getCause());
        } catch (InterruptedException | TimeoutException e) {
            throw new IllegalStateException("The UI thread did not answer", e);
        }
    }

    static void run(Runnable action) {
        get(Executors.callable(action));
    }

    /** Starts an action that may open a modal dialog, and so does not wait for its end. */
    static void start(Runnable action) {
        CountDownLatch begun = new CountDownLatch(1);
        Display.getDefault().asyncExec(() -> {
            begun.countDown();
            action.run();
        });
        eventually(() -> assertThat(begun.getCount()).isZero());
    }

    /** Repeats assertions on the UI thread until they hold. */
    static void eventually(Runnable assertions) {
        await(Executors.callable(assertions));
    }

    static <T> T await(Callable<T> question) {
        Instant end = Instant.now().plus(PATIENCE);
        while (true) {
            try {
                return get(question);
            } catch (AssertionError failure) {
                if (Instant.now().isAfter(end)) {
                    throw failure;
                }
                LockSupport.parkNanos(Duration.ofMillis(25).toNanos());
            }
        }
    }

    static IWorkbenchPage page() {
        return PlatformUI.getWorkbench().getWorkbenchWindows()[0].getActivePage();
    }

    static Shell window() {
        return page().getWorkbenchWindow().getShell();
    }

    /** Runs a command as its key or menu item would, once it is enabled. */
    static void command(String id, String... parameterAndValue) {
        Map<String, String> parameters =
                parameterAndValue.length == 0 ? Map.of() : Map.of(parameterAndValue[0], parameterAndValue[1]);
        IWorkbench workbench = PlatformUI.getWorkbench();
        ParameterizedCommand command = await(() -> {
            window().forceActive();
            ParameterizedCommand found = ParameterizedCommand.generateCommand(
                    workbench.getService(ICommandService.class).getCommand(id), parameters);
            assertThat(Display.getCurrent().getActiveShell()).isSameAs(window());
            assertThat(found.getCommand().isEnabled() && found.getCommand().isHandled())
                    .as(id + " is enabled")
                    .isTrue();
            return found;
        });
        start(() -> {
            try {
                workbench.getService(IHandlerService.class).executeCommand(command, null);
            } catch (CommandException e) {
                throw new IllegalStateException(e);
            }
        });
    }

    static Shell dialog(String title) {
        return await(() -> {
            List<Shell> shells = Stream.of(Display.getCurrent().getShells())
                    .filter(Shell::isVisible)
                    .toList();
            return shells.stream()
                    .filter(shell -> shell.getText().equals(title))
                    .findFirst()
                    .orElseThrow(() -> new AssertionError("No dialog '" + title + "' among "
                            + shells.stream().map(Ui::text).toList()));
        });
    }

    /** The visible controls of a type, in their order. Call it on the UI thread. */
    static <T extends Control> List<T> all(Control root, Class<T> type) {
        List<T> found = new ArrayList<>();
        if (root.getVisible()) {
            if (type.isInstance(root)) {
                found.add(type.cast(root));
            }
            if (root instanceof Composite parent) {
                Stream.of(parent.getChildren()).forEach(child -> found.addAll(all(child, type)));
            }
        }
        return found;
    }

    /** Clicks the button whose label starts with a text. */
    static void click(Control root, String label) {
        Button button = await(() -> all(root, Button.class).stream()
                .filter(next ->
                        next.isEnabled() && next.getText().replace("&", "").startsWith(label))
                .findFirst()
                .orElseThrow(() -> new AssertionError("No enabled button '" + label + "' in " + text(root))));
        start(() -> {
            if ((button.getStyle() & SWT.RADIO) != 0) {
                List<Button> group = all(button.getParent(), Button.class);
                group.forEach(radio -> radio.setSelection(radio == button));
                group.forEach(radio -> radio.notifyListeners(SWT.Selection, new Event()));
            } else {
                button.notifyListeners(SWT.Selection, new Event());
            }
        });
    }

    static void clickTool(Control root, String tip) {
        eventually(() -> all(root, ToolBar.class).stream()
                .flatMap(bar -> Stream.of(bar.getItems()))
                .filter(item -> item.isEnabled() && tip.equals(item.getToolTipText()))
                .findFirst()
                .orElseThrow()
                .notifyListeners(SWT.Selection, new Event()));
    }

    /** Waits until the user could read all these texts. A table's row reads as its cells with " | " between them. */
    static void sees(Control root, String... texts) {
        eventually(() -> assertThat(text(root)).contains(texts));
    }

    static String text(Control root) {
        return all(root, Control.class).stream().flatMap(Ui::lines).collect(Collectors.joining("\n"));
    }

    private static Stream<String> lines(Control control) {
        if (control instanceof Table table) {
            return Stream.of(table.getItems())
                    .map(row -> IntStream.range(0, Math.max(1, table.getColumnCount()))
                            .mapToObj(row::getText)
                            .collect(Collectors.joining(" | ")));
        } else if (control instanceof Tree tree) {
            return rows(tree.getItems()).map(TreeItem::getText);
        } else if (control instanceof Label label) {
            return Stream.of(label.getText());
        } else if (control instanceof CLabel label) {
            return Stream.ofNullable(label.getText());
        } else if (control instanceof Button button) {
            return Stream.of(button.getText().replace("&", ""));
        } else if (control instanceof Combo combo) {
            return Stream.of(combo.getText());
        }
        return control instanceof StyledText text ? Stream.of(text.getText()) : Stream.empty();
    }

    /** The rows of a tree that are in sight. */
    static Stream<TreeItem> rows(TreeItem[] items) {
        return Stream.of(items)
                .flatMap(item ->
                        Stream.concat(Stream.of(item), item.getExpanded() ? rows(item.getItems()) : Stream.empty()));
    }

    /** Brings a view to the front, and returns what it shows. */
    static Control view(String id) {
        return get(() -> contentOf(page().showView(id)));
    }

    /** What a part that is in front shows. Call it on the UI thread. */
    static Control contentOf(IWorkbenchPart part) {
        return all(window(), CTabFolder.class).stream()
                .map(CTabFolder::getSelection)
                .filter(tab -> tab != null && tab.getText().equals(part.getTitle()))
                .findFirst()
                .orElseThrow()
                .getControl();
    }

    /** Double-clicks the row of a tree that starts with a text. */
    static void doubleClick(Control root, String start) {
        eventually(() -> {
            Optional<TreeItem> row = all(root, Tree.class).stream()
                    .flatMap(tree -> rows(tree.getItems()))
                    .filter(item -> item.getText().startsWith(start))
                    .findFirst();
            assertThat(row).as(start).isPresent();
            Event event = new Event();
            event.item = row.get();
            row.get().getParent().setSelection(row.get());
            row.get().getParent().notifyListeners(SWT.DefaultSelection, event);
        });
    }

    static void switchTo(String perspective) {
        run(() -> page().setPerspective(
                        PlatformUI.getWorkbench().getPerspectiveRegistry().findPerspectiveWithId(perspective)));
    }

    /** Chooses from a menu, through its submenus. Call it on the UI thread. */
    static void choose(Menu top, String... path) {
        Menu menu = top;
        MenuItem item = null;
        for (String label : path) {
            menu.notifyListeners(SWT.Show, new Event());
            item = Stream.of(menu.getItems())
                    .filter(next -> next.getText().replace("&", "").startsWith(label))
                    .findFirst()
                    .orElseThrow();
            menu = item.getMenu();
        }
        Objects.requireNonNull(item).setSelection(true);
        item.notifyListeners(SWT.Selection, new Event());
    }
}
