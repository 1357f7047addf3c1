package org.loadstone.ui.forms.wizards;

import java.util.List;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Text;
import org.loadstone.deploy.DeriveStaging;
import org.loadstone.model.Table;
import org.loadstone.model.design.Document;
import org.loadstone.model.design.Kind;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Tables;
import org.loadstone.model.design.Wording;
import org.loadstone.ui.Dialogs;
import org.loadstone.ui.Labels;
import org.loadstone.ui.forms.Checklist;
import org.loadstone.ui.forms.Choices;

/** Creates a staging table and its task for each ticked source table. */
final class StageWizard extends WizardForm {
    private final String preferred;
    private final List<String> selected;
    private Combo container;
    private Text location;
    private Text prefix;
    private Checklist sources;
    private String listed;

    StageWizard(String container, List<String> selected) {
        super(
                "Create Staging Tables",
                "Each ticked table gets a staging table with its columns, and a task that copies it there.");
        require(
                !Wizards.containers().isEmpty(),
                "There are no source tables yet. Declare some with Warehouse > Import Tables.");
        this.preferred = container;
        this.selected = selected;
    }

    @Override
    protected void fill() {
        container = choice("&Container", Wizards.containers(), preferred);
        sources = new Checklist(rows());
        sources.onChange(this::changed);
        explainAtOnce();
        location = pick(
                "Into &location",
                Starts.warehouse(),
                false,
                () -> Choices.design().topLevel().names(Kind.LOCATION));
        prefix = text("Name &prefix", DeriveStaging.PREFIX);
        follow(() -> {
            if (!container.getText().equals(listed)) {
                listed = container.getText();
                Choices choices = new Choices(listed);
                sources.setNames(
                        choices.scope().all(Table.class).stream()
                                .filter(table -> !Tables.isOurs(table) || selected.contains(table.getName()))
                                .map(Table::getName)
                                .toList(),
                        selected,
                        name -> Wording.count(choices.columns(name).size(), "column"));
            }
        });
    }

    private DeriveStaging.Request request() {
        require(!sources.ticked().isEmpty(), "Tick the tables to stage.");
        return new DeriveStaging.Request(
                sources.ticked().stream()
                        .map(name -> new ObjectRef(Kind.TABLE, container.getText(), name))
                        .toList(),
                filled(location, "Choose the warehouse's location."),
                prefix.getText().strip());
    }

    @Override
    protected void check() {
        List<Document> made = DeriveStaging.preview(Choices.design(), request());
        setMessage(Dialogs.literal("Creates " + made.get(0).ref().name() + " and the task "
                + made.get(1).ref().name()
                + (made.size() > 2 ? ", and the same for " + (made.size() / 2 - 1) + " more." : ".")));
    }

    @Override
    protected Runnable finish() {
        DeriveStaging.Request request = request();
        List<ObjectRef> created = Wizards.save(workspace -> new DeriveStaging(workspace).run(request));
        return () -> Dialogs.inform(
                "Staging Tables Created",
                "Deploy creates the tables in the database. For a dimension or a fact, choose File > New > Table.",
                created.stream()
                        .map(ref -> Labels.title(ref.kind()) + " " + ref.name())
                        .toList());
    }
}
