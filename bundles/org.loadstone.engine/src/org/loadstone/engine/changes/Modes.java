package org.loadstone.engine.changes;

import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import org.loadstone.model.design.PropertyTexts;
import org.loadstone.model.design.TableName;
import org.loadstone.plan.PhysicalSource;
import org.loadstone.plan.PlanMember;
import org.loadstone.repository.RefreshDates;

/** What a run decides once, and keeps through its resumptions: what loads in full, what is truncated, and the sources' clocks. */
final class Modes {
    private static final String FULL = "full ";
    private static final String TRUNCATE = "truncate ";
    private static final String CLEAR = "clear ";
    private static final String CLOCK = "clock ";
    private static final String FORCED = "forced";

    private final Properties values = new Properties();
    private final Map<String, Instant> clocks = new ConcurrentHashMap<>();

    static Modes parse(String text) {
        Modes modes = new Modes();
        modes.values.putAll(PropertyTexts.parse(text));
        return modes;
    }

    String text() {
        return PropertyTexts.of(values);
    }

    void force(String reason) {
        values.setProperty(FORCED, reason);
    }

    boolean isForced() {
        return values.containsKey(FORCED);
    }

    /** These keep the first reason, and tell whether it is new. */
    boolean setFull(PlanMember task, String reason) {
        return values.putIfAbsent(FULL + task.ref().key(), reason) == null;
    }

    boolean setFull(Channel channel, String reason) {
        return values.putIfAbsent(FULL + channel.id(), reason) == null;
    }

    void setFull(PlanMember task, String sourceId, String reason) {
        values.putIfAbsent(FULL + task.ref().key() + " " + sourceId, reason);
    }

    /** Why all that the task does is in full. */
    Optional<String> whyFull(PlanMember task) {
        return why(task.ref().key());
    }

    Optional<String> whyFull(Channel channel) {
        return why(channel.id());
    }

    Optional<String> whyFull(PlanMember task, PhysicalSource pass) {
        return whyFull(task).or(() -> why(task.ref().key() + " " + Channel.idOf(pass)));
    }

    private Optional<String> why(String name) {
        return Optional.ofNullable(values.getProperty(FORCED, values.getProperty(FULL + name)));
    }

    boolean truncate(TableName table) {
        return values.putIfAbsent(TRUNCATE + RefreshDates.nameOf(table), "") == null;
    }

    boolean truncates(TableName table) {
        return values.containsKey(TRUNCATE + RefreshDates.nameOf(table));
    }

    /** Notes that the run clears a table in any way, and tells whether that is new. */
    boolean clear(TableName table) {
        return values.putIfAbsent(CLEAR + RefreshDates.nameOf(table), "") == null;
    }

    Optional<Instant> clock(String location) {
        return Optional.ofNullable(values.getProperty(CLOCK + location))
                .map(text -> clocks.computeIfAbsent(text, Instant::parse));
    }

    void setClock(String location, Instant clock) {
        values.setProperty(CLOCK + location, clock.toString());
    }
}
