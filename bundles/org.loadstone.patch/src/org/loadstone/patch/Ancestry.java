package org.loadstone.patch;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.loadstone.lang.Lode;
import org.loadstone.model.DesignObject;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.patch.compare.Parts;
import org.loadstone.patch.file.PatchEntry;
import org.loadstone.patch.file.Stamp;
import org.loadstone.repository.Applications;
import org.loadstone.repository.Revision;

/** Finds which object of this workspace an entry of a patch is a version of, and the last version that the two share. */
final class Ancestry {
    /** Only so many of the newest revisions are lined up, which bounds the time. */
    private static final int MOST_COMPARED = 2000;

    private final Timeline timeline;
    private final Predicate<Revision> takenBack;
    /** The entries of earlier patches that are in effect, by the first revision of their object. */
    private final Map<String, List<Applied>> applied = new HashMap<>();

    /** @param at this workspace's last revision when it was applied */
    private record Applied(Applications.Entry entry, long at) {}

    private record Version(String hash, double place, Supplier<DesignObject> object) {}

    /**
     * @param tip the newest revision of this workspace's object, which may be a deletion
     * @param shared the index in the entry's lineage of the last common version, or -1
     * @param base gives that version, or null if it was a deletion
     */
    record Match(Revision tip, int shared, Supplier<DesignObject> base) {}

    Ancestry(Timeline timeline, Applications applications) {
        this.timeline = timeline;
        List<Applications.Application> all = applications.all();
        List<Applications.Range> undone = all.stream()
                .filter(application -> application.reverted().isPresent())
                .flatMap(application -> Stream.of(
                        application.revisions(), application.reverted().get()))
                .toList();
        takenBack = revision -> undone.stream().anyMatch(range -> range.contains(revision.id()));
        Map<Long, Long> ends = all.stream()
                .collect(Collectors.toMap(
                        Applications.Application::id,
                        application -> application.revisions().last()));
        Set<Long> undermined = all.stream()
                .filter(later -> all.stream()
                        .anyMatch(earlier -> earlier.id() < later.id()
                                && earlier.reverted()
                                        .filter(revert -> revert.after()
                                                        >= later.revisions().last()
                                                && revert.last() > revert.after())
                                        .isPresent()))
                .map(Applications.Application::id)
                .collect(Collectors.toSet());
        // An entry that changed nothing may have relied on an earlier patch, which has since been taken back.
        applications.inEffect().stream()
                .filter(entry -> !(undermined.contains(entry.application())
                        && entry.action().equals(Outcome.Action.NONE.word())))
                .forEach(entry -> applied.computeIfAbsent(
                                identity(entry.ref(), entry.lineage()), key -> new ArrayList<>())
                        .add(new Applied(entry, ends.get(entry.application()))));
    }

    private static String identity(ObjectRef ref, List<String> lineage) {
        return Names.key(ref.container()) + " " + lineage.get(0);
    }

    private List<Applied> appliedBefore(PatchEntry entry) {
        return applied.getOrDefault(identity(entry.ref(), entry.tokens()), List.of());
    }

    private static boolean startsWith(List<String> lineage, List<String> start) {
        return lineage.size() >= start.size()
                && lineage.subList(0, start.size()).equals(start);
    }

    /** Whether an earlier patch brought this version of the whole object, or a later one. */
    boolean isSuperseded(PatchEntry entry) {
        return appliedBefore(entry).stream()
                .anyMatch(earlier -> earlier.entry().parts().isEmpty()
                        && startsWith(earlier.entry().lineage(), entry.tokens()));
    }

    /** The children of which an earlier patch brought this version, or a later one. */
    Set<String> supersededParts(PatchEntry entry) {
        return appliedBefore(entry).stream()
                .map(Applied::entry)
                .filter(earlier -> startsWith(earlier.lineage(), entry.tokens()))
                .flatMap(earlier -> earlier.parts().stream())
                .collect(Collectors.toSet());
    }

    /** The object under the entry's name or a former one that shares the most with it; failing that, whatever has its name. */
    Optional<Match> match(PatchEntry entry, Predicate<Revision> taken) {
        Match best = null;
        List<ObjectRef> arrivedAs = appliedBefore(entry).stream()
                .map(Applied::entry)
                .filter(earlier -> cameWithChild(earlier) && startsWith(earlier.lineage(), entry.tokens()))
                .map(Applications.Entry::ref)
                .toList();
        for (ObjectRef name : Stream.of(List.of(entry.ref()), entry.formerly(), arrivedAs)
                .flatMap(List::stream)
                .toList()) {
            for (Revision tip : candidates(name)) {
                Match match = taken.test(tip) ? null : match(entry, tip);
                boolean namesake = (name.equals(entry.ref()) || arrivedAs.contains(name))
                        && !tip.isDeletion()
                        && isCalled(tip, name);
                if (match != null
                        && (match.shared() >= 0 || namesake)
                        && (best == null || match.shared() > best.shared())) {
                    best = match;
                }
            }
        }
        return Optional.ofNullable(best);
    }

    /** Whether an entry for some children created their object, in a state that its source may never have saved. */
    private static boolean cameWithChild(Applications.Entry entry) {
        return !entry.parts().isEmpty() && entry.action().equals(Outcome.Action.ADD.word());
    }

    private boolean isCalled(Revision tip, ObjectRef name) {
        return timeline.design()
                .member(name)
                .filter(member -> member.document().revision() == tip.id())
                .isPresent();
    }

    /** What has the name now, and what had it last if that has been renamed or deleted here. */
    private List<Revision> candidates(ObjectRef name) {
        Optional<Revision> present = timeline.design()
                .member(name)
                .map(member -> timeline.revision(member.document().revision()));
        Optional<Revision> former = timeline.head(name)
                .filter(head -> head.isDeletion() && !takenBack.test(head))
                .map(timeline::newest);
        return Stream.of(present, former).flatMap(Optional::stream).toList();
    }

    private Match match(PatchEntry entry, Revision tip) {
        List<Version> ours = new ArrayList<>();
        List<Revision> lineage = timeline.lineage(tip);
        for (Revision revision : lineage) {
            if (takenBack.test(revision)) {
                revision.reverts().ifPresent(first -> ours.removeIf(version -> version.place() >= first));
            } else {
                ours.add(new Version(revision.hash(), revision.id(), () -> timeline.object(revision)));
            }
        }
        // What a patch brought counts as a version here, even if it was merged and so never saved as it was.
        for (Applied earlier : appliedBefore(entry)) {
            Applications.Entry brought = earlier.entry();
            // Deleting a clone leaves a reference, whose versions are all its original's.
            boolean leftReference = brought.text() == null
                    && !Names.same(timeline.refOf(tip).container(), entry.ref().container());
            if (!leftReference
                    && (brought.parts().isEmpty() || cameWithChild(brought))
                    && startsWith(entry.tokens(), brought.lineage())
                    && lineage.stream()
                            .anyMatch(revision -> revision.id() <= earlier.at() && isNamed(revision, brought.ref()))) {
                int place = (int) ours.stream()
                        .takeWhile(version -> version.place() <= earlier.at())
                        .count();
                ours.add(
                        place,
                        new Version(
                                entry.lineage()
                                        .get(
                                                cameWithChild(brought)
                                                        ? 0
                                                        : brought.lineage().size() - 1)
                                        .hash(),
                                earlier.at() + 0.5,
                                () -> brought.text() == null ? null : Lode.read(brought.text())));
            }
        }
        int[] last = lastShared(
                entry.lineage().stream().map(Stamp::hash).toList(),
                ours.stream().map(Version::hash).toList());
        return last[0] < 0
                ? new Match(tip, -1, () -> null)
                : new Match(
                        tip,
                        last[0],
                        () -> withEarlierChildren(ours.get(last[1]).object().get(), entry, last[0]));
    }

    private boolean isNamed(Revision revision, ObjectRef ref) {
        return timeline.refOf(revision).in(ref.container()).equals(ref);
    }

    /** Children that earlier patches brought on their own are shared too. */
    private DesignObject withEarlierChildren(DesignObject base, PatchEntry entry, int shared) {
        DesignObject result = base;
        for (Applied earlier : appliedBefore(entry)) {
            Applications.Entry brought = earlier.entry();
            if (result != null
                    && !brought.parts().isEmpty()
                    && brought.lineage().size() > shared + 1
                    && startsWith(entry.tokens(), brought.lineage())) {
                result = Parts.overlay(result, Lode.read(brought.text()), brought.parts());
            }
        }
        return result;
    }

    /**
     * The indexes of the last pair in a longest common subsequence, or -1. Lining the histories up, and not just finding
     * an equal text, tells a change that was taken back from one that never arrived.
     */
    private static int[] lastShared(List<String> theirs, List<String> ours) {
        int theirStart = Math.max(0, theirs.size() - MOST_COMPARED);
        int ourStart = Math.max(0, ours.size() - MOST_COMPARED);
        int[] best = {-1, -1};
        int longest = 0;
        int[] above = new int[ours.size() + 1];
        for (int i = theirStart; i < theirs.size(); i++) {
            int[] row = new int[ours.size() + 1];
            for (int j = ourStart; j < ours.size(); j++) {
                // Two deletions are only the same version if something shared came before them.
                boolean same = Objects.equals(theirs.get(i), ours.get(j)) && (ours.get(j) != null || above[j] > 0);
                row[j + 1] = same ? above[j] + 1 : Math.max(above[j + 1], row[j]);
                if (same && (row[j + 1] > longest || (row[j + 1] == longest && j > best[1]))) {
                    longest = row[j + 1];
                    best = new int[] {i, j};
                }
            }
            above = row;
        }
        return best;
    }
}
