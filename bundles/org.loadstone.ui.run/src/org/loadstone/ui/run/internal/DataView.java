package org.loadstone.ui.run.internal;

import java.util.Optional;
import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CLabel;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.ToolBar;
import org.eclipse.swt.widgets.ToolItem;
import org.eclipse.ui.IWorkbenchCommandConstants;
import org.eclipse.ui.handlers.IHandlerService;
import org.eclipse.ui.part.ViewPart;
import org.loadstone.engine.data.ReadPage;
import org.loadstone.model.design.Kind;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Wording;
import org.loadstone.ui.ContentOrHint;
import org.loadstone.ui.Dialogs;
import org.loadstone.ui.Icon;
import org.loadstone.ui.Latest;
import org.loadstone.ui.SessionState;
import org.loadstone.ui.WorkspaceSession;
import org.loadstone.ui.run.ResultGrid;

/** A table's rows in the active configuration, a page at a time. Between pages it holds no database. */
public final class DataView extends ViewPart {
    static final String ID = "org.loadstone.ui.run.data";
    private static final int PAGE_ROWS = 200;

    private CLabel title;
    private ToolItem previous;
    private ToolItem next;
    private ToolItem refresh;
    private ToolItem cancel;
    private ContentOrHint pane;
    private ResultGrid grid;
    private Latest reading;
    private SessionState readIn;
    private ObjectRef table;
    private long offset;

    @Override
    public void createPartControl(Composite parent) {
        GridLayoutFactory.fillDefaults().spacing(0, 0).applyTo(parent);
        Composite bar = new Composite(parent, SWT.NONE);
        GridLayoutFactory.fillDefaults().numColumns(2).margins(6, 0).applyTo(bar);
        GridDataFactory.fillDefaults().applyTo(bar);
        title = new CLabel(bar, SWT.NONE);
        GridDataFactory.fillDefaults().grab(true, false).applyTo(title);
        ToolBar tools = new ToolBar(bar, SWT.FLAT);
        previous = tool(tools, Icon.PREVIOUS, "Previous Page", () -> read(offset - PAGE_ROWS));
        next = tool(tools, Icon.NEXT, "Next Page", () -> read(offset + PAGE_ROWS));
        refresh = tool(tools, Icon.REFRESH, "Read Again", () -> read(offset));
        cancel = tool(tools, Icon.STOP, "Cancel", () -> {
            reading.cancel();
            fail("Reading was cancelled.");
        });
        pane = new ContentOrHint(parent);
        grid = new ResultGrid(pane.content());
        reading = new Latest("Reading rows", parent);
        getSite()
                .getService(IHandlerService.class)
                .activateHandler(IWorkbenchCommandConstants.EDIT_COPY, new AbstractHandler() {
                    @Override
                    public Object execute(ExecutionEvent event) {
                        grid.copy();
                        return null;
                    }
                });
        WorkspaceSession.of(getSite()).listen(parent, this::followSession);
    }

    private static ToolItem tool(ToolBar bar, Icon icon, String tip, Runnable action) {
        ToolItem item = new ToolItem(bar, SWT.PUSH);
        item.setImage(icon.image());
        item.setToolTipText(tip);
        item.addListener(SWT.Selection, event -> action.run());
        return item;
    }

    /** Rows of one configuration must never pass for another's. */
    private void followSession() {
        Optional<SessionState> state = WorkspaceSession.of(getSite()).state();
        if (table == null || state.isEmpty() || state.get().workspace() != readIn.workspace()) {
            reading.cancel();
            table = null;
            title.setImage(null);
            title.setText("");
            fail("Right-click a table in the repository and choose Show Data.");
        } else if (!state.get().configuration().equals(readIn.configuration())) {
            show(table);
        }
    }

    void show(ObjectRef chosen) {
        table = chosen;
        pane.showHint("Reading " + chosen.name() + "…");
        read(0);
    }

    private void read(long from) {
        SessionState state = WorkspaceSession.of(getSite()).state().orElseThrow();
        ObjectRef wanted = table;
        readIn = state;
        offset = from;
        String subject = Dialogs.literal(wanted.name()
                + state.configuration().map(active -> " in " + active.getName()).orElse(""));
        title.setImage(Icon.of(Kind.TABLE).image());
        title.setText(subject);
        enable(false, false, true);
        reading.run(
                monitor -> new ReadPage(state.workspace())
                        .read(state.requireConfiguration().getName(), wanted, from, PAGE_ROWS, monitor),
                page -> {
                    int rows = page.content().rows().size();
                    String range = "rows " + Wording.number(from + 1) + " to " + Wording.number(from + rows);
                    title.setText(
                            subject + ": " + (rows == 0 ? "no rows" : range) + (page.hasMore() ? ", and more" : ""));
                    grid.show(page.content(), from);
                    pane.showContent();
                    enable(from > 0, page.hasMore(), false);
                },
                this::fail);
    }

    private void fail(String message) {
        pane.showHint(message);
        enable(false, false, false);
    }

    private void enable(boolean back, boolean forward, boolean busy) {
        previous.setEnabled(back);
        next.setEnabled(forward);
        refresh.setEnabled(table != null && !busy);
        cancel.setEnabled(busy);
    }

    @Override
    public void setFocus() {
        pane.setFocus();
    }
}
