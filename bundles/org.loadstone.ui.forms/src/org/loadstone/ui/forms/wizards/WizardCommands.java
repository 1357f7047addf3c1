package org.loadstone.ui.forms.wizards;

import java.util.List;
import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.loadstone.model.design.Kind;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.ui.SessionHandler;

/** The commands that open the wizards other than New. */
public final class WizardCommands {
    private WizardCommands() {}

    public static final class FromFolder extends AbstractHandler {
        @Override
        public Object execute(ExecutionEvent event) {
            ConnectWizard.startWorkspace(Address.Type.FOLDER);
            return null;
        }
    }

    public static final class FromDatabase extends AbstractHandler {
        @Override
        public Object execute(ExecutionEvent event) {
            ConnectWizard.startWorkspace(Address.Type.POSTGRESQL);
            return null;
        }
    }

    public static final class Connect extends SessionHandler {
        @Override
        protected void execute(Invocation call) {
            ConnectWizard.open(
                    selected(call, Kind.LOCATION).stream().findFirst().orElse(""));
        }
    }

    public static final class ImportTables extends SessionHandler {
        @Override
        protected boolean needsSavedDesign() {
            return true;
        }

        @Override
        protected void execute(Invocation call) {
            ImportWizard.open(
                    selected(call, Kind.LOCATION).stream().findFirst().orElse(null),
                    call.selectedContainer().orElse(null));
        }
    }

    public static final class Stage extends SessionHandler {
        @Override
        protected boolean needsSavedDesign() {
            return true;
        }

        @Override
        protected void execute(Invocation call) {
            new StageWizard(call.selectedContainer().orElse(""), selected(call, Kind.TABLE)).open();
        }
    }

    private static List<String> selected(SessionHandler.Invocation call, Kind kind) {
        return call.selection().stream()
                .filter(ref -> ref.kind() == kind)
                .map(ObjectRef::name)
                .toList();
    }
}
