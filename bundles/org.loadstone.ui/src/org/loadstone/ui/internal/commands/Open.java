package org.loadstone.ui.internal.commands;

import org.loadstone.ui.SessionHandler;
import org.loadstone.ui.editor.Editors;

/** Opens the selected objects. */
public final class Open extends SessionHandler {
    @Override
    protected void execute(Invocation call) {
        call.selection().forEach(ref -> Editors.open(call.page(), ref));
    }
}
