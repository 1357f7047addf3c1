package org.loadstone.plan;

import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeSet;
import org.loadstone.model.Script;
import org.loadstone.model.Task;
import org.loadstone.model.design.Loads;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.TableName;

/**
 * The tables that a task uses, declared or not.
 *
 * @param reads views, and what they read in turn, included
 * @param readsUnknown whether it may read more, because some of its SQL could not be analysed
 */
public record TaskTables(SortedSet<TableName> reads, SortedMap<TableName, Write> writes, boolean readsUnknown) {
    /**
     * @param replaces whether all earlier rows go
     * @param fills whether it may add rows
     * @param inPlace whether it works on the rows that are there
     */
    public record Write(boolean replaces, boolean fills, boolean inPlace) {
        Write and(Write other) {
            return new Write(replaces || other.replaces, fills || other.fills, inPlace || other.inPlace);
        }
    }

    public Set<TableName> all() {
        Set<TableName> all = new TreeSet<>(reads);
        all.addAll(writes.keySet());
        return all;
    }

    /** The location of its transaction: its targets', or where a script runs. */
    public static String targetLocation(Task task) {
        return task.getWork() instanceof Script script
                ? Names.key(script.getLocation())
                : TableName.parse(Loads.of(task).get(0).getTable()).location();
    }
}
