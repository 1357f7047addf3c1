package org.loadstone.plan.internal.rules;

import java.util.Optional;
import org.loadstone.model.Binding;
import org.loadstone.model.DesignObject;
import org.loadstone.model.Table;
import org.loadstone.model.Task;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.TableName;
import org.loadstone.model.design.Tables;
import org.loadstone.plan.TaskTables;
import org.loadstone.sql.dialect.Ability;
import org.loadstone.sql.dialect.Dialect;

/** Refuses a connection to a database that cannot do what the design asks of its location. */
final class AbilityRules {
    private AbilityRules() {}

    static void check(Binding binding, Dialect dialect, Report report) {
        String location = Names.key(binding.getLocation());
        for (Ability ability : Ability.values()) {
            dialect.refusal(ability)
                    .ifPresent(refusal -> report.design().documents().stream()
                            .filter(document ->
                                    !document.object().isInactive() && asks(document.object(), ability, location))
                            .forEach(asker -> report.unserved(
                                    binding,
                                    asker.ref(),
                                    refusal + " " + asker.ref() + " needs that of location '" + binding.getLocation()
                                            + "'. " + remedy(ability, asker.object()))));
        }
    }

    private static boolean asks(DesignObject object, Ability ability, String location) {
        Optional<Table> table = Optional.of(object)
                .filter(Table.class::isInstance)
                .map(Table.class::cast)
                .filter(found -> TableName.of(found).location().equals(location));
        return switch (ability) {
            case TARGET ->
                table.filter(Tables::isOurs).isPresent()
                        || (object instanceof Task task
                                && TaskTables.location(task).equals(Optional.of(location)));
            case CAPTURE -> table.filter(Tables::isCaptured).isPresent();
        };
    }

    private static String remedy(Ability ability, DesignObject asker) {
        return switch (ability) {
            case TARGET ->
                asker instanceof Table
                        ? "Mark the table 'external', or move it to another location."
                        : "Have the task work in another location.";
            case CAPTURE -> "Remove 'capture', and filter by ${last_extract} in its place.";
        };
    }
}
