package org.loadstone.ui.forms.pages;

import java.util.List;
import java.util.stream.Stream;
import org.loadstone.model.LodePackage.Literals;
import org.loadstone.model.design.Kind;
import org.loadstone.model.design.Names;
import org.loadstone.ui.forms.Choices;
import org.loadstone.ui.forms.Form;

/** What decides a task's place in plans, and its parameters. */
public final class TaskOrderPage extends FormPage {
    @Override
    void fill(Form page) {
        List<Form> halves = page.split();
        Form left = halves.get(0);
        left.pick(
                        "Runs after",
                        Literals.TASK__AFTER,
                        () -> Stream.concat(
                                        page.choices().names(Kind.TASK).stream(),
                                        Choices.qualified(Kind.TASK).stream()
                                                .filter(name -> !Names.same(
                                                        Names.split(name).get(0), edited().container())))
                                .toList())
                .hint("Beside what its tables imply");
        left.pick("Tags", Literals.TASK__TAGS, () -> page.choices().names(Kind.TAG));
        inactive(left);
        halves.get(1)
                .pick("Also reads", Literals.TASK__READS, page.choices()::tables)
                .hint("Tables that the SQL does not show");
        halves.get(1)
                .pick("Also writes", Literals.TASK__WRITES, page.choices()::tables)
                .hint("Tables that the SQL does not show");
        parameters(page, Literals.TASK__PARAMETERS);
    }
}
