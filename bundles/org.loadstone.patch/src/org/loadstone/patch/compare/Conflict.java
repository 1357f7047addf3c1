package org.loadstone.patch.compare;

/**
 * Something that both sides changed, differently. A text is null where that side lacks it.
 *
 * @param path what it is within its object, as in "column name: type"; empty for the whole object
 */
public record Conflict(String path, String base, String ours, String theirs) {
    public enum Side {
        OURS,
        THEIRS
    }

    /** @param theirName as in "… in the patch" */
    public String sentence(String theirName) {
        return (path.isEmpty() ? "it" : path) + " is " + Difference.brief(ours) + " here, but "
                + Difference.brief(theirs) + " in " + theirName;
    }
}
