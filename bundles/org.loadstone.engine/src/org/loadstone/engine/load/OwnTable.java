package org.loadstone.engine.load;

import java.util.EnumSet;
import java.util.Set;
import org.loadstone.model.Load;
import org.loadstone.model.LoadType;
import org.loadstone.model.Mapping;
import org.loadstone.model.SequenceOperator;
import org.loadstone.model.design.Loads;
import org.loadstone.model.design.Operators;
import org.loadstone.plan.PlanMember;
import org.loadstone.sql.dialect.LiveSchema;
import org.loadstone.sql.file.FileLedger;

/** The tables that Loadstone keeps beside a run's targets, so that they commit with the loads. Each is created on first need. */
public enum OwnTable {
    /** The key stops a task whose earlier commit was still on its way when the markers were read. */
    COMMITS(
            LiveSchema.OWN_PREFIX + "commits",
            "run varchar not null, task varchar not null, row_count bigint not null, primary key (run, task)"),
    FILES(FileLedger.TABLE, FileLedger.COLUMNS),
    COUNTERS(LiveSchema.OWN_PREFIX + "counters", "name varchar primary key, last_number bigint"),
    /** The dates at which a dimension's keys were delivered, changed or not. A key is known by one of its surrogates. */
    SIGHTINGS(
            LiveSchema.OWN_PREFIX + "sightings",
            "target varchar not null, surrogate bigint not null, seen_at timestamp not null");

    private final String tableName;
    private final String columns;

    OwnTable(String tableName, String columns) {
        this.tableName = tableName;
        this.columns = columns;
    }

    public static Set<OwnTable> neededBy(PlanMember member) {
        Set<OwnTable> needed = EnumSet.of(COMMITS);
        if (member.appendedFiles().isPresent()) {
            needed.add(FILES);
        }
        for (Load load : Loads.of(member.task())) {
            if (load.getType() == LoadType.DIMENSION) {
                needed.addAll(load.getDatedBy() == null ? Set.of(COUNTERS) : Set.of(COUNTERS, SIGHTINGS));
            }
        }
        if (member.task().getWork() instanceof Mapping mapping
                && Operators.expanded(mapping, member.flows().scope()).stream()
                        .anyMatch(SequenceOperator.class::isInstance)) {
            needed.add(COUNTERS);
        }
        return needed;
    }

    public String tableName() {
        return tableName;
    }

    public String columns() {
        return columns;
    }
}
