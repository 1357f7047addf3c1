package org.loadstone.ui.internal.source;

import java.util.Arrays;
import java.util.stream.Stream;
import org.eclipse.jface.action.Action;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.action.IMenuManager;
import org.eclipse.jface.action.Separator;
import org.eclipse.jface.text.BadLocationException;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.hyperlink.IHyperlink;
import org.eclipse.jface.text.source.CompositeRuler;
import org.eclipse.jface.text.source.IVerticalRuler;
import org.eclipse.jface.text.source.SourceViewer;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.ui.IWorkbenchActionConstants;
import org.eclipse.ui.texteditor.ITextEditorActionConstants;
import org.eclipse.ui.texteditor.StatusTextEditor;
import org.loadstone.lang.Lode;
import org.loadstone.model.design.Kind;
import org.loadstone.model.design.Place;
import org.loadstone.ui.Ids;
import org.loadstone.ui.Palette;
import org.loadstone.ui.editor.EditedObject;

/** The object as {@code .lode} text. What is typed without a pause becomes one command of the editor. */
public final class SourcePage extends StatusTextEditor {
    private static final int PAUSE_MILLIS = 350;
    private static final String FORMAT = Ids.BUNDLE + ".format";
    private static final String DEFINITION = Ids.BUNDLE + ".goToDefinition";

    private final EditedObject edited;
    private final Runnable onTyping;
    private final Runnable afterPause = this::commit;
    private final SourceConfiguration configuration;
    private Composite parent;
    private ProblemMarks marks;
    private boolean typing;

    public SourcePage(EditedObject edited, Runnable onTyping) {
        this.edited = edited;
        this.onTyping = onTyping;
        configuration = new SourceConfiguration(edited, this::getSite);
        setDocumentProvider(new SourceDocuments(edited));
        setSourceViewerConfiguration(configuration);
        setKeyBindingScopes(new String[] {Ids.BUNDLE + ".source"});
        setEditorContextMenuId(Ids.BUNDLE + ".source");
    }

    @Override
    protected IVerticalRuler createVerticalRuler() {
        return new CompositeRuler(4);
    }

    @Override
    public void createPartControl(Composite container) {
        parent = container;
    }

    /** Builds the text editor, if that is still to do. Most objects are edited without it. */
    public void prepare() {
        if (getSourceViewer() == null) {
            build();
            parent.layout();
            follow();
        }
    }

    private void build() {
        super.createPartControl(parent);
        SourceViewer viewer = (SourceViewer) getSourceViewer();
        StyledText text = viewer.getTextWidget();
        text.setLeftMargin(6);
        text.setAlwaysShowScrollBars(false);
        marks = new ProblemMarks(viewer, (CompositeRuler) getVerticalRuler());
        Palette.TEXT.onPaper(text);
        Palette.paint(text, viewer::invalidateTextPresentation);
        viewer.addTextListener(event -> {
            if (event.getDocumentEvent() != null) {
                typing = !viewer.getDocument().get().equals(edited.source());
                text.getDisplay().timerExec(PAUSE_MILLIS, afterPause);
                onTyping.run();
            }
        });
        text.addDisposeListener(event -> event.display.timerExec(-1, afterPause));
        edited.listen(text, this::follow);
    }

    /** Whether the text has changes that are not a command yet. */
    public boolean isTyping() {
        return typing;
    }

    public void commit() {
        if (typing) {
            typing = false;
            edited.setSource(getSourceViewer().getDocument().get());
        }
    }

    public void reveal(Place place) {
        parsed().locate(place).ifPresent(span -> selectAndReveal(span.offset(), span.length()));
    }

    private SourceText parsed() {
        return new SourceText(edited.source(), Kind.of(edited.object()));
    }

    private void follow() {
        if (!typing) {
            show(edited.source());
            marks.show(parsed(), edited.problems());
        }
    }

    /** Replaces only what differs, so that the view stays where it is and the caret goes to the change. */
    private void show(String wanted) {
        IDocument document = getSourceViewer().getDocument();
        String shown = document.get();
        if (shown.equals(wanted)) {
            return;
        }
        int start = Arrays.mismatch(shown.toCharArray(), wanted.toCharArray());
        int tail = 0;
        while (tail < Math.min(shown.length(), wanted.length()) - start
                && shown.charAt(shown.length() - 1 - tail) == wanted.charAt(wanted.length() - 1 - tail)) {
            tail++;
        }
        try {
            document.replace(start, shown.length() - start - tail, wanted.substring(start, wanted.length() - tail));
        } catch (BadLocationException e) {
            throw new IllegalStateException(e);
        }
        getSourceViewer().setSelectedRange(wanted.length() - tail, 0);
        getSourceViewer().revealRange(wanted.length() - tail, 0);
    }

    /** Undo and redo are the object editor's, for all its pages. */
    @Override
    protected void createUndoRedoActions() {}

    @Override
    protected void createActions() {
        super.createActions();
        // The page saves nothing itself.
        setAction(ITextEditorActionConstants.SAVE, null);
        setAction(ITextEditorActionConstants.REVERT_TO_SAVED, null);
        setAction(ITextEditorActionConstants.PRINT, null);
        add(FORMAT, "&Format", () -> {
            commit();
            if (isEditable()) {
                edited.setSource(Lode.format(edited.source()));
            }
        });
        add(
                DEFINITION,
                "Go to &Definition",
                () -> configuration
                        .definition(getSourceViewer(), getSourceViewer().getSelectedRange().x)
                        .ifPresent(IHyperlink::open));
    }

    private void add(String command, String label, Runnable work) {
        IAction action = new Action(label) {
            @Override
            public void run() {
                work.run();
            }
        };
        action.setActionDefinitionId(command);
        setAction(command, action);
    }

    @Override
    protected void editorContextMenuAboutToShow(IMenuManager menu) {
        Stream.of(ITextEditorActionConstants.QUICK_ASSIST, DEFINITION, FORMAT)
                .forEach(action -> addAction(menu, action));
        menu.add(new Separator());
        Stream.of(ITextEditorActionConstants.CUT, ITextEditorActionConstants.COPY, ITextEditorActionConstants.PASTE)
                .forEach(action -> addAction(menu, action));
        menu.add(new Separator(IWorkbenchActionConstants.MB_ADDITIONS));
    }

    @Override
    protected void rulerContextMenuAboutToShow(IMenuManager menu) {}
}
