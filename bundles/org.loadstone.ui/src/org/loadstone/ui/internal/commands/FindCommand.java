package org.loadstone.ui.internal.commands;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.core.commands.ExecutionException;
import org.eclipse.core.commands.common.CommandException;
import org.eclipse.jface.bindings.TriggerSequence;
import org.eclipse.jface.dialogs.Dialog;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.IWorkbenchWindow;
import org.eclipse.ui.commands.ICommandService;
import org.eclipse.ui.handlers.HandlerUtil;
import org.eclipse.ui.handlers.IHandlerService;
import org.eclipse.ui.keys.IBindingService;
import org.loadstone.ui.Background;
import org.loadstone.ui.Dialogs;
import org.loadstone.ui.Grid;
import org.loadstone.ui.Labels;

/** Quick access: runs any command of the menus by a few letters of its name. */
public final class FindCommand extends AbstractHandler {
    @Override
    public Object execute(ExecutionEvent event) throws ExecutionException {
        IWorkbenchWindow window = HandlerUtil.getActiveWorkbenchWindowChecked(event);
        Finder finder = new Finder(window);
        finder.open();
        // Once the dialog has gone, so that the command finds the part that was active.
        finder.chosen.ifPresent(entry -> Background.onUiThread(() -> run(window, entry)));
        return null;
    }

    private static void run(IWorkbenchWindow window, MenuCommands.Entry entry) {
        try {
            window.getService(IHandlerService.class).executeCommand(entry.command(), null);
        } catch (CommandException e) {
            Dialogs.error(entry.label(), "That command cannot run here. " + e.getMessage());
        }
    }

    private static final class Finder extends Dialog {
        private final List<MenuCommands.Entry> entries;
        private final Map<MenuCommands.Entry, String> keys = new HashMap<>();
        private Optional<MenuCommands.Entry> chosen = Optional.empty();
        private Grid<MenuCommands.Entry> matches;

        Finder(IWorkbenchWindow window) {
            super(window.getShell());
            entries = new MenuCommands(window.getService(ICommandService.class)).enabled();
            for (MenuCommands.Entry entry : entries) {
                TriggerSequence key = window.getService(IBindingService.class).getBestActiveBindingFor(entry.command());
                keys.put(entry, key == null ? "" : key.format());
            }
        }

        @Override
        protected Control createDialogArea(Composite parent) {
            getShell().setText("Find a Command");
            Composite area = (Composite) super.createDialogArea(parent);
            GridDataFactory.fillDefaults().grab(true, true).hint(560, 400).applyTo(area);
            Text name = new Text(area, SWT.BORDER | SWT.SEARCH | SWT.ICON_SEARCH);
            name.setMessage("Part of a command's name");
            GridDataFactory.fillDefaults().applyTo(name);
            matches = new Grid<>(area, MenuCommands.Entry.class, SWT.BORDER)
                    .column("Command", 52, SWT.LEFT, MenuCommands.Entry::label)
                    .column("Menu", 22, SWT.LEFT, MenuCommands.Entry::menu)
                    .column("Key", 26, SWT.LEFT, keys::get);
            matches.viewer().addDoubleClickListener(event -> okPressed());
            matches.followArrowKeysOf(name);
            name.addModifyListener(event -> find(name.getText()));
            find("");
            return area;
        }

        private void find(String typed) {
            Predicate<String> filter = Labels.filter(typed);
            matches.setRows(entries.stream()
                    .filter(entry -> filter.test(entry.label()))
                    .sorted(Comparator.comparing(
                            entry -> !entry.label().regionMatches(true, 0, typed, 0, typed.length())))
                    .toList());
            matches.viewer().getTable().setSelection(0);
        }

        @Override
        protected void okPressed() {
            chosen = matches.selected();
            chosen.ifPresent(entry -> super.okPressed());
        }
    }
}
