package org.loadstone.lang.format;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.loadstone.model.Binding;
import org.loadstone.model.Branch;
import org.loadstone.model.Column;
import org.loadstone.model.Configuration;
import org.loadstone.model.Constraint;
import org.loadstone.model.Container;
import org.loadstone.model.Copy;
import org.loadstone.model.Element;
import org.loadstone.model.Formula;
import org.loadstone.model.Index;
import org.loadstone.model.IndexKind;
import org.loadstone.model.InputOperator;
import org.loadstone.model.Load;
import org.loadstone.model.LoadType;
import org.loadstone.model.Location;
import org.loadstone.model.LodeFile;
import org.loadstone.model.Mapping;
import org.loadstone.model.Node;
import org.loadstone.model.ObjectLink;
import org.loadstone.model.Operator;
import org.loadstone.model.Parameter;
import org.loadstone.model.Phase;
import org.loadstone.model.Plan;
import org.loadstone.model.Query;
import org.loadstone.model.SplitOperator;
import org.loadstone.model.SqlWork;
import org.loadstone.model.SubMapping;
import org.loadstone.model.SubjectArea;
import org.loadstone.model.Table;
import org.loadstone.model.TableRole;
import org.loadstone.model.Tag;
import org.loadstone.model.TargetOperator;
import org.loadstone.model.Task;
import org.loadstone.model.design.Kind;
import org.loadstone.model.design.Loads;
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
        return children(
                children(head.word("extends", container.getBase()).withBraces(), container.getLinks()),
                container.getMembers());
    }

    @Override
    public Line caseObjectLink(ObjectLink link) {
        return Line.of(link)
                .word(link.getSource() == null ? "hide" : "reference")
                .word(Kind.parse(link.getKind()).label(), link.getName())
                .word("from", link.getSource());
    }

    @Override
    public Line caseTable(Table table) {
        Line head = named("table", table)
                .list("renamed from", table.getRenamedFrom())
                .withBraces();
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
        head.line("unknownMember").flag("unknown member", table.isUnknownMember());
        return children(children(children(head, table.getColumns()), table.getIndexes()), table.getConstraints());
    }

    @Override
    public Line caseColumn(Column column) {
        return named("column", column)
                .word(column.getType())
                .flag("key", column.isKey())
                .word(
                        switch (column.getRole()) {
                            case PLAIN -> null;
                            case VALID_FROM -> "valid from";
                            case VALID_TO -> "valid to";
                            default -> column.getRole().getLiteral();
                        })
                .flag("not null", column.isNotNull())
                .list("renamed from", column.getRenamedFrom())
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
        return loadMode(Line.of(load).word("into", load.getTable()), load);
    }

    static Line loadMode(Line line, Load load) {
        LoadType type = load.getType();
        return line.word(type.getLiteral())
                .flag("if empty", type == LoadType.APPEND && load.isIfEmpty())
                .text("where", type == LoadType.REPLACE ? load.getCondition() : null)
                .parenthesised("by", Loads.takesKey(type) ? load.getMergeKey() : List.of())
                .word("dated by", type == LoadType.DIMENSION ? load.getDatedBy() : null)
                .word("rejects into", load.getRejects())
                .word("limit", load.getRejects() == null ? null : Objects.requireNonNullElse(load.getRejectLimit(), 0));
    }

    @Override
    public Line caseConstraint(Constraint constraint) {
        return named("constraint", constraint).text("check", constraint.getCondition());
    }

    @Override
    public Line caseMapping(Mapping mapping) {
        return children(Line.of(mapping).word("mapping").withBraces(), mapping.getOperators());
    }

    @Override
    public Line caseSubMapping(SubMapping mapping) {
        return children(named("mapping", mapping).withBraces(), mapping.getOperators());
    }

    @Override
    public Line caseOperator(Operator operator) {
        Line head = new OperatorLines().doSwitch(operator);
        if (operator.getX() != null && operator.getY() != null) {
            head.word("at", operator.getX() + ", " + operator.getY());
        }
        head.line("description").text("description", operator.getDescription());
        if (operator instanceof SplitOperator split) {
            children(head, split.getBranches());
        } else if (operator instanceof InputOperator input) {
            children(head, input.getColumns());
        }
        return children(head, operator.getFormulas());
    }

    @Override
    public Line caseTargetOperator(TargetOperator target) {
        return caseOperator(target);
    }

    @Override
    public Line caseFormula(Formula formula) {
        return Line.of(formula)
                .word(formula.getName())
                .text("=", formula.getExpression())
                .text("default", formula.getFallback());
    }

    @Override
    public Line caseBranch(Branch branch) {
        return Line.of(branch)
                .word(branch.getName())
                .text("where", branch.getCondition())
                .flag("otherwise", branch.getCondition() == null);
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
