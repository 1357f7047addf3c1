package org.loadstone.ui.editor;

import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.compare.CompareConfiguration;
import org.eclipse.compare.CompareEditorInput;
import org.eclipse.compare.CompareUI;
import org.eclipse.compare.IEditableContent;
import org.eclipse.compare.ITypedElement;
import org.eclipse.compare.structuremergeviewer.DiffNode;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.NullProgressMonitor;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.widgets.WidgetFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.ui.IEditorPart;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.PlatformUI;
import org.loadstone.lang.Lode;
import org.loadstone.model.design.Scope;
import org.loadstone.model.design.Wording;
import org.loadstone.ui.Background;
import org.loadstone.ui.Banner;
import org.loadstone.ui.ComparedText;
import org.loadstone.ui.Palette;
import org.loadstone.workspace.SaveConflict;

/** The compare editor for a save that would lose someone else's: the user's text, which they can edit, beside theirs. */
final class ConflictComparison extends CompareEditorInput {
    private final ObjectEditor editor;
    private final SaveConflict conflict;
    private final Optional<Scope.Member> theirs;
    private final Side mine;

    private static final class Side implements ComparedText, IEditableContent {
        private String text;

        Side(String text) {
            this.text = text;
        }

        @Override
        public String text() {
            return text;
        }

        @Override
        public boolean isEditable() {
            return true;
        }

        @Override
        public void setContent(byte[] content) {
            text = new String(content, StandardCharsets.UTF_8).replace("\r\n", "\n");
        }

        @Override
        public ITypedElement replace(ITypedElement target, ITypedElement source) {
            return target;
        }
    }

    /** @param theirs empty if they deleted the object */
    ConflictComparison(ObjectEditor editor, SaveConflict conflict, Optional<Scope.Member> theirs) {
        super(new CompareConfiguration());
        this.editor = editor;
        this.conflict = conflict;
        this.theirs = theirs;
        mine = new Side(editor.edited().source());
        setTitle("Conflict in " + editor.getPartName());
        CompareConfiguration sides = getCompareConfiguration();
        sides.setLeftLabel("Yours");
        sides.setRightLabel((theirs.isEmpty() ? "Deleted by " : "Saved by ")
                + conflict.theirs().author() + " at "
                + Wording.localTime(conflict.theirs().savedAt()));
        sides.setRightEditable(false);
    }

    void open() {
        CompareUI.openCompareEditorOnPage(this, editor.getSite().getPage());
    }

    @Override
    protected Object prepareInput(IProgressMonitor monitor) {
        return new DiffNode(
                mine,
                new Side(theirs.map(member -> Lode.print(member.document().object()))
                        .orElse("")));
    }

    @Override
    public Control createContents(Composite parent) {
        Composite page = new Composite(parent, SWT.NONE);
        GridLayoutFactory.fillDefaults().numColumns(3).margins(4, 4).applyTo(page);
        new Banner(page)
                .warn(conflict.theirs().author() + " changed this first. Copy what you want to keep to the left.");
        button(page, "Save Yours", () -> saveChanges(new NullProgressMonitor()));
        button(page, "Take Theirs", () -> {
            finish();
            owner().ifPresent(open -> open.giveWay(theirs));
        });
        GridDataFactory.fillDefaults().span(3, 1).grab(true, true).applyTo(super.createContents(page));
        return page;
    }

    private static void button(Composite parent, String label, Runnable action) {
        Palette.unstyled(WidgetFactory.button(SWT.PUSH)
                .text(label)
                .onSelect(event -> action.run())
                .create(parent));
    }

    @Override
    public void saveChanges(IProgressMonitor monitor) {
        flushViewers(monitor);
        ObjectEditor target = owner().orElseGet(this::reopen);
        target.saveOver(theirs, mine.text);
        Background.onUiThread(this::finish);
    }

    /** The editor that the conflict arose in, unless the user has closed it since. */
    private Optional<ObjectEditor> owner() {
        return Optional.of(editor)
                .filter(open -> Stream.of(page().getEditorReferences())
                        .anyMatch(reference -> reference.getEditor(false) == open));
    }

    private ObjectEditor reopen() {
        ObjectInput input = editor.input();
        return Editors.open(page(), input.ref())
                .orElseGet(() -> Editors.openNew(page(), input.ref().container(), input.object()));
    }

    private void finish() {
        IEditorPart comparison = page().findEditor(this);
        if (comparison != null) {
            page().closeEditor(comparison, false);
        }
    }

    private static IWorkbenchPage page() {
        return PlatformUI.getWorkbench().getWorkbenchWindows()[0].getActivePage();
    }
}
