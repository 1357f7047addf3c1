package org.loadstone.ui.diagram.mapping;

import org.loadstone.sql.mapping.FlowColumn;

/**
 * What a row of an operator's card stands for. Each part is null where it does not apply.
 *
 * @param column the column that the operator hands on
 * @param slot the written name of a column in a target's or a lookup's table
 * @param input the input of a join that the row belongs to
 * @param inCondition how that join's conditions name the column
 * @param output the split's branch that the row is
 */
record Pin(FlowColumn column, String slot, String input, String inCondition, String output) {
    static final Pin NONE = new Pin(null, null, null, null, null);

    static Pin of(FlowColumn column) {
        return new Pin(column, null, null, null, null);
    }

    static Pin slot(String column) {
        return new Pin(null, column, null, null, null);
    }
}
