package org.loadstone.ui.forms.pages;

import org.loadstone.model.Constraint;
import org.loadstone.model.Index;
import org.loadstone.model.LodeFactory;
import org.loadstone.model.LodePackage.Literals;
import org.loadstone.model.Table;
import org.loadstone.model.design.Tables;
import org.loadstone.ui.forms.EditGrid;
import org.loadstone.ui.forms.Form;

/** A table's indexes and checks. */
public final class IndexesPage extends FormPage {
    @Override
    void fill(Form page) {
        Table table = (Table) edited().object();
        page.heading("Indexes");
        EditGrid<Index> indexes = page.when(() -> !table.getColumns().isEmpty())
                .grid("index", Literals.TABLE__INDEXES, Index.class, () -> {
                    Index index = LodeFactory.eINSTANCE.createIndex();
                    index.getColumns().add(table.getColumns().get(0).getName());
                    return index;
                });
        indexes.column("Index", 25, Literals.ELEMENT__NAME);
        indexes.column("Columns", 35, Literals.INDEX__COLUMNS).offer(row -> Tables.columnNames(table));
        indexes.column("Kind", 10, Literals.INDEX__KIND);
        indexes.column("Description", 30, Literals.ELEMENT__DESCRIPTION);
        indexes.column("Inactive", 0, Literals.ELEMENT__INACTIVE);
        page.heading("Checks");
        EditGrid<Constraint> checks = page.grid("check", Literals.TABLE__CONSTRAINTS, Constraint.class, () -> {
            Constraint check = LodeFactory.eINSTANCE.createConstraint();
            check.setCondition("true");
            return check;
        });
        checks.column("Check", 25, Literals.ELEMENT__NAME);
        checks.column("Condition", 45, Literals.CONSTRAINT__CONDITION)
                .offer(row -> Tables.columnNames(table).stream()
                        .map(name -> name.replace('`', '"'))
                        .toList());
        checks.column("Description", 30, Literals.ELEMENT__DESCRIPTION);
        checks.column("Inactive", 0, Literals.ELEMENT__INACTIVE);
    }
}
