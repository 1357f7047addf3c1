package org.loadstone.lang.format;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.loadstone.model.Binding;
import org.loadstone.model.Column;
import org.loadstone.model.Configuration;
import org.loadstone.model.Container;
import org.loadstone.model.Copy;
import org.loadstone.model.Element;
import org.loadstone.model.Index;
import org.loadstone.model.IndexKind;
import org.loadstone.model.Load;
import org.loadstone.model.Location;
import org.loadstone.model.LodeFile;
import org.loadstone.model.Node;
import org.loadstone.model.Parameter;
import org.loadstone.model.Phase;
import org.loadstone.model.Plan;
import org.loadstone.model.Query;
import org.loadstone.model.SqlWork;
import org.loadstone.model.SubjectArea;
import org.loadstone.model.Table;
import org.loadstone.model.TableRole;
import org.loadstone.model.Tag;
import org.loadstone.model.Task;
import org.loadstone.model.util.LodeSwitch;

/** The lines of each kind of node, in their one order. The mirror of the grammar. */
public final class Lines extends LodeSwitch<Line> {
    @Override
    public Line caseLodeFile(LodeFile file) {
        return children(Line.of(file), file.getObjects());
    }

    @Override
    public Line caseLocation(Location location) {
        return named("location", location);
    }

    @Override
    public Line caseConfiguration(Configuration configuration) {
        Line head = named("configuration", configuration).withBraces();
        head.line("production").flag("production", configuration.isProduction());
        return children(children(head, configuration.getBindings()), configuration.getParameters());
    }

    @Override
    public Line caseBinding(Binding binding) {
        return Line.of(binding)
                .word("connect", binding.getLocation())
                .text(null, binding.getAddress())
                .text("user", binding.getUser())
                .word("password env", binding.getPasswordVariable())
                .text("password file", binding.getPasswordFile())
                .word("parallel", binding.getParallel());
    }

    @Override
    public Line casePhase(Phase phase) {
        Line head = named("phase", phase).withBraces();
        head.line("after").word("after", phase.getAfter());
        return head;
    }

    @Override
    public Line caseParameter(Parameter parameter) {
        return named("parameter", parameter).word(parameter.getType()).text("=", parameter.getValue());
    }

    @Override
    public Line caseContainer(Container container) {
        Line head = named(container.isPredefined() ? "predefined container" : "container", container);
        return children(head.word("extends", container.getBase()).withBraces(), container.getMembers());
    }

    @Override
    public Line caseTable(Table table) {
        Line head = named("table", table).withBraces();
        head.line("role").flag(table.getRole().getLiteral(), table.getRole() != TableRole.PLAIN);
        head.line("external").flag("external", table.isExternal());
        head.line("view").text("view", table.getView());
        head.line("file").text("file", table.getFile());
        head.line("delimiter").text("delimiter", table.getDelimiter());
        head.line("encoding").text("encoding", table.getEncoding());
        head.line("skip").word("skip", table.getSkip());
        head.line("dateFormat").text("date format", table.getDateFormat());
        head.line("timestampFormat").text("timestamp format", table.getTimestampFormat());
        head.line("decimalComma").flag("decimal comma", table.isDecimalComma());
        return children(children(head, table.getColumns()), table.getIndexes());
    }

    @Override
    public Line caseColumn(Column column) {
        return named("column", column)
                .word(column.getType())
                .flag("key", column.isKey())
                .flag("not null", column.isNotNull())
                .text("default", column.getDefaultValue())
                .word("references", column.getReferences())
                .parenthesised(
                        null, Stream.ofNullable(column.getReferencedColumn()).toList())
                .text("comment", column.getComment());
    }

    @Override
    public Line caseIndex(Index index) {
        String kind = index.getKind() == IndexKind.QUERY ? "" : index.getKind().getLiteral() + " ";
        return named(kind + "index", index).parenthesised(null, index.getColumns());
    }

    @Override
    public Line caseTag(Tag tag) {
        return named("tag", tag);
    }

    @Override
    public Line caseTask(Task task) {
        Line head = named("task", task).withBraces();
        head.line("phase").word("phase", task.getPhase());
        head.line("tags").list("tags", task.getTags());
        head.line("after").list("after", task.getAfter());
        children(head, task.getParameters());
        children(
                head,
                Stream.of(task.getWork(), task.getLoad())
                        .filter(Objects::nonNull)
                        .toList());
        head.line("allowEmpty").flag("allow empty", task.isAllowEmpty());
        head.line("reads").list("reads", task.getReads());
        head.line("writes").list("writes", task.getWrites());
        return head;
    }

    @Override
    public Line caseCopy(Copy copy) {
        return Line.of(copy).word("copy", copy.getTable());
    }

    @Override
    public Line caseSqlWork(SqlWork work) {
        return Line.of(work)
                .word(work instanceof Query ? "query" : "sql", work.getLocation())
                .text(null, work.getSql());
    }

    @Override
    public Line caseLoad(Load load) {
        return Line.of(load)
                .word("into", load.getTable())
                .word(load.getType().getLiteral())
                .text("where", load.getCondition())
                .parenthesised("by", load.getMergeKey());
    }

    @Override
    public Line caseSubjectArea(SubjectArea area) {
        Line head = named("subject area", area).withBraces();
        head.line("facts").list("facts", area.getFacts());
        head.line("tags").list("tags", area.getTags());
        head.line("taggedOnly").flag("tagged only", area.isTaggedOnly());
        head.line("tasks").list("tasks", area.getTasks());
        head.line("excludedTasks").list("exclude tasks", area.getExcludedTasks());
        return head;
    }

    @Override
    public Line casePlan(Plan plan) {
        Line head = named("plan", plan).withBraces();
        head.line("subjectAreas").list("subject areas", plan.getSubjectAreas());
        head.line("tasks").list("tasks", plan.getTasks());
        head.line("zone").text("zone", plan.getZone());
        return children(head, plan.getParameters());
    }

    private static Line named(String keyword, Element element) {
        Line head = Line.of(element).word(keyword, element.getName());
        head.line("description").text("description", element.getDescription());
        head.line("inactive").flag("inactive", element.isInactive());
        return head;
    }

    private Line children(Line head, List<? extends Node> children) {
        children.forEach(child -> head.add(doSwitch(child)));
        return head;
    }
}
