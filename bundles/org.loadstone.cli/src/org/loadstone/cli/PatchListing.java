package org.loadstone.cli;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Wording;
import org.loadstone.patch.WorkingPatches;
import org.loadstone.repository.Applications;
import org.loadstone.repository.Patches;
import org.loadstone.workspace.Workspace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The commands that show patches. */
final class PatchListing {
    private PatchListing() {}

    @Command(name = "list", description = "List the patches made in this workspace, and those applied to it.")
    static final class ListAll extends WorkspaceCommand {
        record Row(String name, int version, String kind, String status) {}

        @Override
        boolean run(Workspace workspace, Terminal terminal) {
            List<Row> rows = Stream.concat(
                            workspace.repository().patches().all().stream()
                                    .map(patch -> new Row(
                                            patch.name(),
                                            patch.version(),
                                            "working",
                                            patch.closed() ? "closed" : "open")),
                            workspace.repository().applications().all().stream()
                                    .map(applied ->
                                            new Row(applied.patch(), applied.version(), "applied", applied.state())))
                    .toList();
            report(() -> rows, () -> {
                TextTable table = new TextTable("Patch", "Version", "Kind", "Status");
                rows.forEach(row -> table.add(row.name(), row.version(), row.kind(), row.status()));
                table.printTo(terminal);
            });
            return true;
        }
    }

    @Command(name = "show", description = "Show a patch's contents, child patches and audit trail.")
    static final class Show extends WorkspaceCommand {
        @Parameters(paramLabel = "NAME")
        private String name;

        record Row(ObjectRef ref, Set<String> children, String state, String reason) {}

        record Shown(
                String name,
                int version,
                String status,
                List<Row> entries,
                List<String> children,
                List<Patches.Event> audit) {}

        @Override
        boolean run(Workspace workspace, Terminal terminal) {
            List<Applications.Application> applied =
                    workspace.repository().applications().of(name);
            Shown shown = workspace.repository().patches().find(name).isEmpty() && !applied.isEmpty()
                    ? applied(workspace, applied.get(applied.size() - 1))
                    : working(workspace);
            report(() -> shown, () -> {
                terminal.print("Patch " + shown.name() + " version " + shown.version() + " is " + shown.status() + ".");
                shown.entries()
                        .forEach(row -> terminal.print("  " + row.state() + " " + row.ref()
                                + (row.children().isEmpty() ? "" : " (only " + String.join(", ", row.children()) + ")")
                                + (row.reason().isEmpty() ? "" : ": " + row.reason())));
                shown.children().forEach(child -> terminal.print("  child patch " + child));
                terminal.print("");
                TextTable table = new TextTable("When", "Who", "Version", "Did", "");
                shown.audit()
                        .forEach(event -> table.add(
                                Wording.localTime(event.time()),
                                event.author(),
                                event.version(),
                                event.action(),
                                event.detail()));
                table.printTo(terminal);
            });
            return true;
        }

        private Shown working(Workspace workspace) {
            WorkingPatches patches = new WorkingPatches(workspace);
            Patches.Patch patch = patches.require(name);
            List<Row> rows = patch.closed()
                    ? patches.contents(name, null).entries().stream()
                            .map(entry -> new Row(entry.ref(), entry.parts(), entry.deletion() ? "delete" : "save", ""))
                            .toList()
                    : patches.items(name).stream()
                            .map(item -> new Row(
                                    item.ref(),
                                    item.parts(),
                                    !item.active() ? "inactive" : item.tombstone() != 0 ? "delete" : "save",
                                    ""))
                            .toList();
            return new Shown(
                    patch.name(),
                    patch.version(),
                    patch.closed() ? "closed" : "open",
                    rows,
                    patch.children(),
                    workspace.repository().patches().events(name));
        }

        private Shown applied(Workspace workspace, Applications.Application application) {
            List<Row> rows = workspace.repository().applications().entries(application).stream()
                    .map(entry -> new Row(entry.ref(), entry.parts(), entry.action(), entry.reason()))
                    .toList();
            return new Shown(
                    application.patch(),
                    application.version(),
                    application.state(),
                    rows,
                    application.children(),
                    workspace.repository().patches().events(name));
        }
    }
}
