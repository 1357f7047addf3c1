package org.loadstone.ui.diagram.star;

import org.eclipse.emf.common.command.AbstractCommand;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.loadstone.model.Column;
import org.loadstone.model.Table;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Scope;
import org.loadstone.model.design.Tables;
import org.loadstone.ui.Background;
import org.loadstone.ui.Dialogs;
import org.loadstone.ui.WorkspaceSession;
import org.loadstone.workspace.SaveDesign;
import org.loadstone.workspace.Workspace;

/**
 * Sets or clears a column's reference. That belongs to the table and not to the subject area, so doing and undoing it
 * save the table at once.
 */
final class ReferenceCommand extends AbstractCommand implements AbstractCommand.NonDirtying {
    private final WorkspaceSession session;
    private final ObjectRef table;
    private final String column;
    private final Reference before;
    private final Reference after;

    /** Either may be null. */
    record Reference(String table, String column) {}

    ReferenceCommand(WorkspaceSession session, ObjectRef table, Column column, Reference after) {
        super("Reference");
        this.session = session;
        this.table = table;
        this.column = column.getName();
        this.before = new Reference(column.getReferences(), column.getReferencedColumn());
        this.after = after;
    }

    /** A command that could not be saved stays off the stack. */
    @Override
    protected boolean prepare() {
        return save(after);
    }

    @Override
    public void execute() {}

    @Override
    public void undo() {
        save(before);
    }

    @Override
    public void redo() {
        save(after);
    }

    private boolean save(Reference reference) {
        Workspace workspace = session.state().orElseThrow().workspace();
        try {
            return Background.await(() -> {
                Scope.Member current = workspace.design().require(table);
                Table copy = (Table) EcoreUtil.copy(current.document().object());
                Column changed = Tables.column(copy, column)
                        .orElseThrow(() ->
                                new LoadstoneException(table.name() + " no longer has the column " + column + "."));
                changed.setReferences(reference.table());
                changed.setReferencedColumn(reference.column());
                new SaveDesign(workspace).save(table.container(), copy, current);
                session.reload();
                return true;
            });
        } catch (LoadstoneException refusal) {
            Dialogs.error("Cannot Save " + table.name(), refusal.getMessage());
            return false;
        }
    }
}
