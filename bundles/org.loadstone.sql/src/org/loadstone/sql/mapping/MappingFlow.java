package org.loadstone.sql.mapping;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.loadstone.model.InputOperator;
import org.loadstone.model.LodePackage.Literals;
import org.loadstone.model.LookupOperator;
import org.loadstone.model.Operator;
import org.loadstone.model.OperatorGraph;
import org.loadstone.model.OutputOperator;
import org.loadstone.model.SplitOperator;
import org.loadstone.model.SubMapping;
import org.loadstone.model.SubMappingOperator;
import org.loadstone.model.TargetOperator;
import org.loadstone.model.design.Kind;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.Operators;
import org.loadstone.model.design.Problem;
import org.loadstone.model.design.Scope;
import org.loadstone.model.design.Suggestions;
import org.loadstone.model.design.TableName;
import org.loadstone.model.design.Wording;
import org.loadstone.sql.text.SqlSpot;
import org.loadstone.sql.text.SqlToken;

/** The columns and types at every operator of a mapping, and what is wrong with it. It touches no database. */
public final class MappingFlow {
    private static final int MAX_OPERATORS = 2000;

    private final OperatorGraph graph;
    private final MappingScope scope;
    private final Shared shared;
    private final String prefix;
    private final List<Step> given;
    private final Map<String, Operator> byName = new HashMap<>();
    private final Map<Operator, Map<String, Step>> steps = new IdentityHashMap<>();
    private final Map<Operator, List<Step>> inputs = new IdentityHashMap<>();
    private final Set<Operator> open = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<MappingFault> faults = new LinkedHashSet<>();

    /** What a mapping has in common with the sub-mappings in it. */
    private record Shared(Set<String> names, Deque<OperatorGraph> nesting, List<Step> all) {}

    /** How a column of a target is filled: by a formula, or else by name. */
    public record Link(String column, List<FlowColumn> from, boolean byName) {}

    public MappingFlow(OperatorGraph graph, MappingScope scope) {
        this(
                graph,
                scope,
                new Shared(tableNames(scope.scope(), graph), new ArrayDeque<>(), new ArrayList<>()),
                "",
                List.of());
    }

    private MappingFlow(OperatorGraph graph, MappingScope scope, Shared shared, String prefix, List<Step> given) {
        this.graph = graph;
        this.scope = scope;
        this.shared = shared;
        this.prefix = prefix;
        this.given = given;
        shared.nesting().push(graph);
        for (Operator operator : graph.getOperators()) {
            if (operator.getName() != null && byName.putIfAbsent(Names.key(operator.getName()), operator) != null) {
                error(operator, null, 0, "Duplicate operator '" + operator.getName() + "'. Rename one.");
            }
        }
        graph.getOperators().forEach(this::build);
        shared.nesting().pop();
    }

    /** The names of the tables that the mapping reads, in its operators or in subqueries. */
    private static Set<String> tableNames(Scope scope, OperatorGraph graph) {
        Set<String> names = Operators.tablesRead(graph, scope).stream()
                .map(table -> Names.fold(TableName.parse(table).name()))
                .collect(Collectors.toCollection(HashSet::new));
        for (SqlSpot spot : SqlSpot.in(Operators.expanded(graph, scope))) {
            List<SqlToken> tokens = SqlToken.of(spot.text());
            IntStream.range(1, tokens.size())
                    .filter(i -> spot.hasSubquery()
                            && (tokens.get(i - 1).is("from")
                                    || tokens.get(i - 1).is("join")))
                    .forEach(i -> names.add(tokens.get(i).folded()));
        }
        return names;
    }

    public List<MappingFault> faults() {
        return List.copyOf(faults);
    }

    /** The columns of an operator's rows; for a target, those that it fills. Empty where they cannot be told. */
    public List<FlowColumn> columns(Operator operator) {
        return steps.getOrDefault(operator, Map.of()).values().stream()
                .findFirst()
                .map(Step::columns)
                .orElse(List.of());
    }

    /** The columns of each input that is in order, as the operator's expressions see them. */
    public Map<String, List<FlowColumn>> inputColumns(Operator operator) {
        Map<String, List<FlowColumn>> columns = new LinkedHashMap<>();
        inputs.getOrDefault(operator, List.of()).forEach(input -> columns.put(input.qualifier(), input.columns()));
        return columns;
    }

    /** The columns that a piece of an operator's SQL can name. In a lookup those are the input's, the table's, or both. */
    public List<FlowColumn> visibleColumns(Operator operator, SqlSpot spot) {
        List<Step> visible = inputs.getOrDefault(operator, List.of());
        if (operator instanceof LookupOperator && step(operator, null).isPresent()) {
            List<Step> both = step(operator, null).get().inputs();
            boolean ofTable =
                    spot.feature() == Literals.FORMULA__EXPRESSION || spot.feature() == Literals.LOOKUP_OPERATOR__ORDER;
            visible = spot.feature() == Literals.LOOKUP_OPERATOR__CONDITION
                    ? both
                    : ofTable ? both.get(1).inputs() : visible;
        }
        return visible.stream().flatMap(step -> step.columns().stream()).toList();
    }

    public List<Link> links(TargetOperator target) {
        return step(target, null).map(Step::outputs).orElse(List.of()).stream()
                .map(output -> new Link(
                        output.column().name(),
                        output.value().uses().stream().map(Fragment.Use::column).toList(),
                        target.getFormulas().stream()
                                .noneMatch(
                                        formula -> output.column().answersTo(null, Names.folded(formula.getName())))))
                .toList();
    }

    /** @param branch the name of a split's branch, or null for an operator's only or first output */
    Optional<Step> step(Operator operator, String branch) {
        Map<String, Step> outputs = steps.getOrDefault(operator, Map.of());
        return branch == null
                ? outputs.values().stream().findFirst()
                : Optional.ofNullable(outputs.get(Names.key(branch)));
    }

    /** The first error of the operator or of any before it. */
    public Optional<MappingFault> firstError(Operator operator) {
        Set<Operator> involved = Operators.upstream(graph, operator);
        return faults.stream()
                .filter(fault -> fault.severity() == Problem.Severity.ERROR
                        && (involved.contains(fault.at())
                                || involved.contains(fault.at().eContainer())))
                .findFirst();
    }

    private Map<String, Step> build(Operator operator) {
        if (steps.containsKey(operator)) {
            return steps.get(operator);
        }
        if (!open.add(operator)) {
            error(
                    operator,
                    Literals.OPERATOR__INPUTS,
                    0,
                    "Operator '" + operator.getName() + "' is its own input, through a cycle. Remove one connection.");
            return Map.of();
        }
        List<Step> from = resolveInputs(operator);
        inputs.put(operator, from);
        Map<String, Step> built = Map.of();
        if (shared.all().size() + open.size() > MAX_OPERATORS) {
            error(
                    operator,
                    null,
                    0,
                    "A mapping may have " + MAX_OPERATORS
                            + " operators at most, those of its sub-mappings included. Split the task.");
        } else if (from.size() == operator.getInputs().size() && hasRightInputs(operator)) {
            built = create(
                    operator,
                    new Builder(
                            scope,
                            faults::add,
                            this::unique,
                            operator,
                            operator instanceof InputOperator input ? givenTo(input) : from));
        }
        shared.all().addAll(built.values());
        steps.put(operator, built);
        open.remove(operator);
        return built;
    }

    private List<Step> resolveInputs(Operator operator) {
        List<Step> from = new ArrayList<>();
        for (int i = 0; i < operator.getInputs().size(); i++) {
            String written = operator.getInputs().get(i);
            Operator producer = byName.get(Names.key(Names.split(written).get(0)));
            List<String> offered = producer == null ? List.of() : Operators.outputs(producer);
            if (offered.stream().noneMatch(output -> Names.same(output, written))) {
                List<String> all = graph.getOperators().stream()
                        .flatMap(other -> Operators.outputs(other).stream())
                        .toList();
                error(
                        operator,
                        Literals.OPERATOR__INPUTS,
                        i,
                        "Unknown input '" + written + "'. "
                                + (offered.isEmpty()
                                        ? Suggestions.didYouMean(written, all, "Name an operator of this mapping.")
                                        : "Write " + String.join(" or ", offered) + "."));
                continue;
            }
            Step step = build(producer)
                    .get(
                            producer instanceof SplitOperator
                                    ? Names.key(Names.split(written).get(1))
                                    : "");
            if (from.contains(step)) {
                error(
                        operator,
                        Literals.OPERATOR__INPUTS,
                        i,
                        "'" + written + "' is an input twice. To join a table to itself, add it as a second source.");
            } else if (step != null) {
                from.add(step);
            }
        }
        return from;
    }

    private boolean hasRightInputs(Operator operator) {
        int count = operator.getInputs().size();
        int least = Operators.leastInputs(operator, scope.scope());
        int most = Operators.mostInputs(operator, scope.scope());
        if (count < least) {
            error(
                    operator,
                    null,
                    0,
                    "This operator needs "
                            + (least == 1 ? "an input" : (most > least ? "at least " : "") + least + " inputs")
                            + ". Connect one to it.");
        } else if (count > most) {
            error(
                    operator,
                    Literals.OPERATOR__INPUTS,
                    most,
                    "This operator takes " + Wording.count(most, "input")
                            + ". Combine its inputs with a join or a union first.");
        }
        return count >= least && count <= most;
    }

    private List<Step> givenTo(InputOperator input) {
        int index = Operators.all(graph, InputOperator.class).indexOf(input);
        return index < given.size() ? List.of(given.get(index)) : List.of();
    }

    private Map<String, Step> create(Operator operator, Builder builder) {
        if (operator instanceof SplitOperator split) {
            return RowSteps.split(split, builder);
        }
        Optional<Step> step = operator instanceof SubMappingOperator use
                ? expand(use, builder)
                : new Steps(scope, builder).doSwitch(operator);
        return step.map(only -> Map.of("", only)).orElse(Map.of());
    }

    private Optional<Step> expand(SubMappingOperator use, Builder builder) {
        if (!builder.has(use.getMapping(), "Say which sub-mapping this operator uses.")) {
            return Optional.empty();
        }
        SubMapping used = scope.scope()
                .find(SubMapping.class, use.getMapping())
                .filter(found -> !found.isInactive())
                .orElse(null);
        if (used == null || shared.nesting().contains(used)) {
            builder.error(
                    Literals.SUB_MAPPING_OPERATOR__MAPPING,
                    used != null
                            ? "Sub-mapping '" + use.getMapping() + "' uses itself, through a cycle. Remove one use."
                            : "Unknown sub-mapping '" + use.getMapping() + "'. "
                                    + Suggestions.didYouMean(
                                            use.getMapping(),
                                            scope.scope().names(Kind.MAPPING),
                                            "Declare it, or make it active."));
            return Optional.empty();
        }
        MappingFlow inner =
                new MappingFlow(used, scope, shared, prefix + Names.physical(use.getName()) + "_", builder.inputs());
        Optional<OutputOperator> output =
                Operators.all(used, OutputOperator.class).stream().findFirst();
        output.flatMap(inner::firstError)
                .ifPresent(fault -> builder.error(null, "In sub-mapping '" + used.getName() + "': " + fault.message()));
        builder.has(output.orElse(null), "Sub-mapping '" + used.getName() + "' has no output.");
        return output.flatMap(last -> inner.step(last, null))
                .map(last -> builder.step(Names.physical(use.getName()), List.of(last))
                        .passAll(last)
                        .select(Fragment.of("")));
    }

    /** A step named as a table would hide that table from the steps after it. */
    private String unique(String name) {
        String whole = prefix + name;
        String stem = whole.substring(0, Math.min(whole.length(), 50));
        String candidate = stem;
        for (int number = 2; !shared.names().add(Names.fold(candidate)); number++) {
            candidate = stem + "_" + number;
        }
        return candidate;
    }

    private void error(Operator operator, EStructuralFeature feature, int index, String message) {
        faults.add(new MappingFault(Problem.Severity.ERROR, operator, feature, index, message));
    }
}
