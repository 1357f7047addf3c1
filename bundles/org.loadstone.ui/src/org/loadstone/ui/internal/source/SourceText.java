package org.loadstone.ui.internal.source;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.loadstone.lang.Lode;
import org.loadstone.lang.ParsedText;
import org.loadstone.lang.Span;
import org.loadstone.lang.SyntaxError;
import org.loadstone.model.DesignObject;
import org.loadstone.model.design.Kind;
import org.loadstone.model.design.Place;

/** The text of an editor, which has to hold one object of the editor's kind. */
public final class SourceText {
    private final ParsedText parsed;
    private final List<DesignObject> objects;
    private final Kind kind;

    public SourceText(String text, Kind kind) {
        this.parsed = Lode.parse(text);
        this.objects = Lode.objects(parsed.file());
        this.kind = kind;
    }

    /** Empty if there are {@link #errors}. */
    public Optional<DesignObject> object() {
        return errors().isEmpty() ? Optional.of(objects.get(0)) : Optional.empty();
    }

    public List<SyntaxError> errors() {
        if (!parsed.errors().isEmpty() || (objects.size() == 1 && Kind.of(objects.get(0)) == kind)) {
            return parsed.errors();
        }
        Span span = objects.isEmpty() ? new Span(0, 0, 1, 1) : parsed.locate(objects.get(objects.size() - 1), null, 0);
        return List.of(new SyntaxError(
                span, "This editor holds one " + kind.label() + ". Create other objects with File > New."));
    }

    /** Where a place stands. One that this text does not have, as after an edit, counts as the object's name. */
    Optional<Span> locate(Place place) {
        return object().map(object -> {
            try {
                return parsed.locate(
                        Objects.requireNonNullElse(place.in(object), object), place.feature(), place.index());
            } catch (IllegalArgumentException | IndexOutOfBoundsException gone) {
                return parsed.locate(object, null, 0);
            }
        });
    }
}
