package org.loadstone.ui.diagram.mapping;

import java.util.Objects;
import org.loadstone.model.FilterOperator;
import org.loadstone.model.JoinOperator;
import org.loadstone.model.KeyedOperator;
import org.loadstone.model.Operator;
import org.loadstone.model.SetOperator;
import org.loadstone.model.SortOperator;
import org.loadstone.model.SourceOperator;
import org.loadstone.model.TargetOperator;
import org.loadstone.model.design.DataType;
import org.loadstone.model.design.Kind;
import org.loadstone.model.design.Names;
import org.loadstone.sql.mapping.FlowColumn;
import org.loadstone.ui.Icon;
import org.loadstone.ui.Palette;
import org.loadstone.ui.diagram.edit.OperatorKind;
import org.loadstone.ui.forms.Spelling;

/** How each operator is shown. */
final class Looks {
    private Looks() {}

    static Icon icon(OperatorKind kind) {
        return kind == OperatorKind.SUB_MAPPING ? Icon.of(Kind.MAPPING) : new Icon("op-" + Names.fold(kind.name()));
    }

    static Palette accent(OperatorKind kind) {
        return switch (kind) {
            case SOURCE, INPUT -> Palette.LINK;
            case TARGET, OUTPUT -> Palette.NUMBER;
            case JOIN, LOOKUP, SET -> Palette.KEYWORD;
            case FILTER, SPLIT, DEDUPLICATE, SORT -> Palette.TYPE;
            default -> Palette.STRING;
        };
    }

    static String title(Operator operator) {
        return operator instanceof TargetOperator target ? target.getTable() : Names.bare(operator.getName());
    }

    /** What it does, in a few words. */
    static String subtitle(Operator operator) {
        String label = Names.fold(OperatorKind.of(operator).label());
        if (operator instanceof SourceOperator source) {
            return Objects.requireNonNullElse(source.getTable(), label);
        } else if (operator instanceof TargetOperator target) {
            return "target, " + target.getType().getLiteral();
        } else if (operator instanceof JoinOperator join) {
            return join.getType().getLiteral() + " join";
        } else if (operator instanceof SetOperator set) {
            return Spelling.word(set.getType());
        } else if (operator instanceof FilterOperator filter && filter.getCondition() != null) {
            return "where " + brief(filter.getCondition());
        } else if (operator instanceof SortOperator sort && sort.getOrder() != null) {
            return "sort by " + brief(sort.getOrder());
        } else if (operator instanceof KeyedOperator keyed
                && !keyed.getKeyColumns().isEmpty()) {
            return label + " by " + brief(String.join(", ", keyed.getKeyColumns()));
        }
        return label;
    }

    static String brief(String sql) {
        String line = sql.strip().replaceAll("\\s+", " ");
        return line.length() > 22 ? line.substring(0, 21) + "…" : line;
    }

    static String type(FlowColumn column) {
        return column.type().map(DataType::toString).orElse("");
    }
}
