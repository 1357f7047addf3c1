package org.loadstone.sql.mapping;

import java.util.Optional;
import org.loadstone.model.AggregateOperator;
import org.loadstone.model.ConstantOperator;
import org.loadstone.model.DeduplicateOperator;
import org.loadstone.model.ExpressionOperator;
import org.loadstone.model.FilterOperator;
import org.loadstone.model.InputOperator;
import org.loadstone.model.JoinOperator;
import org.loadstone.model.LodePackage.Literals;
import org.loadstone.model.LookupOperator;
import org.loadstone.model.OutputOperator;
import org.loadstone.model.PivotOperator;
import org.loadstone.model.SequenceOperator;
import org.loadstone.model.SetOperator;
import org.loadstone.model.SortOperator;
import org.loadstone.model.SourceOperator;
import org.loadstone.model.TargetOperator;
import org.loadstone.model.UnpivotOperator;
import org.loadstone.model.design.Names;
import org.loadstone.model.util.LodeSwitch;

/** The step of each kind of operator that has just one. Empty where its columns cannot be told. */
final class Steps extends LodeSwitch<Optional<Step>> {
    private final MappingScope scope;
    private final Builder builder;

    Steps(MappingScope scope, Builder builder) {
        this.scope = scope;
        this.builder = builder;
    }

    @Override
    public Optional<Step> caseSourceOperator(SourceOperator source) {
        return builder.has(source.getTable(), "This source has no table. Say which it reads.")
                ? builder.read(
                        source.getTable(), Literals.SOURCE_OPERATOR__TABLE, table -> Names.physical(source.getName()))
                : Optional.empty();
    }

    @Override
    public Optional<Step> caseJoinOperator(JoinOperator join) {
        return Optional.of(JoinSteps.join(join, builder));
    }

    @Override
    public Optional<Step> caseFilterOperator(FilterOperator filter) {
        return Optional.of(RowSteps.filter(filter, builder));
    }

    @Override
    public Optional<Step> caseExpressionOperator(ExpressionOperator expression) {
        return Optional.of(RowSteps.formulas(expression, builder));
    }

    @Override
    public Optional<Step> caseConstantOperator(ConstantOperator constant) {
        return Optional.of(RowSteps.formulas(constant, builder));
    }

    @Override
    public Optional<Step> caseAggregateOperator(AggregateOperator aggregate) {
        return Optional.of(GroupSteps.aggregate(aggregate, builder));
    }

    @Override
    public Optional<Step> caseLookupOperator(LookupOperator lookup) {
        return LookupStep.of(lookup, builder);
    }

    @Override
    public Optional<Step> caseSetOperator(SetOperator set) {
        return Optional.of(GroupSteps.set(set, builder));
    }

    @Override
    public Optional<Step> caseDeduplicateOperator(DeduplicateOperator operator) {
        return Optional.of(GroupSteps.deduplicate(operator, builder));
    }

    @Override
    public Optional<Step> caseSortOperator(SortOperator sort) {
        return Optional.of(RowSteps.sort(sort, builder));
    }

    @Override
    public Optional<Step> casePivotOperator(PivotOperator pivot) {
        return Optional.of(GroupSteps.pivot(pivot, builder));
    }

    @Override
    public Optional<Step> caseUnpivotOperator(UnpivotOperator unpivot) {
        return Optional.of(RowSteps.unpivot(unpivot, builder));
    }

    @Override
    public Optional<Step> caseSequenceOperator(SequenceOperator sequence) {
        return Optional.of(RowSteps.sequence(sequence, builder));
    }

    @Override
    public Optional<Step> caseInputOperator(InputOperator input) {
        return Optional.of(RowSteps.input(input, builder));
    }

    @Override
    public Optional<Step> caseOutputOperator(OutputOperator output) {
        return Optional.of(builder.step().passAll(builder.input()).select(Fragment.of("")));
    }

    @Override
    public Optional<Step> caseTargetOperator(TargetOperator target) {
        return scope.table(target.getTable()).map(table -> RowSteps.target(target, table, builder));
    }
}
