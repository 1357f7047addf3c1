package org.loadstone.ui.internal.commands;

import org.loadstone.ui.ObjectPicker;
import org.loadstone.ui.SessionHandler;
import org.loadstone.ui.editor.Editors;

/** Finds an object by a few letters of its name, and opens it. */
public final class OpenObject extends SessionHandler {
    @Override
    protected void execute(Invocation call) {
        new ObjectPicker(call.state().design(), "Open Object", member -> true)
                .pick()
                .ifPresent(ref -> Editors.open(call.page(), ref));
    }
}
