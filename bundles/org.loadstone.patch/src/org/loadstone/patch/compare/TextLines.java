package org.loadstone.patch.compare;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.eclipse.jgit.diff.Edit;
import org.eclipse.jgit.diff.HistogramDiff;
import org.eclipse.jgit.diff.RawText;
import org.eclipse.jgit.diff.RawTextComparator;
import org.eclipse.jgit.merge.MergeAlgorithm;
import org.eclipse.jgit.merge.MergeChunk;
import org.eclipse.jgit.merge.MergeResult;

/** Compares and merges texts by their lines. */
final class TextLines {
    private TextLines() {}

    /** A line of each text, side by side; null where one has none. */
    record Pair(String left, String right, boolean differs) {}

    /** Empty if both sides changed the same lines, or lines that touch. */
    static Optional<String> merge(String base, String ours, String theirs) {
        MergeResult<RawText> result =
                new MergeAlgorithm().merge(RawTextComparator.DEFAULT, raw(base), raw(ours), raw(theirs));
        StringJoiner merged = new StringJoiner("\n");
        for (MergeChunk chunk : result) {
            IntStream.range(chunk.getBegin(), chunk.getEnd())
                    .forEach(line -> merged.add(
                            result.getSequences().get(chunk.getSequenceIndex()).getString(line)));
        }
        return result.containsConflicts() ? Optional.empty() : Optional.of(merged.toString());
    }

    /** The lines that go, after "- ", and those that come, after "+ ". */
    static List<String> changed(String leftText, String rightText) {
        RawText left = shown(leftText);
        RawText right = shown(rightText);
        List<String> lines = new ArrayList<>();
        for (Edit edit : new HistogramDiff().diff(RawTextComparator.DEFAULT, left, right)) {
            IntStream.range(edit.getBeginA(), edit.getEndA()).forEach(line -> lines.add("- " + left.getString(line)));
            IntStream.range(edit.getBeginB(), edit.getEndB()).forEach(line -> lines.add("+ " + right.getString(line)));
        }
        return lines;
    }

    static List<Pair> sideBySide(String leftText, String rightText) {
        RawText left = shown(leftText);
        RawText right = shown(rightText);
        List<Pair> pairs = new ArrayList<>();
        int next = 0;
        for (Edit edit : new HistogramDiff().diff(RawTextComparator.DEFAULT, left, right)) {
            IntStream.range(next, edit.getBeginA())
                    .forEach(line -> pairs.add(new Pair(left.getString(line), left.getString(line), false)));
            IntStream.range(0, Math.max(edit.getLengthA(), edit.getLengthB()))
                    .forEach(i -> pairs.add(new Pair(
                            i < edit.getLengthA() ? left.getString(edit.getBeginA() + i) : null,
                            i < edit.getLengthB() ? right.getString(edit.getBeginB() + i) : null,
                            true)));
            next = edit.getEndA();
        }
        IntStream.range(next, left.size())
                .forEach(line -> pairs.add(new Pair(left.getString(line), left.getString(line), false)));
        return pairs;
    }

    private static RawText shown(String text) {
        return text == null ? RawText.EMPTY_TEXT : raw(text.stripTrailing());
    }

    private static RawText raw(String text) {
        return new RawText((text + "\n").getBytes(StandardCharsets.UTF_8));
    }
}
