package org.loadstone.ui.forms.wizards;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;
import org.loadstone.deploy.ReverseEngineer;
import org.loadstone.model.Configuration;
import org.loadstone.model.Table;
import org.loadstone.model.design.Kind;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Ownership;
import org.loadstone.model.design.Scope;
import org.loadstone.model.design.Wording;
import org.loadstone.sql.dialect.Dialects;
import org.loadstone.ui.Background;
import org.loadstone.ui.Banner;
import org.loadstone.ui.Dialogs;
import org.loadstone.ui.Latest;
import org.loadstone.ui.WorkspaceSession;
import org.loadstone.ui.forms.Checklist;
import org.loadstone.ui.forms.Choices;
import org.loadstone.ui.forms.Spelling;
import org.loadstone.ui.forms.Widgets;
import org.loadstone.workspace.SaveDesign;
import org.loadstone.workspace.Workspace;

/** Lists a location's tables or files, and declares those that are ticked. */
public final class ImportWizard extends WizardForm {

    private final Configuration configuration;
    private final String preferredLocation;
    private final String preferredContainer;
    private final Workspace workspace = Wizards.state().workspace();
    private Combo location;
    private Text container;
    private Checklist tables;
    private Label status;
    private Button adopt;
    private Button prune;
    private Button stage;
    private Latest listing;
    private List<String> listedFor = List.of();
    private List<String> listed = List.of();
    private List<ObjectRef> gone = List.of();

    ImportWizard(Configuration configuration, String location, String container) {
        super(
                "Import Tables",
                "Declares the ticked tables or files. Those that are declared already are brought up to date.");

        this.configuration = configuration;
        this.preferredLocation = location;
        this.preferredContainer = container;
    }

    /** The location and the container are offered first, and may be null. */
    public static void open(String location, String container) {
        require(
                !Choices.design().topLevel().names(Kind.LOCATION).isEmpty(),
                "The design has no location to read tables from. Add one with Warehouse > Connect.");
        new ImportWizard(Wizards.state().requireConfiguration(), location, container).open();
    }

    @Override
    protected void fill() {
        Composite top = Widgets.panel(rows(), 1);
        GridDataFactory.fillDefaults().span(2, 1).applyTo(top);
        new Banner(top).target(configuration);
        List<String> locations = Choices.design().topLevel().names(Kind.LOCATION);
        String warehouse = Starts.warehouse();
        location = choice(
                "&Location",
                locations,
                Optional.ofNullable(preferredLocation)
                        .or(() -> locations.stream()
                                .filter(name -> !Names.same(name, warehouse))
                                .findFirst())
                        .orElse(""));
        container = pick(
                "Into &container",
                Optional.ofNullable(preferredContainer)
                        .filter(Wizards.containers()::contains)
                        .or(() -> Wizards.containers().stream().findFirst())
                        .orElse("main"),
                false,
                Wizards::containers);
        container.setToolTipText("A new name makes a new container");
        tables = new Checklist(rows());
        tables.onChange(this::update);
        status = new Label(rows(), SWT.WRAP);
        GridDataFactory.fillDefaults().span(2, 1).hint(300, 40).applyTo(status);
        adopt = when(this::isDatabase, flag("A&dopt the tables, so that Loadstone deploys changes to them", false));
        prune = when(() -> !gone.isEmpty(), flag("Delete the objects of the tables that are &gone", false));
        stage = flag(
                "Create &staging tables for them next", Wizards.containers().isEmpty());
        listing = new Latest("Listing tables", rows());
        follow(this::list);
    }

    private boolean isDatabase() {
        return configuration.getBindings().stream()
                .anyMatch(binding -> Names.same(binding.getLocation(), location.getText())
                        && Dialects.isDatabase(binding.getAddress()));
    }

    private ReverseEngineer.Request request(String into, List<String> names) {
        return new ReverseEngineer.Request(
                configuration.getName(), location.getText(), into, isDatabase() && adopt.getSelection(), names);
    }

    /** All new containers give the same list, so typing a new name does not read the location again. */
    private void list() {
        Optional<Scope> scope = Optional.of(container.getText().strip())
                .filter(name -> !name.isEmpty())
                .flatMap(Choices.design()::scope);
        List<String> wanted = List.of(location.getText(), scope.map(Scope::name).orElse("`new container`"));
        if (wanted.equals(listedFor)) {
            return;
        }
        listedFor = wanted;
        gone = List.of();
        Widgets.setText(status, "Reading " + location.getText() + "…");
        ReverseEngineer.Request request = request(wanted.get(1), List.of());
        listing.run(
                monitor -> new ReverseEngineer(workspace).preview(request, monitor),
                found -> show(found, scope),
                failure -> {
                    show(new ReverseEngineer.Found(List.of(), List.of(), List.of()), scope);
                    Widgets.setText(status, failure);
                });
    }

    private void show(ReverseEngineer.Found found, Optional<Scope> scope) {
        Map<String, String> details = new LinkedHashMap<>();
        found.tables()
                .forEach(table -> details.put(
                        table.getName(),
                        Wording.count(table.getColumns().size(), "column")
                                + scope.flatMap(known -> known.find(Table.class, table.getName()))
                                        .map(known -> ", declared")
                                        .orElse("")));
        gone = scope.stream()
                .flatMap(known -> found.gone().stream().map(known::ref))
                .filter(ref -> Choices.design()
                        .member(ref)
                        .filter(member -> member.ownership() == Ownership.ORIGINAL)
                        .isPresent())
                .toList();
        Widgets.setText(
                status,
                "Found " + Wording.count(details.size(), "table") + "."
                        + (gone.isEmpty()
                                ? ""
                                : " Gone from the database: "
                                        + gone.stream().map(ObjectRef::name).collect(Collectors.joining(", ")) + ".")
                        + found.notes().stream()
                                .findFirst()
                                .map(note -> " " + note)
                                .orElse(""));
        status.setToolTipText(Dialogs.literal(String.join("\n", found.notes())));
        List<String> names = List.copyOf(details.keySet());
        List<String> ticked = names.equals(listed) ? tables.ticked() : names;
        listed = names;
        tables.setNames(names, ticked, details::get);
    }

    @Override
    protected void check() {
        Spelling.part(filled(container, "Choose or name a container."));

        require(!listing.isBusy(), "");
        require(!tables.ticked().isEmpty(), "Tick the tables to import.");
    }

    @Override
    protected Runnable finish() {
        List<String> chosen = tables.ticked();
        String into = Spelling.part(container.getText());
        ReverseEngineer.Request request = request(
                into,
                chosen.stream()
                        .map(name -> name.substring(Names.split(name).get(0).length() + 1))
                        .toList());
        List<ObjectRef> doomed = prune.getSelection() ? gone : List.of();
        require(
                doomed.isEmpty()
                        || Dialogs.confirm(
                                "Delete",
                                "Delete these from the design? The history stays.",
                                doomed.stream().map(ObjectRef::toString).toList(),
                                "Delete"),
                "Nothing was imported.");
        boolean staging = stage.getSelection();
        WorkspaceSession session = Wizards.session();
        return () -> Background.run(
                "Importing tables",
                monitor -> {
                    ReverseEngineer.Result result = new ReverseEngineer(workspace).run(request, monitor);
                    new SaveDesign(workspace).delete(doomed);
                    session.reload();
                    return result;
                },
                result -> {
                    if (!staging || !result.notes().isEmpty()) {
                        report(result);
                    }
                    if (staging) {
                        Wizards.guarded(() -> new StageWizard(into, chosen).open());
                    }
                });
    }

    private static void report(ReverseEngineer.Result result) {
        List<String> details = new ArrayList<>(result.notes());
        result.created().forEach(ref -> details.add("Created " + ref));
        result.updated().forEach(ref -> details.add("Updated " + ref));
        Dialogs.inform(
                "Tables Imported",
                Wording.count(result.created().size(), "table") + " created, "
                        + result.updated().size() + " updated, " + result.unchanged() + " unchanged.",
                details);
    }
}
