package org.loadstone.model.design;

import java.util.Collection;
import java.util.Optional;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds the name that a misspelt one was probably meant to be. */
public final class Suggestions {
    private Suggestions() {}

    public static Optional<String> closest(String name, Collection<String> candidates) {
        String wanted = Names.fold(name);
        LevenshteinDistance distance = new LevenshteinDistance(Math.min(3, Math.max(2, wanted.length() / 3)));
        String best = null;
        int least = wanted.length();
        for (String candidate : candidates) {
            int edits = distance.apply(wanted, Names.fold(candidate));
            if (edits >= 0 && edits < least) {
                best = candidate;
                least = edits;
            }
        }
        return Optional.ofNullable(best);
    }

    /** A sentence that offers the closest candidate, or else the given remedy. */
    public static String didYouMean(String name, Collection<String> candidates, String otherwise) {
        return closest(name, candidates)
                .map(best -> "Did you mean '" + best + "'?")
                .orElse(otherwise);
    }
}
