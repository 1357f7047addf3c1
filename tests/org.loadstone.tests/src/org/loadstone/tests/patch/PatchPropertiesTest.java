package org.loadstone.tests.patch;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.loadstone.lang.Lode;
import org.loadstone.model.design.Document;
import org.loadstone.model.design.Kind;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Scope;
import org.loadstone.patch.AppliedPatches;
import org.loadstone.patch.ApplyPatch;
import org.loadstone.patch.Outcome;
import org.loadstone.patch.WorkingPatches;
import org.loadstone.patch.compare.Resolutions;
import org.loadstone.patch.file.PatchFile;
import org.loadstone.tests.support.Folders;
import org.loadstone.workspace.Diagnostic;
import org.loadstone.workspace.Diagnostics;
import org.loadstone.workspace.SaveDesign;
import org.loadstone.workspace.Workspace;
import org.loadstone.workspace.refactor.Rename;

class PatchPropertiesTest {
    private static final List<String> NAMES = List.of("a", "b", "c", "d");

    /** Over several rounds of random edits, each carried by the patch of its own time range or of all time. */
    @Property(tries = 40, seed = "51")
    void aPatchOfAllChangesMakesTheTargetEqualOnceAndCanBeReverted(@ForAll Random random) throws InterruptedException {
        try (Workspace source = Workspace.create(Folders.scratch());
                Workspace target = Workspace.create(Folders.scratch())) {
            for (Workspace each : List.of(source, target)) {
                Stream.of("location dw", "container base {}", "container c extends base {}")
                        .forEach(text -> new SaveDesign(each).save("", Lode.read(text), null));
                Stream.of("table dw.a { column x int }", "tag b")
                        .forEach(text -> new SaveDesign(each).save("base", Lode.read(text), null));
            }
            for (int round = 0; round < 3; round++) {
                Thread.sleep(2);
                Instant since = random.nextBoolean() ? Instant.now().truncatedTo(ChronoUnit.MILLIS) : Instant.EPOCH;
                for (int edits = 1 + random.nextInt(12); edits > 0; edits--) {
                    edit(source, random);
                }
                carry(source, target, "p" + round, since);
            }
        }
    }

    private static void carry(Workspace source, Workspace target, String name, Instant since) {
        WorkingPatches patches = new WorkingPatches(source);
        patches.create(name, "");
        patches.add(name, new WorkingPatches.TimeRange(since, Instant.MAX, List.of(), true));
        patches.close(name);
        PatchFile patch = patches.contents(name, null);
        Map<ObjectRef, String> before = texts(target);
        for (int time = 0; time < 2; time++) {
            apply(source, target, patch);
            assertThat(texts(target)).as(histories(source, target)).containsExactlyInAnyOrderEntriesOf(texts(source));
            long position =
                    target.repository().revisions().latest().orElseThrow().id();
            apply(source, target, patch);
            assertThat(target.repository().revisions().latest().orElseThrow().id())
                    .isEqualTo(position);
            if (time == 0) {
                new AppliedPatches(target).revert(name);
                assertThat(texts(target)).isEqualTo(before);
            }
        }
    }

    private static void apply(Workspace source, Workspace target, PatchFile patch) {
        assertThat(new ApplyPatch(target)
                        .apply(patch, Resolutions.NONE, false, OptionalLong.empty()).outcomes().stream()
                                .filter(Outcome::isHeldUp)
                                .map(outcome -> outcome.entry().ref() + " " + outcome.reason()))
                .as(histories(source, target))
                .isEmpty();
    }

    private static Map<ObjectRef, String> texts(Workspace workspace) {
        return workspace.design().documents().stream()
                .collect(Collectors.toMap(
                        Document::ref, document -> Lode.print(document.object()), (one, other) -> one, TreeMap::new));
    }

    /** An edit that is refused, or that leaves the design with an error, counts as none. */
    private static void edit(Workspace workspace, Random random) {
        String name = NAMES.get(random.nextInt(NAMES.size()));
        boolean table = random.nextBoolean();
        ObjectRef ref = new ObjectRef(
                table ? Kind.TABLE : Kind.TAG, random.nextBoolean() ? "base" : "c", (table ? "dw." : "") + name);
        SaveDesign save = new SaveDesign(workspace);
        try {
            workspace.repository().inTransaction(() -> {
                Scope.Member member = workspace.design().member(ref).orElse(null);
                int choice = member == null ? 0 : random.nextInt(5);
                if (choice == 3) {
                    save.delete(List.of(ref));
                } else if (choice == 4) {
                    Rename rename = new Rename(workspace);
                    rename.apply(rename.preview(
                            ref,
                            table && random.nextBoolean() ? "x" : null,
                            NAMES.get(random.nextInt(NAMES.size())),
                            UnaryOperator.identity()));
                } else {
                    save.save(
                            ref.container(),
                            Lode.read(
                                    table
                                            ? "table " + ref.name() + " {" + columns(random) + "}"
                                            : "tag " + name + " { description \"" + random.nextInt(3) + "\" }"),
                            member);
                }
                Diagnostics.refuse(
                        "",
                        Diagnostics.validate(workspace).stream()
                                .filter(Diagnostic::isError)
                                .toList());
                return null;
            });
        } catch (LoadstoneException refused) {
            assertThat(refused.getMessage()).isNotEmpty();
        }
    }

    private static String columns(Random random) {
        List<String> columns = new ArrayList<>(List.of("x", "y", "z"));
        Collections.shuffle(columns, random);
        return columns.subList(0, 1 + random.nextInt(3)).stream()
                .map(column -> " column " + column + (random.nextBoolean() ? " int" : " date")
                        + (random.nextInt(4) == 0 ? " // note\n" : " "))
                .collect(Collectors.joining());
    }

    private static Supplier<String> histories(Workspace source, Workspace target) {
        return () -> Stream.of(source, target)
                .map(workspace -> workspace.repository().revisions().all().stream()
                        .skip(3)
                        .map(revision -> revision.id() + "<" + revision.parent().orElse(0L) + " " + revision.ref() + " "
                                + String.valueOf(revision.text()).replaceAll("\\s+", " "))
                        .collect(Collectors.joining("\n", "\n", "\n")))
                .collect(Collectors.joining("and in the target:"));
    }
}
