package org.loadstone.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.loadstone.catalog.OlapLineage;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.patch.AppliedPatches;
import org.loadstone.patch.ApplyPatch;
import org.loadstone.patch.Outcome;
import org.loadstone.patch.WorkingPatches;
import org.loadstone.patch.compare.Conflict;
import org.loadstone.patch.compare.Resolutions;
import org.loadstone.patch.file.PatchFile;
import org.loadstone.workspace.Workspace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that look at, apply and revert a patch file. */
final class PatchApplying {
    private PatchApplying() {}

    @Command(name = "diff", description = "Show what a patch would do to this workspace, or how two patches differ.")
    static final class Diff extends WorkspaceCommand {
        private static final Pattern VERSIONED = Pattern.compile("(.+)@(\\d{1,9})");

        @Parameters(
                arity = "1..2",
                paramLabel = "FILE",
                description = "A patch file, or a patch made here as NAME or NAME@VERSION.")
        private List<String> patches;

        @Mixin
        private ComparisonOutput output;

        @Override
        boolean run(Workspace workspace, Terminal terminal) {
            List<PatchFile> files =
                    patches.stream().map(name -> read(name, workspace)).toList();
            output.show(
                    files.size() == 2
                            ? WorkingPatches.compare(files.get(0), files.get(1))
                            : new ApplyPatch(workspace)
                                    .preview(
                                            files.get(0),
                                            Resolutions.NONE,
                                            OlapLineage.extension(workspace, terminal::tell))
                                    .comparison(),
                    this,
                    terminal);
            return true;
        }

        private static PatchFile read(String name, Workspace workspace) {
            Matcher versioned = VERSIONED.matcher(name);
            String patch = versioned.matches() ? versioned.group(1) : name;
            return Files.isRegularFile(Path.of(name))
                            || workspace.repository().patches().find(patch).isEmpty()
                    ? new ApplyPatch(workspace).read(Path.of(name))
                    : new WorkingPatches(workspace)
                            .contents(patch, versioned.matches() ? Integer.valueOf(versioned.group(2)) : null);
        }
    }

    @Command(name = "apply", description = "Apply a patch file, all or nothing.")
    static final class Apply extends WorkspaceCommand {
        @Parameters(paramLabel = "FILE")
        private Path file;

        @Option(names = "--overwrite", description = "Let the patch win every conflict.")
        private boolean overwrite;

        @Option(names = "--partial", description = "Apply the entries that can be, if others cannot.")
        private boolean partial;

        record Row(ObjectRef ref, Outcome.Action action, String reason) {}

        record Report(
                String patch, int version, ApplyPatch.Verdict status, List<Row> entries, List<ObjectRef> deployables) {}

        @Override
        boolean run(Workspace workspace, Terminal terminal) {
            PatchFile patch = new ApplyPatch(workspace).read(file);
            ApplyPatch.Result result = new ApplyPatch(workspace)
                    .apply(
                            patch,
                            overwrite ? Resolutions.all(Conflict.Side.THEIRS) : Resolutions.NONE,
                            partial,
                            OptionalLong.empty());
            report(
                    () -> new Report(
                            patch.name(),
                            patch.version(),
                            result.verdict(),
                            result.outcomes().stream()
                                    .map(outcome -> new Row(outcome.entry().ref(), outcome.action(), outcome.reason()))
                                    .toList(),
                            result.deployables()),
                    () -> print(patch, result, terminal));
            return result.verdict() == ApplyPatch.Verdict.COMPLETED;
        }

        private static void print(PatchFile patch, ApplyPatch.Result result, Terminal terminal) {
            boolean failed = result.verdict() == ApplyPatch.Verdict.FAILED;
            for (Outcome outcome : result.outcomes()) {
                String line = outcome.action().word() + " " + outcome.entry().ref()
                        + (outcome.reason().isEmpty() ? "" : ": " + outcome.reason());
                if (outcome.isHeldUp()) {
                    terminal.tell(line);
                } else if (!failed
                        && (outcome.action() != Outcome.Action.NONE
                                || !outcome.reason().isEmpty())) {
                    terminal.print(line);
                }
            }
            boolean conflicts =
                    result.outcomes().stream().anyMatch(outcome -> outcome.action() == Outcome.Action.CONFLICT);
            boolean idle = result.outcomes().stream().allMatch(outcome -> outcome.action() == Outcome.Action.NONE);
            terminal.print("Patch " + patch.label() + ": " + result.verdict().word() + "."
                    + (failed ? " Nothing was applied." : "") + (idle ? " Nothing had to change." : "")
                    + (conflicts
                            ? " Settle the conflicts in the workbench, or let the patch win with --overwrite."
                            : ""));
            if (!result.deployables().isEmpty()) {
                terminal.print("To deploy it: loadstone deploy --patch " + patch.name());
            }
        }
    }

    @Command(name = "revert", description = "Restore the objects as they were before a patch was applied.")
    static final class Revert extends WorkspaceCommand {
        @Parameters(paramLabel = "NAME")
        private String name;

        @Option(names = "--dry-run", description = "Only list the objects.")
        private boolean dryRun;

        @Override
        boolean run(Workspace workspace, Terminal terminal) {
            AppliedPatches patches = new AppliedPatches(workspace);
            AppliedPatches.Reversal reversal = dryRun ? patches.previewRevert(name) : patches.revert(name);
            report(() -> reversal, () -> {
                reversal.restored().forEach(ref -> terminal.print((dryRun ? "Would restore " : "Restored ") + ref));
                reversal.removed().forEach(ref -> terminal.print((dryRun ? "Would remove " : "Removed ") + ref));
                terminal.print(
                        dryRun
                                ? "Nothing was changed."
                                : "Reverted patch " + name + ". No database was changed." + reversal.note());
            });
            return true;
        }
    }
}
