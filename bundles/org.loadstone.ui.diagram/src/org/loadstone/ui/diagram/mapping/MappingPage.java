package org.loadstone.ui.diagram.mapping;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.dialogs.IDialogSettings;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.resource.FontDescriptor;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.ui.PlatformUI;
import org.loadstone.model.Copy;
import org.loadstone.model.TargetOperator;
import org.loadstone.model.Task;
import org.loadstone.model.design.Design;
import org.loadstone.model.design.Document;
import org.loadstone.model.design.Kind;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.Operators;
import org.loadstone.model.design.Place;
import org.loadstone.ui.Banner;
import org.loadstone.ui.Icon;
import org.loadstone.ui.Latest;
import org.loadstone.ui.SessionState;
import org.loadstone.ui.SqlStyles;
import org.loadstone.ui.WorkspaceSession;
import org.loadstone.ui.diagram.canvas.Actions;
import org.loadstone.ui.diagram.canvas.DiagramCanvas;
import org.loadstone.ui.diagram.edit.OperatorKind;
import org.loadstone.ui.editor.ObjectPage;
import org.osgi.framework.FrameworkUtil;

/** The diagram of a task or a sub-mapping, between the palette and the SQL that it makes. */
public final class MappingPage extends ObjectPage {
    private static final String SQL_HIDDEN = "sqlHidden";
    private static final double SMALLEST_ZOOM = 0.35;
    private static final int WRAP_INDENT = 36;

    private Draft draft;
    private DiagramCanvas canvas;
    private OperatorPalette palette;
    private StyledText sql;
    private Banner status;
    private Latest analysing;
    private IAction arrange;
    private IAction byName;
    private IAction convert;
    private String analysedSource;
    private Design analysedDesign;

    @Override
    public void createPartControl(Composite parent) {
        draft = new Draft(edited());
        MappingGestures gestures = new MappingGestures(this, draft);
        GridLayoutFactory.fillDefaults().numColumns(2).spacing(0, 0).applyTo(parent);
        palette = new OperatorPalette(parent, OperatorKind.offeredIn(edited().object()), gestures::add);
        SashForm sash = new SashForm(parent, SWT.HORIZONTAL);
        GridDataFactory.fillDefaults().grab(true, true).applyTo(sash);
        Composite middle = new Composite(sash, SWT.NONE);
        GridLayoutFactory.fillDefaults().spacing(0, 0).applyTo(middle);
        canvas = new DiagramCanvas(
                middle, getSite(), () -> Names.bare(edited().object().getName()), gestures);
        canvas.setHint("Drag a table here from the Repository, or an operator from the palette.");
        canvas.showWholeWidth(SMALLEST_ZOOM);
        status = new Banner(middle);
        createSqlPane(sash);
        sash.setWeights(70, 30);
        addTools(shown -> sash.setMaximizedControl(shown ? null : middle));
        analysing = new Latest("Working out the mapping", parent);
        canvas.onSelection(this::followSelection);
        edited().listen(parent, this::analyse);
        WorkspaceSession.of(getSite()).listen(parent, this::analyse);
    }

    /** The pane is narrow, so its text is small and wraps. */
    private void createSqlPane(Composite parent) {
        sql = SqlStyles.viewer(parent, SWT.NONE);
        sql.setFont(JFaceResources.managerFor(sql)
                .create(FontDescriptor.createFrom(sql.getFont()).increaseHeight(-2)));
        sql.setWordWrap(true);
        sql.setWrapIndent(WRAP_INDENT);
    }

    private void addTools(Consumer<Boolean> showSql) {
        IDialogSettings settings = PlatformUI.getDialogSettingsProvider(FrameworkUtil.getBundle(MappingPage.class))
                .getDialogSettings();
        arrange = Actions.of("Lay Out", new Icon("arrange"), canvas::arrange);
        byName = Actions.of(
                "Map by Name",
                new Icon("match"),
                () -> draft.fillByName(Operators.all(draft.edits().graph(), TargetOperator.class)));
        convert = Actions.of(
                "Turn into a Mapping",
                Icon.of(Kind.MAPPING),
                () -> edited().change("Turn into a Mapping", draft.edits()::graph));
        canvas.addTool(arrange, true);
        canvas.addTool(byName, true);
        canvas.addTool(convert, true);
        canvas.addTool(Actions.of("Preview", new Icon("view"), this::preview), true);
        canvas.addTool(
                Actions.toggle("SQL", new Icon("sql"), !settings.getBoolean(SQL_HIDDEN), shown -> {
                    settings.put(SQL_HIDDEN, !shown);
                    showSql.accept(shown);
                }),
                true);
        showSql.accept(!settings.getBoolean(SQL_HIDDEN));
    }

    public DiagramCanvas canvas() {
        return canvas;
    }

    Draft draft() {
        return draft;
    }

    void preview() {
        PropertiesView.show(this).showPreview();
    }

    private void analyse() {
        SessionState state = WorkspaceSession.of(getSite()).state().orElse(null);
        if (state == null || (edited().source().equals(analysedSource) && state.design() == analysedDesign)) {
            return;
        }
        analysedSource = edited().source();
        analysedDesign = state.design();
        boolean editable = draft.isEditable();
        palette.setShown(editable);
        canvas.showTool(arrange, editable);
        canvas.showTool(byName, editable && edited().object() instanceof Task);
        arrange.setEnabled(!draft.operators().isEmpty());
        byName.setEnabled(draft.operators().stream().anyMatch(TargetOperator.class::isInstance));
        canvas.showTool(
                convert,
                !edited().isReadOnly() && edited().object() instanceof Task task && task.getWork() instanceof Copy);
        Document snapshot = draft.snapshot();
        List<String> ids = draft.ids(draft.operators());
        analysing.run(monitor -> new Analysis(state, snapshot, ids), this::show, status::warn);
    }

    private void show(Analysis analysis) {
        draft.setAnalysis(analysis);
        canvas.show(analysis.diagram());
        String text =
                analysis.sql().isEmpty() ? "-- The SQL shows here once\n-- a target has its rows." : analysis.sql();
        if (!text.equals(sql.getText())) {
            int top = sql.getTopPixel();
            sql.setText(text);
            sql.setTopPixel(top);
        }
        showStatus();
        PropertiesView.update(this, false);
    }

    private void followSelection() {
        showStatus();
        PropertiesView.update(this, selectedCard().isPresent());
    }

    /** The selected card's worst problem, or else one of the whole. */
    private void showStatus() {
        Stream.concat(selectedCard().stream(), Stream.of(""))
                .flatMap(card -> draft.analysis().problems(card).stream())
                .filter(problem -> !canvas.diagram().cards().isEmpty())
                .findFirst()
                .ifPresentOrElse(problem -> status.warn(problem.message()), status::hide);
    }

    Optional<String> selectedCard() {
        return canvas.selectedCards().size() == 1
                ? Optional.of(canvas.selectedCards().get(0))
                : Optional.empty();
    }

    /** Only operators are shown here: other places are easier to mend in a form or in the text. */
    @Override
    protected boolean reveal(Place place) {
        String card = Analysis.cardOf(place.in(edited().object()), draft.ids(draft.operators()));
        if (draft.operator(card).isEmpty()) {
            return false;
        }
        if (canvas.bounds().containsKey(card)) {
            canvas.select(List.of(card));
        } else {
            canvas.selectNext(List.of(card));
        }
        return true;
    }

    @Override
    public void setFocus() {
        canvas.control().forceFocus();
    }
}
