package org.loadstone.lang.format;

import org.loadstone.model.AggregateOperator;
import org.loadstone.model.ConstantOperator;
import org.loadstone.model.DeduplicateOperator;
import org.loadstone.model.ExpressionOperator;
import org.loadstone.model.FilterOperator;
import org.loadstone.model.InputOperator;
import org.loadstone.model.JoinOperator;
import org.loadstone.model.JoinType;
import org.loadstone.model.LookupOperator;
import org.loadstone.model.Operator;
import org.loadstone.model.OutputOperator;
import org.loadstone.model.PivotOperator;
import org.loadstone.model.SequenceOperator;
import org.loadstone.model.SetOperator;
import org.loadstone.model.SetType;
import org.loadstone.model.SortOperator;
import org.loadstone.model.SourceOperator;
import org.loadstone.model.SplitOperator;
import org.loadstone.model.SubMappingOperator;
import org.loadstone.model.TargetOperator;
import org.loadstone.model.UnpivotOperator;
import org.loadstone.model.util.LodeSwitch;

/** The first line of each kind of operator, up to its position. */
final class OperatorLines extends LodeSwitch<Line> {
    @Override
    public Line caseSourceOperator(SourceOperator source) {
        return Line.of(source).word("source", source.getName()).word("from", source.getTable());
    }

    @Override
    public Line caseJoinOperator(JoinOperator join) {
        return head(join.getType() == JoinType.INNER ? "join" : join.getType().getLiteral() + " join", join)
                .texts("on", join.getConditions());
    }

    @Override
    public Line caseFilterOperator(FilterOperator filter) {
        return head("filter", filter).text("where", filter.getCondition());
    }

    @Override
    public Line caseExpressionOperator(ExpressionOperator expression) {
        return head("expression", expression);
    }

    @Override
    public Line caseAggregateOperator(AggregateOperator aggregate) {
        return head("aggregate", aggregate)
                .list("by", aggregate.getKeyColumns())
                .text("having", aggregate.getHaving());
    }

    @Override
    public Line caseLookupOperator(LookupOperator lookup) {
        return head("lookup", lookup)
                .word("in", lookup.getTable())
                .text("on", lookup.getCondition())
                .text("as of", lookup.getAsOf())
                .text("first by", lookup.getOrder());
    }

    @Override
    public Line caseSetOperator(SetOperator set) {
        String name = set.getName().equalsIgnoreCase("all") ? "`all`" : set.getName();
        return Line.of(set)
                .word(
                        set.getType() == SetType.UNION_ALL
                                ? "union all"
                                : set.getType().getLiteral(),
                        name)
                .list("from", set.getInputs());
    }

    @Override
    public Line caseSplitOperator(SplitOperator split) {
        return head("split", split);
    }

    @Override
    public Line caseDeduplicateOperator(DeduplicateOperator distinct) {
        return head("deduplicate", distinct)
                .list("by", distinct.getKeyColumns())
                .text("latest", distinct.getLatest());
    }

    @Override
    public Line caseSortOperator(SortOperator sort) {
        return head("sort", sort).text("by", sort.getOrder()).word("limit", sort.getLimit());
    }

    @Override
    public Line casePivotOperator(PivotOperator pivot) {
        return head("pivot", pivot)
                .list("by", pivot.getKeyColumns())
                .text("on", pivot.getSelector())
                .text("value", pivot.getMeasure());
    }

    @Override
    public Line caseUnpivotOperator(UnpivotOperator unpivot) {
        return head("unpivot", unpivot)
                .list("columns", unpivot.getColumns())
                .word("into", unpivot.getNameColumn())
                .word("value", unpivot.getValueColumn());
    }

    @Override
    public Line caseSequenceOperator(SequenceOperator sequence) {
        return head("sequence", sequence)
                .word("as", sequence.getColumn())
                .word("start", sequence.getStart())
                .text("by", sequence.getOrder());
    }

    @Override
    public Line caseConstantOperator(ConstantOperator constant) {
        return head("constant", constant);
    }

    @Override
    public Line caseSubMappingOperator(SubMappingOperator use) {
        return head("submapping", use).word("using", use.getMapping());
    }

    @Override
    public Line caseInputOperator(InputOperator input) {
        return Line.of(input).word("input", input.getName());
    }

    @Override
    public Line caseOutputOperator(OutputOperator output) {
        return head("output", output);
    }

    @Override
    public Line caseTargetOperator(TargetOperator target) {
        return Lines.loadMode(
                Line.of(target).word("target", target.getTable()).list("from", target.getInputs()), target);
    }

    private static Line head(String keyword, Operator operator) {
        return Line.of(operator).word(keyword, operator.getName()).list("from", operator.getInputs());
    }
}
