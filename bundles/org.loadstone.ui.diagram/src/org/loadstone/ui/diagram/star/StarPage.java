package org.loadstone.ui.diagram.star;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.eclipse.core.runtime.Adapters;
import org.eclipse.draw2d.geometry.Point;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.jface.action.IMenuManager;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Composite;
import org.loadstone.model.Column;
import org.loadstone.model.SubjectArea;
import org.loadstone.model.Table;
import org.loadstone.model.TableRole;
import org.loadstone.model.design.Document;
import org.loadstone.model.design.Kind;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Scope;
import org.loadstone.model.design.TableName;
import org.loadstone.model.design.Tables;
import org.loadstone.plan.Flows;
import org.loadstone.plan.PlannedTask;
import org.loadstone.ui.Banner;
import org.loadstone.ui.ContentOrHint;
import org.loadstone.ui.Dialogs;
import org.loadstone.ui.Grid;
import org.loadstone.ui.Icon;
import org.loadstone.ui.Latest;
import org.loadstone.ui.ObjectPicker;
import org.loadstone.ui.WorkspaceSession;
import org.loadstone.ui.diagram.canvas.Actions;
import org.loadstone.ui.diagram.canvas.DiagramCanvas;
import org.loadstone.ui.diagram.canvas.End;
import org.loadstone.ui.diagram.canvas.Gestures;
import org.loadstone.ui.diagram.canvas.Link;
import org.loadstone.ui.editor.Editors;
import org.loadstone.ui.editor.ObjectPage;
import org.loadstone.ui.forms.Choices;

/** The star schema of a subject area, beside the tasks that it assembles and the reason for each. */
public final class StarPage extends ObjectPage {
    private static final int MOST_OFFERED = 25;

    private final List<String> guests = new ArrayList<>();
    private DiagramCanvas canvas;
    private Grid<PlannedTask> tasks;
    private ContentOrHint taskPane;
    private Banner status;
    private Latest working;
    private Star star = Star.EMPTY;

    @Override
    public void createPartControl(Composite parent) {
        SashForm sash = new SashForm(parent, SWT.HORIZONTAL);
        Composite top = new Composite(sash, SWT.NONE);
        GridLayoutFactory.fillDefaults().spacing(0, 0).applyTo(top);
        canvas = new DiagramCanvas(top, getSite(), () -> Names.bare(area().getName()), new StarGestures());
        canvas.setHint("Drag a fact table here from the Repository. The tables that it references follow.");
        canvas.setOrder(hops -> star.spread(hops));
        if (!edited().isReadOnly()) {
            canvas.addTool(
                    Actions.of(
                            "Add Fact…",
                            new Icon("fact"),
                            () -> pick("Choose a Fact Table", table -> addFacts(List.of(table)))),
                    true);
            canvas.addTool(
                    Actions.of(
                            "Show Dimension…",
                            new Icon("dimension"),
                            () -> pick("Choose a Dimension", table -> invite(List.of(table)))),
                    true);
        }
        status = new Banner(top);
        taskPane = new ContentOrHint(sash);
        tasks = new Grid<>(taskPane.content(), PlannedTask.class, SWT.NONE)
                .column("Task", 32, SWT.LEFT, task -> task.member().name(), task -> Icon.of(Kind.TASK))
                .column(
                        "Why it is included",
                        68,
                        SWT.LEFT,
                        task -> task.member().reason());
        tasks.viewer()
                .addDoubleClickListener(event -> tasks.selected()
                        .ifPresent(task -> Editors.open(getSite().getPage(), task.ref())));
        tasks.viewer().addSelectionChangedListener(event -> tasks.selected().ifPresent(this::explain));
        sash.setWeights(58, 42);
        working = new Latest("Assembling the subject area", parent);
        edited().listen(parent, this::assemble);
        WorkspaceSession.of(getSite()).listen(parent, this::assemble);
    }

    private void explain(PlannedTask task) {
        canvas.select(star.tables().keySet().stream()
                .filter(name -> task.member().tables().writes().containsKey(Flows.identity(TableName.parse(name))))
                .toList());
        status.note(task.member().name() + ": " + task.member().reason());
    }

    public DiagramCanvas canvas() {
        return canvas;
    }

    private SubjectArea area() {
        return (SubjectArea) edited().object();
    }

    private Scope scope() {
        return new Choices(edited().container()).scope();
    }

    private void assemble() {
        Document draft = Document.unsaved(edited().container(), EcoreUtil.copy(area()));
        List<String> shown = List.copyOf(guests);
        WorkspaceSession.of(getSite())
                .state()
                .ifPresent(state -> working.run(monitor -> Star.of(state, draft, shown), this::show, status::warn));
    }

    private void show(Star next) {
        star = next;
        canvas.show(star.diagram());
        tasks.setRows(star.tasks());
        if (star.tasks().isEmpty()) {
            taskPane.showHint(
                    "No task writes these tables yet. Those that do will be listed here, with the reason for each.");
        } else {
            taskPane.showContent();
        }
    }

    private void pick(String title, Consumer<Table> then) {
        new ObjectPicker(
                        Choices.design(),
                        title,
                        member -> member.ref().kind() == Kind.TABLE
                                && Names.same(member.ref().container(), edited().container()))
                .pick()
                .flatMap(this::table)
                .ifPresent(then);
    }

    private Optional<Table> table(ObjectRef ref) {
        return ref == null || ref.kind() != Kind.TABLE ? Optional.empty() : scope().find(Table.class, ref.name());
    }

    private void addFacts(List<Table> tables) {
        edited().change(
                        "Add Fact",
                        () -> tables.stream()
                                .map(Table::getName)
                                .filter(name -> !star.facts().contains(name))
                                .forEach(area().getFacts()::add));
    }

    private void invite(List<Table> tables) {
        if (!tables.isEmpty()) {
            tables.forEach(table -> guests.add(table.getName()));
            status.note("Drag a column onto " + tables.get(0).getName() + " to make it a reference.");
            assemble();
        }
    }

    private void refer(End from, Table other, String column) {
        star.column(from).ifPresent(source -> {
            ObjectRef ref = new ObjectRef(Kind.TABLE, edited().container(), from.card());
            var command = new ReferenceCommand(
                    WorkspaceSession.of(getSite()),
                    ref,
                    source,
                    new ReferenceCommand.Reference(other == null ? null : other.getName(), column));
            if (command.canExecute()) {
                edited().domain().getCommandStack().execute(command);
                status.note("Saved " + from.card() + ", in which " + source.getName() + " now references "
                        + (other == null ? "nothing" : other.getName()) + ". Undo takes that back.");
            }
        });
    }

    @Override
    public void setFocus() {
        canvas.control().forceFocus();
    }

    private final class StarGestures implements Gestures {
        @Override
        public boolean canStart(End from) {
            return !edited().isReadOnly() && from.row() != null;
        }

        /** To a table that has one key column, or to a column that tells its rows apart. */
        @Override
        public boolean canConnect(End from, End to) {
            Table other = star.tables().get(to.card());
            if (other == null || from.equals(to) || (from.card().equals(to.card()) && to.row() == null)) {
                return false;
            }
            return to.row() == null
                    ? Tables.primaryKey(other).size() == 1
                    : star.column(to).filter(column -> isUnique(column, other)).isPresent();
        }

        private boolean isUnique(Column column, Table table) {
            return Tables.primaryKey(table).equals(List.of(column))
                    || (Tables.key(table).equals(List.of(column)) && !Tables.isVersioned(table));
        }

        @Override
        public void connect(End from, End to) {
            Table other = star.tables().get(to.card());
            refer(
                    from,
                    other,
                    star.column(to)
                            .filter(column -> !Tables.primaryKey(other).contains(column))
                            .map(Column::getName)
                            .orElse(null));
        }

        @Override
        public void offerNext(End from, Point at, IMenuManager menu) {
            scope().all(Table.class).stream()
                    .filter(table -> table.getRole() == TableRole.DIMENSION
                            && Tables.primaryKey(table).size() == 1)
                    .limit(MOST_OFFERED)
                    .forEach(table -> menu.add(Actions.of(
                            "Reference " + Dialogs.literal(table.getName()),
                            Icon.of(table),
                            () -> refer(from, table, null))));
            menu.add(Actions.of(
                    "Reference Another Table…",
                    Icon.of(Kind.TABLE),
                    () -> pick("Choose the Referenced Table", table -> refer(from, table, null))));
        }

        @Override
        public boolean canDelete(List<String> cards, List<Link> links) {
            return !edited().isReadOnly()
                    && (!links.isEmpty()
                            || cards.stream().anyMatch(card -> star.facts().contains(card) || guests.contains(card)));
        }

        /** A card only leaves the subject area: its table stays. */
        @Override
        public void delete(List<String> cards, List<Link> links) {
            if (canDelete(cards, links)) {
                links.forEach(link -> {
                    guests.add(link.to().card());
                    refer(link.from(), null, null);
                });
                guests.removeAll(cards);
                edited().change(
                                "Remove Fact",
                                () -> area().getFacts()
                                        .removeIf(fact -> cards.stream()
                                                .anyMatch(card -> Flows.identity(TableName.parse(card))
                                                        .equals(Flows.identity(TableName.parse(fact))))));
                assemble();
            }
        }

        @Override
        public void open(End end) {
            Editors.open(getSite().getPage(), new ObjectRef(Kind.TABLE, edited().container(), end.card()));
        }

        private List<Table> tables(List<?> items) {
            return items.stream()
                    .flatMap(item -> table(Adapters.adapt(item, ObjectRef.class)).stream())
                    .toList();
        }

        @Override
        public boolean canDrop(List<?> items) {
            return !edited().isReadOnly() && !tables(items).isEmpty();
        }

        @Override
        public void drop(List<?> items, Point at) {
            Map<Boolean, List<Table>> dimensions = tables(items).stream()
                    .collect(Collectors.partitioningBy(table -> table.getRole() == TableRole.DIMENSION));
            invite(dimensions.get(true));
            addFacts(dimensions.get(false));
        }
    }
}
