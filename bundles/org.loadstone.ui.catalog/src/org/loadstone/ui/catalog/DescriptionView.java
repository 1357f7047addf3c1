package org.loadstone.ui.catalog;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.jface.widgets.WidgetFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CLabel;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Text;
import org.loadstone.catalog.CatalogHome;
import org.loadstone.catalog.entry.Branch;
import org.loadstone.catalog.entry.Catalog;
import org.loadstone.catalog.entry.Entry;
import org.loadstone.catalog.entry.EntryIds;
import org.loadstone.catalog.entry.Note;
import org.loadstone.ui.Background;
import org.loadstone.ui.ContentOrHint;
import org.loadstone.ui.Dialogs;
import org.loadstone.ui.GradualView;
import org.loadstone.ui.Grid;
import org.loadstone.ui.Labels;
import org.loadstone.ui.Palette;
import org.loadstone.ui.SqlStyles;

/** What the catalog knows of the selected entry, and the notes that people write on it. */
public final class DescriptionView extends GradualView {
    private static final String HINT = "Select an entry in the catalog.";

    private final Map<Note.Field, Text> fields = new EnumMap<>(Note.Field.class);
    private final Map<Note.Field, String> saved = new EnumMap<>(Note.Field.class);
    private ContentOrHint pane;
    private CLabel heading;
    private Grid<Line> lines;
    private StyledText definition;
    private SashForm halves;
    private Consumer<Map<Note.Field, String>> writer = texts -> {};
    private List<Object> subject = List.of();

    private record Line(String label, String text) {}

    @Override
    protected void fill(Composite parent) {
        GridLayoutFactory.fillDefaults().applyTo(parent);
        pane = new ContentOrHint(parent);
        Composite form = new Composite(pane.content(), SWT.NONE);
        GridDataFactory.fillDefaults().applyTo(form);
        GridLayoutFactory.swtDefaults().numColumns(5).applyTo(form);
        heading = new CLabel(form, SWT.NONE);
        heading.setFont(JFaceResources.getBannerFont());
        GridDataFactory.fillDefaults().span(5, 1).applyTo(heading);
        field(form, "Description", Note.Field.DESCRIPTION, 4);
        field(form, "Owner", Note.Field.OWNER, 1);
        field(form, "New comment", Note.Field.COMMENT, 1);
        Palette.unstyled(WidgetFactory.button(SWT.PUSH)
                .text("Save Notes")
                .onSelect(event -> save())
                .create(form));
        halves = new SashForm(pane.content(), SWT.VERTICAL);
        GridDataFactory.fillDefaults().grab(true, true).applyTo(halves);
        Composite top = new Composite(halves, SWT.NONE);
        GridLayoutFactory.fillDefaults().applyTo(top);
        lines = new Grid<>(top, Line.class, SWT.NONE)
                .column("Property", 15, SWT.LEFT, line -> Labels.capital(line.label))
                .column("Value", 85, SWT.LEFT, Line::text);
        definition = SqlStyles.viewer(halves, SWT.V_SCROLL | SWT.H_SCROLL);
        pane.showHint(HINT);
        Followers.of(this).follow(parent, this::show);
    }

    private void field(Composite form, String label, Note.Field field, int span) {
        WidgetFactory.label(SWT.NONE).text(label).create(form);
        Text box = new Text(form, SWT.BORDER);
        GridDataFactory.fillDefaults()
                .align(SWT.FILL, SWT.CENTER)
                .grab(true, false)
                .hint(100, SWT.DEFAULT)
                .span(span, 1)
                .applyTo(box);
        box.addListener(SWT.DefaultSelection, event -> save());
        fields.put(field, box);
        saved.put(field, "");
    }

    private void save() {
        Map<Note.Field, String> changed = new EnumMap<>(Note.Field.class);
        fields.keySet().stream()
                .filter(this::isEdited)
                .forEach(field -> changed.put(field, fields.get(field).getText()));
        if (!changed.isEmpty()) {
            saved.putAll(changed);
            writer.accept(changed);
        }
    }

    private boolean isEdited(Note.Field field) {
        return !fields.get(field).getText().equals(saved.get(field));
    }

    /** What was typed is saved when another entry is selected, and stays in its field while the catalog is read again. */
    private void show(CatalogView view) {
        Entry entry = view.selected().orElse(null);
        if (entry == null) {
            pane.showHint(HINT);
            return;
        }
        CatalogHome home = view.shown().orElseThrow().home();
        Catalog catalog = view.shown().orElseThrow().catalog();
        if (!subject.equals(List.of(home, entry.id()))) {
            save();
            subject = List.of(home, entry.id());
        }
        writer = texts -> Background.run(
                "Saving notes",
                monitor -> {
                    home.annotate(entry, texts, monitor);
                    return entry;
                },
                done -> view.reload());
        Map.of(
                        Note.Field.DESCRIPTION,
                        catalog.description(entry),
                        Note.Field.OWNER,
                        catalog.written(entry, Note.Field.OWNER).orElse(""),
                        Note.Field.COMMENT,
                        "")
                .forEach((field, text) -> {
                    if (!isEdited(field)) {
                        fields.get(field).setText(text);
                        saved.put(field, fields.get(field).getText());
                    }
                });
        heading.setText(Dialogs.literal(Labels.capital(entry.type().word()) + " " + EntryIds.label(entry.id())));
        heading.setImage(BranchTree.icon(entry).image());
        lines.setRows(Stream.concat(
                        Branch.details(catalog, entry).stream().map(line -> new Line(line.get(0), line.get(1))),
                        catalog.comments(entry).stream().map(note -> new Line("comment", note.sentence())))
                .toList());
        definition.setText(entry.definition());
        halves.setMaximizedControl(entry.definition().isEmpty() ? halves.getChildren()[0] : null);
        pane.showContent();
    }

    @Override
    protected void focus() {
        pane.setFocus();
    }
}
