package org.loadstone.cli;

import java.util.List;
import org.loadstone.engine.RunDesign;
import org.loadstone.model.Configuration;
import org.loadstone.model.design.Design;
import org.loadstone.model.design.Kind;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.model.design.Problem;
import org.loadstone.model.design.TableName;
import org.loadstone.plan.ExecutionPlan;
import org.loadstone.plan.PlanMember;
import org.loadstone.plan.PlannedGroup;
import org.loadstone.plan.PlannedTask;
import org.loadstone.plan.Planner;
import org.loadstone.plan.TaskPolicy;
import org.loadstone.plan.Validator;
import org.loadstone.workspace.Diagnostics;
import org.loadstone.workspace.Workspace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Look at plans.", subcommands = PlanCommand.Show.class)
final class PlanCommand {
    private PlanCommand() {}

    /** A bare name is a plan's. */
    static ObjectRef subject(String text) {
        return BareNames.parse(Kind.PLAN, text);
    }

    @Command(name = "show", description = "List a plan's tasks in order, with why each is there and why it waits.")
    static final class Show extends WorkspaceCommand {
        @Parameters(paramLabel = "PLAN", description = "A plan's name, or a subject area's reference.")
        private String subject;

        @Option(
                names = "--instance",
                paramLabel = "NAME",
                description = "With the parameters of this execution instance.")
        private String instance;

        record Why(String task, String reason) {}

        record Row(
                String name,
                ObjectRef ref,
                String reason,
                List<String> notes,
                List<String> after,
                List<Why> waits,
                List<TableName> reads,
                List<TableName> writes) {}

        record Shown(List<Row> tasks, List<Why> leftOut) {}

        @Override
        boolean run(Workspace workspace, Terminal terminal) {
            Design saved = workspace.design();
            Configuration configuration = cli().configuration() == null
                    ? workspace.activeConfiguration(saved).orElse(null)
                    : workspace.configuration(saved, cli().configuration());
            RunDesign basis = new RunDesign(workspace, saved, configuration);
            Design design = basis.designFor(subject(subject));
            basis.notes(subject(subject)).forEach(terminal::tell);
            Planner planner = workspace.planner(design).forInstance(subject(subject), instance);
            ExecutionPlan plan = planner.plan(subject(subject), configuration);
            if (plan.problems().stream().noneMatch(Problem::isError)) {
                List<PlannedGroup> groups = plan.groups();
                List<Row> rows =
                        plan.tasks().stream().map(task -> row(task, groups)).toList();
                List<Why> leftOut = planner.leftOut(plan, configuration).stream()
                        .map(task -> new Why(task.name(), task.reason()))
                        .toList();
                report(() -> new Shown(rows, leftOut), () -> {
                    print(rows, terminal);
                    leftOut.forEach(why -> terminal.print(why.task() + " " + why.reason()));
                });
            }
            Diagnostics.refuse(
                    plan.subject() + " cannot run, because of these errors:",
                    Diagnostics.locate(workspace, design, new Validator(planner).blocking(plan, configuration)));
            return true;
        }

        private static Row row(PlannedTask task, List<PlannedGroup> groups) {
            PlanMember member = task.member();
            List<Why> waits = task.waits().stream()
                    .map(wait -> new Why(Names.bare(wait.task().name()), wait.reason()))
                    .toList();
            return new Row(
                    member.name(),
                    task.ref(),
                    member.reason(),
                    TaskPolicy.phrases(task, groups),
                    waits.stream().map(Why::task).toList(),
                    waits,
                    List.copyOf(member.tables().reads()),
                    List.copyOf(member.tables().writes().keySet()));
        }

        private static void print(List<Row> rows, Terminal terminal) {
            for (int i = 0; i < rows.size(); i++) {
                Row row = rows.get(i);
                terminal.print((i + 1) + ". " + row.ref().container() + "." + row.name());
                terminal.print("     " + row.reason());
                row.notes().forEach(note -> terminal.print("     " + note));
                row.waits().forEach(why -> terminal.print("     waits for " + why.task() + ", " + why.reason()));
            }
        }
    }
}
