package org.loadstone.ui.forms;

import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Function;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EEnum;
import org.eclipse.emf.ecore.EObject;

/** A column of an {@link EditGrid}. */
public final class GridColumn<T extends EObject> {
    private final String title;
    private final EAttribute feature;
    private Function<T, List<String>> choices;
    private BiPredicate<T, Object> diverted = (row, value) -> false;

    GridColumn(String title, EAttribute feature) {
        this.title = title;
        this.feature = feature;
        choices = row -> feature.getEType() instanceof EEnum ? Spelling.words(feature) : List.of();
    }

    /** What to offer while a cell is being edited. */
    public GridColumn<T> offer(Function<T, List<String>> offered) {
        choices = offered;
        return this;
    }

    /** Offers each new value to the caller first. One that the caller takes is not set. */
    public GridColumn<T> divert(BiPredicate<T, Object> takes) {
        diverted = takes;
        return this;
    }

    String title() {
        return title;
    }

    EAttribute feature() {
        return feature;
    }

    boolean isFlag() {
        return feature.getEType().getInstanceClass() == boolean.class;
    }

    List<String> choices(T row) {
        return choices.apply(row);
    }

    boolean diverts(T row, Object value) {
        return diverted.test(row, value);
    }
}
