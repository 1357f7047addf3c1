package org.loadstone.ui.forms.pages;

import java.util.List;
import org.loadstone.model.Column;
import org.loadstone.model.LodePackage.Literals;
import org.loadstone.model.Table;
import org.loadstone.model.design.DataType;
import org.loadstone.model.design.Tables;
import org.loadstone.ui.forms.EditGrid;
import org.loadstone.ui.forms.Form;
import org.loadstone.ui.forms.refactor.Renaming;

/** What few tables need: how a file is spelt, former names, and notes on columns. */
public final class TableDetailsPage extends FormPage {
    @Override
    void fill(Form page) {
        Table table = (Table) edited().object();
        Form file = page.when(() -> table.getFile() != null);
        file.heading("Reading the file");
        List<Form> halves = file.split();
        halves.get(0)
                .pick("Delimiter", Literals.TABLE__DELIMITER, () -> List.of(",", ";", "\\t", "|"))
                .hint("Found from the header");
        halves.get(0)
                .pick("Encoding", Literals.TABLE__ENCODING, () -> List.of("utf-8", "utf-16", "latin1", "windows-1252"))
                .hint("utf-8");
        halves.get(0).text("Lines to skip", Literals.TABLE__SKIP).hint("Those above the header");
        halves.get(1)
                .pick("Dates", Literals.TABLE__DATE_FORMAT, () -> List.of("%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%Y%m%d"))
                .hint("%Y-%m-%d");
        halves.get(1)
                .pick(
                        "Timestamps",
                        Literals.TABLE__TIMESTAMP_FORMAT,
                        () -> List.of("%d/%m/%Y %H:%M:%S", "%m/%d/%Y %H:%M:%S", "%d.%m.%Y %H:%M"))
                .hint("%Y-%m-%d %H:%M:%S");
        halves.get(1).flag("Numbers have a decimal comma", Literals.TABLE__DECIMAL_COMMA);
        page.heading("Table");
        page.text("Renamed from", Literals.TABLE__RENAMED_FROM)
                .hint("Its name in databases that were deployed before a rename");
        inactive(page);
        page.heading("Columns");
        EditGrid<Column> grid = page.grid(
                "column", Literals.TABLE__COLUMNS, Column.class, () -> Tables.newColumn("column", DataType.TEXT));
        grid.column("Column", 25, Literals.ELEMENT__NAME)
                .divert((column, name) -> Renaming.takesColumn(getSite().getPage(), edited(), column, (String) name));
        grid.column("Description", 50, Literals.ELEMENT__DESCRIPTION);
        grid.column("Renamed from", 25, Literals.COLUMN__RENAMED_FROM);
        grid.column("Inactive", 0, Literals.ELEMENT__INACTIVE);
    }
}
