package org.loadstone.workspace.refactor;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.loadstone.lang.Lode;
import org.loadstone.model.design.Design;
import org.loadstone.model.design.Kind;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Scope;
import org.loadstone.plan.Planner;
import org.loadstone.plan.lineage.Impact;
import org.loadstone.plan.lineage.Lineage;
import org.loadstone.repository.Privilege;
import org.loadstone.repository.Revision;
import org.loadstone.workspace.AddedErrors;
import org.loadstone.workspace.Edit;
import org.loadstone.workspace.SaveDesign;
import org.loadstone.workspace.Workspace;
import org.loadstone.workspace.access.Access;

/** Renames an object or a column with all that refers to it, in SQL too. Its clones and its original go with it. */
public final class Rename {
    private final Workspace workspace;

    /** One document that changes. */
    public record Changed(ObjectRef before, ObjectRef after, String beforeText, String afterText) {}

    /** @param notes what the user should check, the errors that the rename would cause included */
    public record Preview(Design basis, Edit edit, List<Changed> changes, List<String> notes, List<String> impact) {}

    public Rename(Workspace workspace) {
        this.workspace = workspace;
    }

    /**
     * @param column null to rename the object itself
     * @param newName as written in a design. A table's may leave its location out.
     * @param beyond carries a lineage on past the design's tables
     */
    public Preview preview(ObjectRef ref, String column, String newName, UnaryOperator<Lineage> beyond) {
        Design design = workspace.design();
        Planner planner = workspace.planner(design);
        Scope.Member member = design.require(ref);
        checkUndeployed(design, member.document().ref());
        checkUnused(member.ref());
        Rewriting rewriting = new Rewriting(planner, member, column, checked(member.ref(), column, newName));
        if (!rewriting.obstacles().isEmpty()) {
            throw new LoadstoneException("Nothing was renamed, because that could change what is loaded:\n  "
                    + String.join("\n  ", rewriting.obstacles()));
        }
        Map<ObjectRef, ObjectRef> renames = new HashMap<>();
        List<Changed> changes = new ArrayList<>();
        Access access = workspace.access();
        rewriting.changed().forEach((before, after) -> {
            access.require(Privilege.EDIT, before.ref(), before.ref().equals(after.ref()) ? "change" : "rename");
            SaveDesign.checkWritable(design, before.ref());
            if (!after.ref().equals(before.ref())) {
                if (design.member(after.ref()).isPresent()) {
                    throw new LoadstoneException(after.ref() + " already exists. Choose another name.");
                }
                renames.put(after.ref(), before.ref());
            }
            changes.add(
                    new Changed(before.ref(), after.ref(), Lode.print(before.object()), Lode.print(after.object())));
        });
        Edit edit = new Edit(List.copyOf(rewriting.changed().values()), List.of(), renames, Map.of());
        List<String> notes = new ArrayList<>(rewriting.notes());
        new AddedErrors(workspace, design)
                .of(edit)
                .forEach(problem -> notes.add(problem.subject() + " would have an error: " + problem.message()));
        List<String> impact = member.ref().kind() == Kind.TABLE
                ? Impact.of(beyond.apply(workspace.lineage(design)), member, column).stream()
                        .map(line -> "Feeds " + line)
                        .toList()
                : List.of();
        return new Preview(design, edit, changes, notes, impact);
    }

    /** Under a new name a sequence would be created anew, and give out its numbers a second time. */
    private void checkUndeployed(Design design, ObjectRef ref) {
        for (String configuration :
                ref.kind() == Kind.SEQUENCE ? design.topLevel().names(Kind.CONFIGURATION) : List.<String>of()) {
            if (!workspace.repository().deployments().steps(configuration, ref).isEmpty()) {
                throw new LoadstoneException(
                        ref + " has been deployed to " + configuration
                                + ", and under another name it would start over. Declare a new sequence that starts above its last number.");
            }
        }
    }

    /** Under a new name it would have no slots and no dates, and so load its rows a second time. */
    private void checkUnused(ObjectRef ref) {
        if (ref.kind() == Kind.CONFIGURATION
                && (workspace.repository().deployments().newest(ref.name()).isPresent()
                        || workspace.repository().runs().hasAny(ref.name()))) {
            throw new LoadstoneException(
                    ref + " keeps its name, since its deployments, slots and refresh dates are recorded under it.");
        }
    }

    private static String checked(ObjectRef ref, String column, String newName) {
        List<String> parts = new ArrayList<>(Names.split(newName.strip()));
        boolean table = ref.kind().hasLocation() && column == null;
        if (table && parts.size() == 1) {
            List<String> old = Names.split(ref.name());
            parts.addAll(0, old.subList(0, old.size() - 1));
        }
        if (parts.size() > (table ? 3 : 1) || !parts.stream().allMatch(Names::isLegal)) {
            throw new LoadstoneException("'" + newName
                    + "' is not a name. Use letters, digits and underscores, or put it between backticks.");
        }
        if (table && !Names.same(parts.get(0), Names.split(ref.name()).get(0))) {
            throw new LoadstoneException("A rename cannot move " + ref
                    + " to another location. Create a table there, and a task that copies it.");
        }
        return String.join(".", parts);
    }

    /** @throws SaveConflict if someone has changed one of the documents since the preview */
    public void apply(Preview preview) {
        workspace.repository().inTransaction(() -> {
            Optional<ObjectRef> active = workspace
                    .activeConfiguration(preview.basis())
                    .map(preview.basis().topLevel()::ref);
            List<Revision> saved = new SaveDesign(workspace).applyTo(preview.basis(), preview.edit());
            preview.changes().stream()
                    .filter(change -> active.equals(Optional.of(change.before()))
                            && !change.after().equals(change.before()))
                    .forEach(change -> workspace.useConfiguration(change.after().name()));
            return saved;
        });
    }
}
