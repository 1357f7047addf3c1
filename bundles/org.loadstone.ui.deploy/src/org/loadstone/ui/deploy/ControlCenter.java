package org.loadstone.ui.deploy;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CLabel;
import org.eclipse.swt.custom.CTabFolder;
import org.eclipse.swt.custom.CTabItem;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.ToolBar;
import org.eclipse.swt.widgets.ToolItem;
import org.eclipse.ui.PlatformUI;
import org.loadstone.deploy.DeployHistory;
import org.loadstone.model.Configuration;
import org.loadstone.model.design.Kind;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Wording;
import org.loadstone.ui.Banner;
import org.loadstone.ui.Dialogs;
import org.loadstone.ui.Icon;
import org.loadstone.ui.Ids;
import org.loadstone.ui.Latest;
import org.loadstone.ui.Menus;
import org.loadstone.ui.NeverDirtyEditor;
import org.loadstone.ui.SessionHandler;
import org.loadstone.ui.SessionState;
import org.loadstone.ui.SolePage;
import org.loadstone.ui.WorkspaceSession;

/**
 * How each object stands in a configuration, and all that was deployed there. It reads the databases only while it is in
 * sight, and only when the design or the history has changed, so that it leaves a database file to others.
 */
public final class ControlCenter extends NeverDirtyEditor {
    /** As a view among the editors, it would make the platform fail on some changes of perspective. */
    public static final SolePage PAGE = new SolePage(Ids.CONTROL_CENTER, "Control Center", new Icon("deploy"));

    private static final int WATCH_MILLIS = 700;

    private final ChosenActions actions = new ChosenActions();
    private Composite root;
    private Combo configurations;
    private CLabel progress;
    private ToolItem stop;
    private Banner production;
    private CTabFolder tabs;
    private ObjectsPage objects;
    private JobsPage jobs;
    private CenterCommands commands;
    private Latest reading;
    private Latest watching;
    private SessionState session;
    private Standing standing = Standing.NONE;
    private String seenJobs = "";
    private boolean stale;
    private ObjectRef wanted;

    /** Opens it, on the selected object if the command is for one. */
    public static final class Show extends SessionHandler {
        @Override
        protected void execute(Invocation call) {

            call.page()
                    .setPerspective(PlatformUI.getWorkbench()
                            .getPerspectiveRegistry()
                            .findPerspectiveWithId(CenterOpener.RELEASE));
            ControlCenter view = (ControlCenter) PAGE.open(call.page());
            if (call.event().getCommand().getId().endsWith("Selection")
                    && !call.selection().isEmpty()) {
                view.wanted = call.state()
                        .design()
                        .require(call.selection().get(0))
                        .document()
                        .ref();
                view.tabs.setSelection(0);
            }
            view.read();
        }
    }

    @Override
    public void createPartControl(Composite parent) {
        root = parent;
        GridLayoutFactory.fillDefaults().spacing(0, 0).applyTo(parent);
        createHeader();
        production = new Banner(parent);
        ToolBar tools = new ToolBar(parent, SWT.FLAT | SWT.RIGHT | SWT.WRAP);
        GridDataFactory.fillDefaults().grab(true, false).hint(200, SWT.DEFAULT).applyTo(tools);
        tabs = new CTabFolder(parent, SWT.BOTTOM | SWT.FLAT);
        GridDataFactory.fillDefaults().grab(true, true).applyTo(tabs);
        objects = new ObjectsPage(tab("Objects"), actions, () -> commands.update(standing));
        jobs = new JobsPage(tab("Jobs"));
        tabs.setSelection(0);
        commands = new CenterCommands(getSite().getPage(), this::shown, actions, objects);
        commands.createTools(tools);
        reading = new Latest("Reading the databases", parent);
        watching = new Latest("Looking for deployments", parent);
        Menus.handle(getSite(), Ids.BUNDLE + ".deploy.deploy", commands::deployAll);
        Menus.handle(getSite(), Ids.BUNDLE + ".run.showData", commands::showData);
        WorkspaceSession.of(getSite()).listen(parent, this::followSession);
        parent.getDisplay().asyncExec(this::watch);
    }

    private void createHeader() {
        Composite bar = new Composite(root, SWT.NONE);
        GridLayoutFactory.fillDefaults().numColumns(4).margins(6, 4).applyTo(bar);
        GridDataFactory.fillDefaults().applyTo(bar);
        new Label(bar, SWT.NONE).setText("Configuration:");
        configurations = new Combo(bar, SWT.READ_ONLY);
        GridDataFactory.swtDefaults().hint(160, SWT.DEFAULT).applyTo(configurations);
        configurations.addListener(SWT.MouseVerticalWheel, event -> event.doit = false);
        configurations.addListener(SWT.Selection, event -> {
            forget();
            read();
        });
        progress = new CLabel(bar, SWT.NONE);
        GridDataFactory.fillDefaults().grab(true, false).applyTo(progress);
        ToolBar tools = new ToolBar(bar, SWT.FLAT);
        Menus.tool(tools, Icon.REFRESH, "Read the Databases Again", this::read);
        stop = Menus.tool(tools, Icon.STOP, "Cancel", () -> {
            reading.cancel();
            rest("Reading was cancelled, so this may be out of date.");
        });
    }

    private Composite tab(String title) {
        Composite page = new Composite(tabs, SWT.NONE);
        GridLayoutFactory.fillDefaults().spacing(0, 0).applyTo(page);
        CTabItem tab = new CTabItem(tabs, SWT.NONE);
        tab.setText(title);
        tab.setControl(page);
        return page;
    }

    /** The session as it would be with the configuration on show as its active one. */
    private Optional<SessionState> shown() {
        return Optional.ofNullable(session)
                .flatMap(state -> state.design()
                        .topLevel()
                        .find(Configuration.class, configurations.getText())
                        .map(chosen -> new SessionState(
                                state.workspace(),
                                state.design(),
                                Optional.of(chosen),
                                state.problems(),
                                state.access())));
    }

    private void followSession() {
        SessionState before = session;
        session = WorkspaceSession.of(getSite()).state().orElse(null);
        boolean sameWorkspace = before != null && session != null && before.workspace() == session.workspace();
        boolean sameActive = sameWorkspace && active(before).equals(active(session));
        if (sameActive && before.design() == session.design()) {
            return;
        }
        String was = configurations.getText();
        List<String> names =
                session == null ? List.of() : session.design().topLevel().names(Kind.CONFIGURATION);
        configurations.setItems(names.toArray(String[]::new));
        configurations.select(
                session == null ? -1 : names.indexOf(sameActive && names.contains(was) ? was : active(session)));
        if (!sameWorkspace || !was.equals(configurations.getText())) {
            forget();
        }
        stale = true;
    }

    private static String active(SessionState state) {
        return state.configuration().map(Configuration::getName).orElse("");
    }

    /** What was read or chosen for one configuration must never pass for another's. */
    private void forget() {
        reading.cancel();
        watching.cancel();
        standing = Standing.NONE;
        actions.keepFor(List.of());
        String hint = session == null
                ? "No workspace is open. Open one from the File menu."
                : shown().isEmpty() ? "Choose a configuration above, or add one with File > New." : "";
        objects.hint(hint);
        jobs.hint(hint);
        production.hide();
        commands.update(standing);
        rest("");
    }

    /** Jobs may come from any process, so it looks at the history, which is in the repository. */
    private void watch() {
        if (root.isDisposed()) {
            return;
        }
        root.getDisplay().timerExec(WATCH_MILLIS, this::watch);
        if (root.isVisible() && stale) {
            read();
        } else if (root.isVisible() && !reading.isBusy() && !watching.isBusy()) {
            shown().ifPresent(state -> watching.run(
                    monitor -> Standing.mark(new DeployHistory(state.workspace())
                            .newest(state.requireConfiguration().getName())),
                    mark -> {
                        if (!mark.equals(seenJobs)) {
                            seenJobs = mark;
                            read();
                        }
                    },
                    this::rest));
        }
    }

    private void read() {
        stale = false;
        shown().ifPresent(state -> {
            Configuration configuration = state.requireConfiguration();
            if (configuration.isProduction()) {
                production.target(configuration);
            } else {
                production.hide();
            }
            progress.setText(Dialogs.literal("Reading the databases of " + configuration.getName() + "…"));
            stop.setEnabled(true);
            reading.run(
                    monitor -> Standing.read(state.workspace(), configuration.getName(), monitor),
                    found -> show(state, found),
                    this::rest);
        });
    }

    private void show(SessionState state, Standing found) {
        standing = found;
        seenJobs = Standing.mark(found.jobs().stream().findFirst());
        jobs.show(state.workspace(), found.jobs());
        if (found.failure().isPresent()) {
            objects.hint(found.failure().get());
        } else {
            actions.keepFor(found.entries());
            objects.show(state, found.entries());
        }
        if (wanted != null) {
            objects.reveal(wanted);
            wanted = null;
        }
        commands.update(found);
        rest("As read at " + Wording.localTime(Instant.now()));
    }

    private void rest(String message) {
        progress.setText(Dialogs.literal(message.lines().findFirst().orElse("")));
        stop.setEnabled(false);
    }

    @Override
    public void setFocus() {
        if (tabs.getSelectionIndex() == 0) {
            objects.setFocus();
        } else {
            tabs.setFocus();
        }
    }
}
