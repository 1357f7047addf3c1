package org.loadstone.ui.editor;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.NullProgressMonitor;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.emf.edit.domain.EditingDomain;
import org.eclipse.emf.edit.domain.IEditingDomainProvider;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.ui.IEditorInput;
import org.eclipse.ui.IEditorPart;
import org.eclipse.ui.IEditorSite;
import org.eclipse.ui.IWorkbenchCommandConstants;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.handlers.IHandlerService;
import org.eclipse.ui.part.MultiPageEditorPart;
import org.loadstone.lang.Lode;
import org.loadstone.lang.SyntaxError;
import org.loadstone.model.Container;
import org.loadstone.model.DesignObject;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Ownership;
import org.loadstone.model.design.Place;
import org.loadstone.model.design.Problem;
import org.loadstone.model.design.Scope;
import org.loadstone.repository.Privilege;
import org.loadstone.ui.Background;
import org.loadstone.ui.Banner;
import org.loadstone.ui.Dialogs;
import org.loadstone.ui.Icon;
import org.loadstone.ui.SessionState;
import org.loadstone.ui.WorkspaceSession;
import org.loadstone.ui.internal.source.SourcePage;
import org.loadstone.ui.internal.source.SourceText;
import org.loadstone.workspace.SaveConflict;
import org.loadstone.workspace.SaveDesign;
import org.loadstone.workspace.Workspace;

/** Edits one object, on the pages that are contributed for its kind and on a Source page. */
public final class ObjectEditor extends MultiPageEditorPart implements IEditingDomainProvider {
    private final List<ObjectPage> pages = new ArrayList<>();
    private WorkspaceSession session;
    private EditedObject edited;
    private SourcePage source;
    private LiveValidation validation;
    private Banner banner;
    private boolean saving;
    private Optional<String> lock = Optional.empty();

    @Override
    public void init(IEditorSite site, IEditorInput input) throws PartInitException {
        super.init(site, input);
        session = WorkspaceSession.of(site);
        edited = new EditedObject(input().ref().container(), input().object());
        setPartName(input.getName());
    }

    public EditedObject edited() {
        return edited;
    }

    public IEditorPart sourcePage() {
        source.prepare();
        return source;
    }

    public ObjectInput input() {
        return (ObjectInput) getEditorInput();
    }

    @Override
    public EditingDomain getEditingDomain() {
        return edited.domain();
    }

    @Override
    protected Composite createPageContainer(Composite parent) {
        GridLayoutFactory.fillDefaults().spacing(0, 0).applyTo(parent);
        banner = new Banner(parent);
        Composite container = new Composite(parent, SWT.NONE);
        GridDataFactory.fillDefaults().grab(true, true).applyTo(container);
        return container;
    }

    @Override
    protected void createPages() {
        lock = session.state().flatMap(this::whyReadOnly);
        edited.setReadOnly(lock.isPresent());
        source = new SourcePage(edited, () -> firePropertyChange(PROP_DIRTY));
        try {
            for (ContributedPages.Page page :
                    ContributedPages.create(input().ref().kind())) {
                page.part().attach(edited);
                pages.add(page.part());
                setPageText(addPage(page.part(), input()), page.label());
            }
            setPageText(addPage(source, input()), "Source");
        } catch (PartInitException e) {
            throw new IllegalStateException(e);
        }
        handle(
                IWorkbenchCommandConstants.EDIT_UNDO,
                () -> edited.stack().canUndo(),
                () -> edited.stack().undo());
        handle(
                IWorkbenchCommandConstants.EDIT_REDO,
                () -> edited.stack().canRedo(),
                () -> edited.stack().redo());
        validation = new LiveValidation(edited, getContainer());
        edited.listen(getContainer(), this::update);
        session.listen(getContainer(), this::followRepository);
    }

    private Optional<String> whyReadOnly(SessionState state) {
        if (state.design()
                .topLevel()
                .find(Container.class, edited.container())
                .filter(Container::isPredefined)
                .isPresent()) {
            return Optional.of(
                    "Container " + edited.container() + " is predefined. Make changes in a container that extends it.");
        }
        return state.access().allows(Privilege.EDIT, input().ref())
                ? Optional.empty()
                : Optional.of(state.access().refusal(Privilege.EDIT, input().ref(), "change"));
    }

    /** Its pages were built for the privilege that the user had. Unsaved work stays, and saving it is checked anyway. */
    private void followPolicy(SessionState state) {
        ObjectRef ref = input().ref();
        boolean readable = state.access().canRead(ref);
        if (!isDirty()
                && current().isPresent()
                && (!readable || whyReadOnly(state).isPresent() != lock.isPresent())) {
            IWorkbenchPage page = getSite().getPage();
            Background.onUiThread(() -> {
                boolean shown = page.isPartVisible(this);
                if (page.closeEditor(this, true) && readable && shown) {
                    Editors.open(page, ref);
                }
            });
        }
    }

    private void handle(String command, BooleanSupplier possible, Runnable step) {
        getSite().getService(IHandlerService.class).activateHandler(command, new AbstractHandler() {
            @Override
            public Object execute(ExecutionEvent event) {
                commit();
                if (possible.getAsBoolean()) {
                    step.run();
                }
                return null;
            }
        });
    }

    private void commit() {
        source.commit();
        edited.commitTyping();
        pages.forEach(ObjectPage::commit);
    }

    @Override
    protected void pageChange(int index) {
        commit();
        if (!edited.isReadable() && getEditor(index) != source) {
            setActiveEditor(source);
            banner.warn("Mend the syntax error, or undo it, before you leave the Source page.");
        } else {
            if (getEditor(index) instanceof ObjectPage page) {
                page.prepare();
            } else {
                source.prepare();
            }
            super.pageChange(index);
        }
    }

    /** Selects a place, on the first page that can show it. */
    public void reveal(Place place) {
        commit();
        for (ObjectPage page : pages) {
            if (edited.isReadable() && page.reveal(place)) {
                setActiveEditor(page);
                return;
            }
        }
        setActiveEditor(source);
        source.reveal(place);
    }

    /** An editor without changes of its own shows what others save, and closes when its object is deleted. */
    private void followRepository() {
        if (isOutdated() && !isDirty()) {
            current().ifPresentOrElse(this::startFrom, () -> Background.onUiThread(this::closeEditor));
        }
        session.state().ifPresent(this::followPolicy);
        update();
    }

    private void closeEditor() {
        getSite().getPage().closeEditor(this, true);
    }

    private Optional<Scope.Member> current() {
        return session.state().flatMap(state -> state.design().member(input().ref()));
    }

    private boolean isOutdated() {
        return !saving
                && input().exists()
                && !current().map(ObjectEditor::revision).equals(input().saved().map(ObjectEditor::revision));
    }

    private static long revision(Scope.Member member) {
        return member.document().revision();
    }

    private void startFrom(Scope.Member member) {
        rebase(new ObjectInput(member));
        edited.reset(member.document().object());
    }

    private void rebase(ObjectInput input) {
        setInputWithNotify(input);
        setPartName(input.getName());
    }

    private void update() {
        if (!edited.isReadable() && getActiveEditor() != source) {
            setActiveEditor(source);
        }
        Optional<Scope.Member> reference = input().saved().filter(member -> member.ownership() == Ownership.REFERENCE);
        if (isOutdated()) {
            banner.warn("Someone has changed this object since you opened it. Saving will compare the two.");
        } else if (lock.isPresent()) {
            banner.note(lock.get());
        } else if (reference.isPresent()) {
            banner.note("This object follows the one in "
                    + reference.get().document().ref().container() + ". Saving a change makes a clone in "
                    + edited.container() + ".");
        } else {
            banner.hide();
        }
        Optional<Problem.Severity> worst = edited.isReadable()
                ? edited.problems().stream().map(Problem::severity).min(Comparator.naturalOrder())
                : Optional.of(Problem.Severity.ERROR);
        setTitleImage(Icon.of(edited.object())
                .image(input().saved().map(Scope.Member::ownership).orElse(Ownership.ORIGINAL), worst));
        firePropertyChange(PROP_DIRTY);
        session.state().ifPresent(state -> validation.update(state, input()));
    }

    @Override
    public boolean isDirty() {
        return !input().exists()
                || edited.stack().isSaveNeeded()
                || edited.isTyping()
                || (source != null && source.isTyping());
    }

    @Override
    public void doSave(IProgressMonitor monitor) {
        commit();
        saving = true;
        try {
            save();
        } catch (SaveConflict conflict) {
            monitor.setCanceled(true);
            Optional<Scope.Member> theirs = current();
            Background.onUiThread(() -> new ConflictComparison(this, conflict, theirs).open());
        } catch (LoadstoneException refusal) {
            monitor.setCanceled(true);
            Dialogs.error("Cannot Save " + getPartName(), refusal.getMessage());
        } finally {
            saving = false;
            update();
        }
    }

    private void save() {
        String text = edited.source();
        Workspace workspace = session.state().orElseThrow().workspace();
        List<SyntaxError> errors = new SourceText(text, input().ref().kind()).errors();
        if (!errors.isEmpty()) {
            throw new LoadstoneException("Line " + errors.get(0).span().line() + " has a syntax error. "
                    + errors.get(0).message());
        }
        DesignObject copy = EcoreUtil.copy(edited.object());
        Scope.Member opened = input().saved().orElse(null);
        rebase(new ObjectInput(Background.await(() -> {
            try {
                return new SaveDesign(workspace).save(edited.container(), copy, opened);
            } finally {
                session.reload();
            }
        })));
        if (edited.source().equals(text)) {
            edited.stack().saveIsDone();
        }
    }

    /** Ends a conflict by saving a text over the revision that the user has now seen. */
    void saveOver(Optional<Scope.Member> theirs, String text) {
        commit();
        rebase(theirs.map(ObjectInput::new)
                .orElseGet(() -> new ObjectInput(edited.container(), EcoreUtil.copy(edited.object()))));
        edited.setSource(text);
        doSave(new NullProgressMonitor());
    }

    /** Ends a conflict by taking the other revision. Undo brings the user's own text back. */
    void giveWay(Optional<Scope.Member> theirs) {
        commit();
        theirs.ifPresentOrElse(
                member -> {
                    rebase(new ObjectInput(member));
                    edited.setSource(Lode.print(member.document().object()));
                    edited.stack().saveIsDone();
                    followRepository();
                },
                () -> getSite().getPage().closeEditor(this, false));
    }

    @Override
    public boolean isSaveAsAllowed() {
        return false;
    }

    @Override
    public void doSaveAs() {}
}
