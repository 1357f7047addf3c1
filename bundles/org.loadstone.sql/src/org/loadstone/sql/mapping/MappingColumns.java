package org.loadstone.sql.mapping;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.loadstone.model.LookupOperator;
import org.loadstone.model.SequenceOperator;
import org.loadstone.model.SetOperator;
import org.loadstone.model.SetType;
import org.loadstone.model.TargetOperator;
import org.loadstone.model.UnpivotOperator;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.TableName;
import org.loadstone.sql.analysis.ColumnFacts;
import org.loadstone.sql.analysis.Feeds;
import org.loadstone.sql.analysis.Role;
import org.loadstone.sql.analysis.TableShape;

/** Follows the columns of a mapping's targets back to its tables, through the same steps that it runs as. */
public final class MappingColumns {
    private final MappingFlow flow;
    private final Analysis analysis;
    private final Map<Step, Map<String, Feeds>> values = new HashMap<>();
    private final Map<Step, Feeds> rows = new HashMap<>();

    public interface Analysis {
        /**
         * @param query with its placeholders still in it
         * @param steps the tables that it reads besides the design's, by their names in lower case
         */
        ColumnFacts.Rows of(String query, Map<String, TableShape> steps);
    }

    public MappingColumns(MappingFlow flow, Analysis analysis) {
        this.flow = flow;
        this.analysis = analysis;
    }

    /** Empty if an error lies on the way to the target. */
    public Optional<ColumnFacts.Rows> of(TargetOperator target) {
        return flow.step(target, null)
                .filter(step ->
                        flow.faults().isEmpty() || flow.firstError(target).isEmpty())
                .map(step -> new ColumnFacts.Rows(
                        step.outputs().stream()
                                .map(output -> new ColumnFacts.Field(
                                        Names.fold(output.column().name()), value(step, output)))
                                .toList(),
                        Feeds.NONE,
                        rows(step)));
    }

    private Feeds value(Fragment.Use use) {
        Map<String, Feeds> known = values.computeIfAbsent(use.step(), step -> new HashMap<>());
        String name = use.column().name();
        if (!known.containsKey(name)) {
            Step.Output output = use.step().outputs().stream()
                    .filter(candidate -> candidate.column().name().equals(name))
                    .findFirst()
                    .orElseThrow();
            known.put(name, value(use.step(), output));
        }
        return known.get(name);
    }

    private Feeds value(Step step, Step.Output output) {
        Fragment fragment = output.value();
        if (step.table().isPresent()) {
            return Feeds.of(
                    TableName.of(step.table().get()), Names.fold(output.column().name()));
        }
        if (output.passes() != null) {
            return value(output.passes());
        }
        if (step.operator() instanceof SetOperator set) {
            return Feeds.all(fragment.uses().stream()
                    .filter(use -> set.getType() != SetType.EXCEPT
                            || use.step() == step.inputs().get(0))
                    .map(this::value)
                    .toList());
        }
        if (step.operator() instanceof UnpivotOperator) {
            return fragment.uses().isEmpty()
                    ? Feeds.generated("the name of an unpivoted column")
                    : Feeds.all(fragment.uses().stream().map(this::value).toList())
                            .through("unpivot");
        }
        return computed(step, fragment);
    }

    private Feeds computed(Step step, Fragment fragment) {
        for (Fragment.Use use : fragment.uses()) {
            if (fragment.equals(use.plain()) || fragment.equals(use.qualified())) {
                return value(use);
            }
        }
        ColumnFacts.Rows result = analysed(step, fragment, "select " + fragment.sql() + " as v", "");
        // A stray quote in a formula can swallow the alias.
        Feeds feeds = result.column("v").orElseGet(() -> named(fragment));
        if (step.operator() instanceof SequenceOperator) {
            return Feeds.generated("the next number of a sequence")
                    .and(behind(feeds.shownAs("sequence"), step, fragment).as(Role.FILTER));
        }
        // What a lookup adds around its formulas is nothing that its author wrote.
        boolean wrapped =
                step.operator() instanceof LookupOperator && step.inputs().size() > 1;
        return behind(feeds.shownAs(wrapped ? "" : fragment.sql().strip()), step, fragment);
    }

    private Feeds rows(Step step) {
        if (rows.containsKey(step)) {
            return rows.get(step);
        }
        List<Feeds> parts = new ArrayList<>();
        step.table().ifPresent(table -> parts.add(Feeds.of(TableName.of(table), null)));
        for (Step input : step.inputs()) {
            boolean later = input != step.inputs().get(0);
            if (later && step.operator() instanceof SetOperator set && set.getType() == SetType.EXCEPT) {
                input.uses()
                        .forEach(use -> parts.add(value(use).through("except").as(Role.FILTER)));
                parts.add(rows(input).as(Role.FILTER));
            } else {
                parts.add(
                        later && step.operator() instanceof LookupOperator
                                ? rows(input).as(Role.FILTER)
                                : rows(input));
            }
        }
        if (step.operator() instanceof LookupOperator lookup && step.inputs().size() > 1) {
            List<Feeds> matched =
                    new ArrayList<>(List.of(condition(step, step.clauses().get(0))));
            step.inputs().get(1).uses().stream()
                    .filter(use -> use.column().name().equals(LookupStep.RANK.name()))
                    .forEach(rank -> matched.add(value(rank).as(Role.FILTER)));
            parts.add(Feeds.all(matched).shownAs(lookup.getCondition()));
        } else if (!(step.operator() instanceof UnpivotOperator)) {
            step.clauses().stream()
                    .filter(clause -> !clause.sql().isBlank())
                    .forEach(clause -> parts.add(condition(step, clause)));
        }
        rows.put(step, Feeds.all(parts));
        return rows.get(step);
    }

    private Feeds condition(Step step, Fragment clause) {
        ColumnFacts.Rows result =
                analysed(step, clause, "select 1", (step.isPlainSelect() ? "" : " order by ") + clause.sql());
        return behind(result.which().and(result.rest()).as(Role.FILTER), step, clause);
    }

    /** A fragment's uses go by its words alone, so the SQL analysis says which of them really are columns. */
    private ColumnFacts.Rows analysed(Step step, Fragment fragment, String before, String after) {
        Map<String, TableShape> shapes = new LinkedHashMap<>();
        step.inputs()
                .forEach(input -> shapes.put(
                        Names.fold(input.name()),
                        new TableShape(
                                fragment.uses().stream()
                                        .filter(use -> use.step() == input)
                                        .map(use -> Names.fold(use.column().name()))
                                        .toList(),
                                true)));
        String from = step.inputs().stream().map(Step::alias).collect(Collectors.joining(", "));
        ColumnFacts.Rows result = analysis.of(before + (from.isEmpty() ? "" : " from " + from) + after, shapes);
        if (result.rest().isEmpty()) {
            return result;
        }
        return ColumnFacts.Rows.unknown(result.rest().and(named(fragment)));
    }

    /** The columns that it names, in whatever way it uses them. */
    private Feeds named(Fragment fragment) {
        return Feeds.all(fragment.uses().stream().map(this::value).toList()).as(Role.UNKNOWN);
    }

    /** Replaces the columns of earlier steps by what they come from. */
    private Feeds behind(Feeds feeds, Step step, Fragment fragment) {
        return feeds.replacing(origin -> {
            Optional<Step> input = step.inputs().stream()
                    .filter(candidate -> origin.table() != null
                            && origin.table().schema().isEmpty()
                            && origin.table().name().equalsIgnoreCase(candidate.name()))
                    .findFirst();
            if (input.isEmpty()) {
                return null;
            }
            if (origin.column() == null) {
                return origin.role() == Role.FILTER
                        ? Feeds.NONE
                        : rows(input.get()).values();
            }
            return Feeds.all(fragment.uses().stream()
                    .filter(use -> use.step() == input.get()
                            && Names.fold(use.column().name()).equals(origin.column()))
                    .map(this::value)
                    .toList());
        });
    }
}
