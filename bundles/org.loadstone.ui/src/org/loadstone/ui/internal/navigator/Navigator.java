package org.loadstone.ui.internal.navigator;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.eclipse.jface.action.MenuManager;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.viewers.ColumnViewerToolTipSupport;
import org.eclipse.jface.viewers.DelegatingStyledCellLabelProvider;
import org.eclipse.jface.viewers.ITreeContentProvider;
import org.eclipse.jface.viewers.TreePath;
import org.eclipse.jface.viewers.TreeSelection;
import org.eclipse.jface.viewers.TreeViewer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.part.ViewPart;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.ui.ContentOrHint;
import org.loadstone.ui.Drags;
import org.loadstone.ui.Latest;
import org.loadstone.ui.ObjectList;
import org.loadstone.ui.SessionState;
import org.loadstone.ui.WorkspaceSession;
import org.loadstone.ui.editor.Editors;
import org.loadstone.workspace.Workspace;

/** The repository's objects by container and kind, with a quick filter. */
public final class Navigator extends ViewPart implements ObjectList {
    /** A longer folder ends in a row that shows more, which keeps the tree quick at any size. */
    private static final int ROWS_AT_ONCE = 200;

    private final List<Branch> roots = new ArrayList<>();
    private Text filter;
    private ContentOrHint pane;
    private TreeViewer tree;
    private Latest building;
    private Workspace shownWorkspace;
    private String shownFilter = "";
    private Object[] unfilteredExpansion = {};

    private static final class Content implements ITreeContentProvider {
        @Override
        public Object[] getElements(Object input) {
            return ((List<?>) input).toArray();
        }

        @Override
        public Object[] getChildren(Object row) {
            return ((Branch) row).children().toArray();
        }

        @Override
        public Object getParent(Object row) {
            return null;
        }

        @Override
        public boolean hasChildren(Object row) {
            return row instanceof Branch branch && !branch.children().isEmpty();
        }
    }

    @Override
    public void createPartControl(Composite parent) {
        GridLayoutFactory.fillDefaults().spacing(0, 0).applyTo(parent);
        filter = new Text(parent, SWT.SEARCH | SWT.ICON_SEARCH | SWT.ICON_CANCEL);
        filter.setMessage("Filter by name");
        GridDataFactory.fillDefaults().applyTo(filter);
        pane = new ContentOrHint(parent);
        tree = new TreeViewer(pane.content(), SWT.MULTI);
        GridDataFactory.fillDefaults().grab(true, true).applyTo(tree.getTree());
        tree.setUseHashlookup(true);
        tree.setDisplayIncrementally(ROWS_AT_ONCE);
        tree.setContentProvider(new Content());
        tree.setLabelProvider(new DelegatingStyledCellLabelProvider(new BranchLabels()));
        tree.setInput(roots);
        ColumnViewerToolTipSupport.enableFor(tree);
        tree.addDoubleClickListener(event -> openSelection());

        Drags.allowFrom(tree);
        MenuManager menu = new MenuManager();
        tree.getTree().setMenu(menu.createContextMenu(tree.getTree()));
        getSite().registerContextMenu(menu, tree);
        getSite().setSelectionProvider(tree);

        building = new Latest("Listing objects", parent);
        filter.addModifyListener(event -> rebuild());
        filter.addListener(SWT.KeyDown, event -> {
            if (event.keyCode == SWT.ARROW_DOWN || event.character == SWT.CR) {
                selectFirstMatch();
            }
        });
        WorkspaceSession.of(getSite()).listen(parent, this::rebuild);
    }

    private void rebuild() {
        Optional<SessionState> state = WorkspaceSession.of(getSite()).state();
        filter.setEnabled(state.isPresent());
        if (state.isEmpty()) {
            building.cancel();
            roots.clear();
            tree.refresh();
            if (!filter.getText().isEmpty()) {
                filter.setText("");
            }
            shownFilter = "";
            pane.showHint("No workspace is open. Open the sample, or open or create a workspace, from the File menu.");
            return;
        }
        String typed = filter.getText().strip();
        building.run(
                monitor -> new Branches(state.get(), typed).roots(),
                rows -> show(state.get().workspace(), typed, rows),
                pane::showHint);
    }

    private void show(Workspace workspace, String typed, List<Branch> rows) {
        boolean refiltered = !typed.equals(shownFilter);
        if (refiltered && shownFilter.isEmpty()) {
            unfilteredExpansion = tree.getExpandedElements();
        }
        List<Branch> added = rows.stream().filter(row -> !roots.contains(row)).toList();
        roots.clear();
        roots.addAll(rows);
        tree.getTree().setRedraw(false);
        if (refiltered || workspace != shownWorkspace) {
            tree.setInput(roots);
        } else {
            tree.refresh();
        }
        if (!typed.isEmpty()) {
            tree.expandAll();
        } else if (refiltered) {
            tree.setExpandedElements(unfilteredExpansion);
        } else {
            added.forEach(row -> tree.expandToLevel(row, 1));
        }
        tree.getTree().setRedraw(true);
        shownWorkspace = workspace;
        shownFilter = typed;
        if (!rows.isEmpty()) {
            pane.showContent();
        } else if (typed.isEmpty()) {
            pane.showHint("This workspace is empty. Start with a location, a configuration and a container from"
                    + " File > New, or import .lode files.");
        } else {
            pane.showHint("No name matches '" + typed + "'.");
        }
    }

    private void selectFirstMatch() {
        List<Branch> path = new ArrayList<>();
        for (List<Branch> level = roots; !level.isEmpty(); level = level.get(0).children()) {
            path.add(level.get(0));
        }
        if (!path.isEmpty()) {
            tree.setSelection(new TreeSelection(new TreePath(path.toArray())), true);
            tree.getTree().setFocus();
        }
    }

    private void openSelection() {
        if (tree.getStructuredSelection().getFirstElement() instanceof Branch branch) {
            branch.member()
                    .ifPresentOrElse(
                            member -> Editors.open(getSite().getPage(), member.ref()),
                            () -> tree.setExpandedState(branch, !tree.getExpandedState(branch)));
        }
    }

    @Override
    public void setFocus() {
        pane.setFocus();
    }

    /** The matches of the filter, or none without one. */
    @Override
    public List<ObjectRef> listed() {
        return shownFilter.isEmpty()
                ? List.of()
                : roots.stream().flatMap(root -> root.listed().stream()).toList();
    }
}
