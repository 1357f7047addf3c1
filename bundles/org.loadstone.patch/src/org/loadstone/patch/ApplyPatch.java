package org.loadstone.patch;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.loadstone.lang.Lode;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Wording;
import org.loadstone.patch.Outcome.Action;
import org.loadstone.patch.compare.Comparison;
import org.loadstone.patch.compare.ObjectDifference;
import org.loadstone.patch.compare.Resolutions;
import org.loadstone.patch.file.PatchEntry;
import org.loadstone.patch.file.PatchFile;
import org.loadstone.patch.file.PatchReader;
import org.loadstone.plan.lineage.Impact;
import org.loadstone.plan.lineage.Lineage;
import org.loadstone.repository.Applications;
import org.loadstone.repository.Revision;
import org.loadstone.repository.Role;
import org.loadstone.workspace.DocumentHistory;
import org.loadstone.workspace.SaveDesign;
import org.loadstone.workspace.Workspace;

/** Shows what a patch would do to this workspace, and does it in one transaction. */
public final class ApplyPatch {
    private final Workspace workspace;

    public enum Verdict {
        COMPLETED,
        /** Only some entries were applied, as asked. */
        INCOMPLETE,
        /** Nothing was applied. */
        FAILED;

        public String word() {
            return Names.fold(name());
        }
    }

    /** @param position the workspace's last revision, of which this is true */
    public record Preview(List<Outcome> outcomes, Comparison comparison, long position) {
        public List<Outcome> heldUp() {
            return outcomes.stream().filter(Outcome::isHeldUp).toList();
        }
    }

    /** @param deployables the patch's tables and tasks that deploying would look at */
    public record Result(Verdict verdict, List<Outcome> outcomes, List<ObjectRef> deployables) {}

    public ApplyPatch(Workspace workspace) {
        this.workspace = workspace;
    }

    /** Reads a patch while the parser starts and the design loads, which takes as long. */
    public PatchFile read(Path file) {
        CompletableFuture<Void> ready = CompletableFuture.runAsync(
                () -> {
                    Lode.parse("");
                    workspace.planner(workspace.design());
                },
                work -> new Thread(work, "Loading the design").start());
        try {
            return PatchReader.read(file);
        } finally {
            // Whatever went wrong there does so again when the design is asked for.
            ready.exceptionally(failure -> null).join();
        }
    }

    /** @param beyond carries a lineage on past the design's tables */
    public Preview preview(PatchFile patch, Resolutions resolutions, UnaryOperator<Lineage> beyond) {
        Timeline timeline = new Timeline(workspace);
        Staging staging = stage(patch, resolutions, timeline);
        List<Outcome> outcomes = staging.outcomes();
        Map<String, List<String>> remarks = new LinkedHashMap<>();
        remarks.put(Comparison.REFUSED, reasons(outcomes, outcome -> outcome.action() == Action.FAIL));
        remarks.put("Programs that would be started", new Programs(workspace.planner(staging.after())).of(outcomes));
        remarks.put(
                Comparison.REFERENCES,
                reasons(
                        outcomes,
                        outcome -> outcome.action() == Action.ADD
                                && outcome.difference().isEmpty()));
        remarks.put(
                "Left as they are",
                reasons(
                        outcomes,
                        outcome -> outcome.action() == Action.NONE
                                && !outcome.reason().isEmpty()));
        remarks.put("Schema changes", Effects.onSchema(outcomes, timeline.design(), staging.after()));
        remarks.put(
                "Plans",
                Effects.onPlans(
                        workspace.planner(timeline.design()),
                        workspace.planner(staging.after()),
                        staging.edit().renames()));
        remarks.put(
                "Affected downstream",
                Impact.between(
                        timeline.design(),
                        staging.after(),
                        design -> design == timeline.design()
                                ? beyond.apply(workspace.lineage(design))
                                : workspace.lineage(design)));
        remarks.values().removeIf(List::isEmpty);
        List<ObjectDifference> objects = outcomes.stream()
                .flatMap(outcome -> outcome
                        .difference()
                        .filter(difference -> outcome.action() != Action.NONE
                                || !difference.conflicts().isEmpty())
                        .stream())
                .toList();
        return new Preview(
                outcomes,
                new Comparison("Patch " + patch.label(), "This workspace", "After the patch", objects, remarks),
                timeline.last());
    }

    private static List<String> reasons(List<Outcome> outcomes, Predicate<Outcome> wanted) {
        return outcomes.stream()
                .filter(wanted)
                .map(outcome -> outcome.entry().ref() + ": " + outcome.reason())
                .toList();
    }

    private Staging stage(PatchFile patch, Resolutions resolutions, Timeline timeline) {
        Ancestry ancestry = new Ancestry(timeline, workspace.repository().applications());
        new DocumentHistory(workspace)
                .requireRead(patch.entries().stream().map(PatchEntry::ref).toList());
        return new Staging(
                workspace, timeline.design(), new EntryMerges(timeline, ancestry, resolutions).of(patch.entries()));
    }

    /**
     * The attempt is recorded whatever comes of it.
     *
     * @param partial whether to apply the entries that can be, if others cannot
     * @param previewed the position of the preview that the resolutions were made in, if they were
     */
    public Result apply(PatchFile patch, Resolutions resolutions, boolean partial, OptionalLong previewed) {
        workspace.access().require(Role.DEVELOPER, "apply patches");
        return workspace.repository().inTransaction(() -> {
            Timeline timeline = new Timeline(workspace);
            if (previewed.orElse(timeline.last()) != timeline.last()) {
                throw new LoadstoneException(
                        "The design has changed since the patch was compared with it, so nothing was applied. Look at the comparison again.");
            }
            Staging staging = stage(patch, resolutions, timeline);
            List<Outcome> outcomes = staging.outcomes();
            long heldUp = outcomes.stream().filter(Outcome::isHeldUp).count();
            Verdict verdict = heldUp == 0
                    ? Verdict.COMPLETED
                    : partial && heldUp < outcomes.size() ? Verdict.INCOMPLETE : Verdict.FAILED;
            List<Revision> saved =
                    verdict == Verdict.FAILED ? List.of() : new SaveDesign(workspace).apply(staging.edit());
            workspace
                    .repository()
                    .applications()
                    .add(
                            patch.name(),
                            patch.version(),
                            verdict.word(),
                            new Applications.Range(timeline.last(), timeline.last() + saved.size()),
                            patch.includes().stream()
                                    .map(child -> child.patch() + " version " + child.version())
                                    .distinct()
                                    .toList(),
                            outcomes.stream()
                                    .map(outcome -> entry(outcome, verdict))
                                    .toList());
            workspace
                    .repository()
                    .patches()
                    .log(
                            patch.name(),
                            patch.version(),
                            "applied",
                            verdict.word() + ", " + Wording.count(saved.size(), "revision") + "; closed by "
                                    + patch.closedBy() + " at " + patch.closedAt());
            return new Result(
                    verdict,
                    outcomes,
                    verdict == Verdict.FAILED ? List.of() : new AppliedPatches(workspace).deployables(patch.name()));
        });
    }

    private static Applications.Entry entry(Outcome outcome, Verdict verdict) {
        PatchEntry entry = outcome.entry();
        boolean inEffect = verdict != Verdict.FAILED && !outcome.isHeldUp();
        return new Applications.Entry(
                0,
                entry.ref(),
                inEffect || outcome.isHeldUp() ? outcome.action().word() : "skipped",
                inEffect || outcome.isHeldUp() ? outcome.reason() : "Other entries held the patch up.",
                inEffect ? entry.tokens() : List.of(),
                entry.parts(),
                inEffect ? entry.text() : null);
    }
}
