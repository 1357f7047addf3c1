package org.loadstone.ui.forms;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.jface.fieldassist.ControlDecoration;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;
import org.loadstone.model.DesignObject;
import org.loadstone.model.design.Place;
import org.loadstone.model.design.Problem;
import org.loadstone.ui.Dialogs;
import org.loadstone.ui.Icon;

/** One row of a {@link Form}. It is marked while its value has a problem. */
public final class Field {
    private final Form form;
    private final EStructuralFeature feature;
    private final Label caption;
    private final Control control;
    private final List<Runnable> refreshers = new ArrayList<>();
    private Predicate<Object> diverted = value -> false;
    private Function<Place, Optional<Runnable>> finder = this::ownFocus;
    private ControlDecoration mark;
    private String refusal;

    Field(Form form, EStructuralFeature feature, Label caption, Control control) {
        this.form = form;
        this.feature = feature;
        this.caption = caption;
        this.control = control;
    }

    public Control control() {
        return control;
    }

    /** Grey words that show while the field is empty. */
    public Field hint(String text) {
        if (input() instanceof Text box) {
            box.setMessage(text);
        }
        input().setToolTipText(text);
        return this;
    }

    /** Offers each new value to the caller first. One that the caller takes is not set. */
    public Field divert(Predicate<Object> takes) {
        diverted = takes;
        return this;
    }

    /** Runs now and after every change, while the field shows. */
    public Field onRefresh(Runnable refresher) {
        refreshers.add(refresher);
        refresh();
        return this;
    }

    Form form() {
        return form;
    }

    EAttribute attribute() {
        return (EAttribute) feature;
    }

    Label caption() {
        return caption;
    }

    void set(EObject owner, Object value) {
        if (!Objects.equals(value, owner.eGet(feature)) && !diverted.test(value)) {
            form.change("Set " + feature.getName(), () -> Spelling.set(owner, attribute(), value));
        }
        refresh();
    }

    /** @param reason why the typed text was not taken, or null once it is gone */
    void refuse(String reason) {
        refusal = reason;
        refresh();
        if (reason != null) {
            mark.showHoverText(Dialogs.literal(reason));
        }
    }

    void refresh() {
        boolean shown = form.target() != null;
        Stream.of(caption, control).filter(Objects::nonNull).forEach(part -> Widgets.show(part, shown));
        if (shown) {
            refreshers.forEach(Runnable::run);
        }
        if (feature != null) {
            showMark(
                    shown
                            ? form.edited().problems().stream()
                                    .filter(problem -> isAt(problem.place()))
                                    .findFirst()
                            : Optional.empty(),
                    shown);
        }
    }

    private void showMark(Optional<Problem> problem, boolean shown) {
        String message =
                refusal != null ? refusal : problem.map(Problem::message).orElse(null);
        if (message != null && shown) {
            mark = mark == null ? new ControlDecoration(control, SWT.LEFT | SWT.TOP) : mark;
            mark.setImage(new Icon(refusal != null || problem.orElseThrow().isError() ? "error-mark" : "warning-mark")
                    .image());
            mark.setDescriptionText(message);
            mark.show();
        } else if (mark != null) {
            mark.hideHover();
            mark.hide();
        }
    }

    private boolean isAt(Place place) {
        return feature != null
                && feature.getName().equals(place.feature())
                && path(form.target()).equals(place.path());
    }

    String path(EObject part) {
        DesignObject root = form.edited().object();
        return EcoreUtil.isAncestor(root, part) ? EcoreUtil.getRelativeURIFragmentPath(root, part) : "?";
    }

    void findWith(Function<Place, Optional<Runnable>> other) {
        finder = other;
    }

    Optional<Runnable> focusOn(Place place) {
        return form.target() == null ? Optional.empty() : finder.apply(place);
    }

    private Optional<Runnable> ownFocus(Place place) {
        return isAt(place) ? Optional.of(input()::setFocus) : Optional.empty();
    }

    private Control input() {
        return control instanceof Composite box && box.getChildren().length > 0 ? box.getChildren()[0] : control;
    }
}
