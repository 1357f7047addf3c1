package org.loadstone.plan.internal.rules;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.loadstone.model.Binding;
import org.loadstone.model.Configuration;
import org.loadstone.model.CustomWork;
import org.loadstone.model.DesignObject;
import org.loadstone.model.ProcedureCall;
import org.loadstone.model.Script;
import org.loadstone.model.Sequence;
import org.loadstone.model.Table;
import org.loadstone.model.Task;
import org.loadstone.model.design.Actions;
import org.loadstone.model.design.Document;
import org.loadstone.model.design.Mode;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.Options;
import org.loadstone.model.design.Scope;
import org.loadstone.model.design.TableName;
import org.loadstone.plan.TaskTables;
import org.loadstone.sql.dialect.Dialect;
import org.loadstone.sql.dialect.Emulation;
import org.loadstone.sql.text.SqlStatement;

/** Refuses what cannot be made to take effect exactly once, or cannot be stored, in a database without transactions. */
final class EmulationRules {
    private final Binding binding;
    private final Dialect dialect;
    private final Emulation emulation;
    private final Report report;

    private EmulationRules(Binding binding, Dialect dialect, Report report) {
        this.binding = binding;
        this.dialect = dialect;
        this.emulation = dialect.emulation().orElseThrow();
        this.report = report;
    }

    static void check(Binding binding, Dialect dialect, Report report) {
        if (dialect.emulation().isPresent()) {
            EmulationRules rules = new EmulationRules(binding, dialect, report);
            report.design().documents().stream()
                    .filter(document -> !document.object().isInactive()
                            && Options.isDeployable((Configuration) binding.eContainer(), document.ref()))
                    .forEach(rules::check);
        }
    }

    private void check(Document document) {
        faults(document)
                .distinct()
                .forEach(fault -> report.unserved(
                        binding,
                        document.ref(),
                        document.ref() + " cannot work in location '" + binding.getLocation() + "'. " + fault));
    }

    private Stream<String> faults(Document document) {
        String location = Names.key(binding.getLocation());
        DesignObject object = document.object();
        if (object instanceof Task task && TaskTables.location(task).equals(Optional.of(location))) {
            Scope scope = report.design().scope(document.ref().container()).orElseThrow();
            return Stream.concat(ofWork(task).stream(), ofActions(task, scope));
        }
        if ((object instanceof Table || object instanceof Sequence)
                && TableName.parse(object.getName()).location().equals(location)) {
            return emulation.refusal(object).stream();
        }
        return Stream.empty();
    }

    private List<String> ofWork(Task task) {
        if (task.getWork() instanceof ProcedureCall call && !call.isCommits()) {
            return List.of(
                    dialect.name() + " commits what a procedure does at once. Add 'commits' to the 'call' line.");
        }
        if (task.getWork() instanceof CustomWork) {
            return List.of(
                    dialect.name()
                            + " has no transaction to lend to a plug-in. Take the location off the task, and have the plug-in connect by itself.");
        }
        return task.getWork() instanceof Script script
                ? Stream.of(script.getSql(), task.getIncrementalSql())
                        .filter(Objects::nonNull)
                        .flatMap(this::ofScript)
                        .toList()
                : List.of();
    }

    private Stream<String> ofActions(Task task, Scope scope) {
        return Stream.of(Actions.named(task, Actions.OF_TASK, scope), Actions.ofTargets(task, scope))
                .flatMap(List::stream)
                .flatMap(action -> Stream.of(Mode.values())
                        .flatMap(mode -> Actions.steps(action, mode, dialect.name()).stream())
                        .flatMap(step -> ofScript(step.getSql()))
                        .map(fault -> "In action '" + action.getName() + "': " + fault));
    }

    private Stream<String> ofScript(String script) {
        return SqlStatement.split(script).stream().flatMap(statement -> emulation.refusal(statement.text()).stream());
    }
}
