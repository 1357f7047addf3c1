package org.loadstone.ui.forms.refactor;

import java.util.List;
import java.util.stream.Stream;
import org.loadstone.model.Table;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Tables;
import org.loadstone.ui.Labels;
import org.loadstone.ui.forms.Choices;

/** What can be renamed or searched for in one object: the object itself, and then a table's columns. */
record Subjects(ObjectRef ref, List<String> columns) {
    static Subjects of(ObjectRef ref) {
        return new Subjects(
                ref,
                Choices.design().require(ref).document().object() instanceof Table table
                        ? Tables.columnNames(table)
                        : List.of());
    }

    List<String> labels() {
        return Stream.concat(
                        Stream.of(Labels.capital(ref.kind().label()) + " " + ref.name()),
                        columns.stream().map(Subjects::label))
                .toList();
    }

    static String label(String column) {
        return "Column " + column;
    }

    /** Null for the object itself. */
    String column(int index) {
        return index <= 0 ? null : columns.get(index - 1);
    }
}
