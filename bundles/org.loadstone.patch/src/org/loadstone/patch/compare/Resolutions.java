package org.loadstone.patch.compare;

import java.util.Map;
import java.util.Optional;
import org.loadstone.model.design.ObjectRef;

/**
 * How a user settles conflicts.
 *
 * @param sides by object, then by a conflict's path
 * @param texts for an object, the text that takes the place of its merge
 * @param otherwise the side for all other conflicts, if there is one
 */
public record Resolutions(
        Map<ObjectRef, Map<String, Conflict.Side>> sides,
        Map<ObjectRef, String> texts,
        Optional<Conflict.Side> otherwise) {
    public static final Resolutions NONE = new Resolutions(Map.of(), Map.of(), Optional.empty());

    public static Resolutions all(Conflict.Side side) {
        return new Resolutions(Map.of(), Map.of(), Optional.of(side));
    }

    Optional<Conflict.Side> side(ObjectRef object, String path) {
        return Optional.ofNullable(sides.getOrDefault(object, Map.of()).get(path))
                .or(() -> otherwise);
    }
}
