package org.loadstone.ui.internal.app;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.Command;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.core.commands.ExecutionException;
import org.eclipse.core.commands.common.CommandException;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.resource.FontDescriptor;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.ScrolledComposite;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Link;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.commands.ICommandService;
import org.eclipse.ui.handlers.HandlerUtil;
import org.eclipse.ui.handlers.IHandlerService;
import org.loadstone.ui.Dialogs;
import org.loadstone.ui.Icon;
import org.loadstone.ui.Ids;
import org.loadstone.ui.Latest;
import org.loadstone.ui.NeverDirtyEditor;
import org.loadstone.ui.Palette;
import org.loadstone.ui.SolePage;
import org.loadstone.ui.WorkspaceSession;
import org.loadstone.ui.internal.session.RecentWorkspaces;
import org.loadstone.workspace.Workspace;

/** The first page: ways to get a workspace and, once one is open, what to do in it. */
public final class WelcomePage extends NeverDirtyEditor {
    private static final SolePage INPUT = new SolePage(Ids.WELCOME, "Welcome", Icon.PRODUCT);
    private static final List<String> STARTS = List.of(
            "openSample", "forms.fromFolder", "forms.fromDatabase", "newWorkspace", "sharedWorkspace", "openWorkspace");
    private static final List<String> STEPS =
            List.of("openObject", "deploy.deploy", "run.run", "forms.connect", "forms.importTables", "new");

    private Composite page;

    /** Help > Welcome. */
    public static final class Show extends AbstractHandler {
        @Override
        public Object execute(ExecutionEvent event) throws ExecutionException {
            open(HandlerUtil.getActiveWorkbenchWindowChecked(event).getActivePage());
            return null;
        }
    }

    static void open(IWorkbenchPage page) {
        INPUT.open(page);
    }

    @Override
    public void createPartControl(Composite parent) {
        ScrolledComposite scroller = new ScrolledComposite(parent, SWT.V_SCROLL | SWT.H_SCROLL);
        scroller.setExpandHorizontal(true);
        scroller.setExpandVertical(true);
        page = panel(scroller, 2);
        scroller.setContent(page);
        GridLayoutFactory.fillDefaults()
                .numColumns(2)
                .margins(36, 20)
                .spacing(48, 14)
                .applyTo(page);
        createHeading();
        Composite start = section("Start");
        STARTS.forEach(command -> addCommand(start, command));
        Composite steps = section("In this workspace");
        STEPS.forEach(command -> addCommand(steps, command));
        Composite recent = section("Recent");
        GridDataFactory.fillDefaults().span(2, 1).applyTo(recent);
        WorkspaceSession session = WorkspaceSession.of(getSite());
        Latest lookUp = new Latest("Listing recent workspaces", page);
        session.listen(page, () -> {
            steps.setVisible(session.state().isPresent());
            lookUp.run(
                    monitor -> RecentWorkspaces.list(),
                    folders -> {
                        showRecent(recent, folders, session);
                        scroller.setMinSize(page.computeSize(SWT.DEFAULT, SWT.DEFAULT));
                    },
                    message -> recent.setVisible(false));
        });
    }

    private void showRecent(Composite recent, List<Path> all, WorkspaceSession session) {
        List<Path> folders = new ArrayList<>(all);
        session.state().ifPresent(state -> folders.remove(state.workspace().folder()));
        Stream.of(recent.getChildren()).skip(1).forEach(Control::dispose);
        folders.forEach(folder ->
                link(recent, folder.toString(), () -> session.open(() -> Workspace.open(folder, session.keyring()))));
        recent.setVisible(!folders.isEmpty());
        page.layout(true, true);
    }

    private void createHeading() {
        Composite heading = panel(page, 2);
        GridDataFactory.fillDefaults().span(2, 1).applyTo(heading);
        Label logo = label(heading, "", Palette.TEXT);
        logo.setImage(Icon.LOGO.image());
        GridDataFactory.swtDefaults().span(1, 2).hint(76, SWT.DEFAULT).applyTo(logo);
        enlarge(label(heading, "Loadstone", Palette.TEXT), 12);
        label(heading, "Design, deploy and run data-warehouse loads.", Palette.MUTED);
    }

    private Composite section(String title) {
        Composite section = panel(page, 1);
        GridDataFactory.fillDefaults().applyTo(section);
        enlarge(label(section, title, Palette.TEXT), 2);
        return section;
    }

    private void addCommand(Composite section, String name) {
        Command command = getSite().getService(ICommandService.class).getCommand(Ids.BUNDLE + "." + name);
        try {
            if (command.isDefined()) {
                link(section, command.getName(), () -> execute(command));
                label(section, command.getDescription(), Palette.MUTED);
            }
        } catch (CommandException e) {
            throw new IllegalStateException(e);
        }
    }

    private void execute(Command command) {
        try {
            getSite().getService(IHandlerService.class).executeCommand(command.getId(), null);
        } catch (CommandException e) {
            throw new IllegalStateException(e);
        }
    }

    private static void link(Composite parent, String text, Runnable action) {
        Link link = new Link(parent, SWT.NONE);
        link.setText("<a>" + Dialogs.literal(text) + "</a>");
        link.addListener(SWT.Selection, event -> action.run());
        GridDataFactory.swtDefaults().indent(0, 6).applyTo(link);
        Palette.LINK.onPaper(link);
        Palette.paint(link, () -> link.setLinkForeground(Palette.LINK.color()));
    }

    private static Composite panel(Composite parent, int columns) {
        Composite panel = new Composite(parent, SWT.NONE);
        GridLayoutFactory.fillDefaults().numColumns(columns).spacing(0, 1).applyTo(panel);
        Palette.TEXT.onPaper(panel);
        return panel;
    }

    private static Label label(Composite parent, String text, Palette colour) {
        Label label = new Label(parent, SWT.NONE);
        label.setText(text);
        colour.onPaper(label);
        return label;
    }

    private static void enlarge(Label label, int points) {
        label.setFont(JFaceResources.managerFor(label)
                .create(FontDescriptor.createFrom(label.getFont())
                        .increaseHeight(points)
                        .setStyle(SWT.BOLD)));
    }

    @Override
    public void setFocus() {
        page.forceFocus();
    }
}
