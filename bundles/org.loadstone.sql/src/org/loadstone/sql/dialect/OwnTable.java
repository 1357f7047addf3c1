package org.loadstone.sql.dialect;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.TableName;
import org.loadstone.sql.text.Sql;

/** The tables that Loadstone keeps beside a run's targets, so that they commit with the loads. Each is created on first need. */
public enum OwnTable {
    /** The key stops a task whose earlier commit was still on its way when the markers were read. */
    COMMITS("run varchar not null, task varchar not null, row_count bigint not null, load_mode varchar not null,"
            + " rejected bigint not null, unknown_members bigint not null, primary key (run, task)"),
    FILES(
            "target varchar not null, task varchar not null, name varchar not null, hash varchar not null, bytes bigint not null,"
                    + " row_count bigint not null, loaded_at timestamptz not null, primary key (target, task, hash)"),
    /** See {@link OwedIndexes}. */
    INDEXES("target varchar not null, name varchar not null, definition varchar not null, script varchar not null,"
            + " run varchar not null, task varchar not null, etl boolean not null, primary key (target, name)"),
    COUNTERS("target varchar not null, name varchar not null, last_number bigint, primary key (target, name)"),
    /** The dates at which a dimension's keys were delivered, changed or not. A key is known by one of its surrogates. */
    SIGHTINGS("target varchar not null, surrogate bigint not null, seen_at timestamp not null"),
    /** The latest batch of each channel's changes that has reached a table. */
    BATCHES(
            "target varchar not null, channel varchar not null, batch bigint not null, whole boolean not null, clock bigint not null"),
    /** In a source: which workspaces' configurations use which capture images. */
    IMAGES(
            "name varchar not null, owner varchar not null, ref varchar not null, external boolean not null, script varchar not null"),
    /** What each table, view and sequence was last deployed as. */
    DEPLOYED("name varchar not null, fingerprint varchar not null, content varchar not null"),
    /** What deployments have removed, and keep until it is purged. */
    ASIDES(
            "name varchar not null, owner varchar not null, type varchar not null, source varchar not null, since timestamptz not null"),
    /** The source rows to offer again, since they were rejected or given the unknown member. */
    RETRIES(
            "target varchar not null, channel varchar not null, task varchar not null, source varchar not null, reason varchar not null, source_key varchar not null");

    private final String columns;

    OwnTable(String columns) {
        this.columns = columns;
    }

    public String tableName() {
        return LiveSchema.OWN_PREFIX + Names.fold(name());
    }

    public String columns() {
        return columns;
    }

    /** The columns of its primary key, if it has one. */
    public List<String> key() {
        String[] parts = columns.split("primary key \\(|\\)$");
        return parts.length == 1 ? List.of() : List.of(parts[1].split(", "));
    }

    public String creation(LiveSchema schema, Dialect dialect) {
        return "create table if not exists " + schema.nameOf(this) + " ("
                + dialect.alterations().definition(columns) + ")";
    }

    /** The statements that make what is recorded of a table follow it to a new name. */
    public static List<String> renaming(LiveSchema schema, TableName from, TableName to) {
        return Stream.of(FILES, COUNTERS, SIGHTINGS, BATCHES, RETRIES)
                .filter(schema::has)
                .map(schema::nameOf)
                .flatMap(table -> Stream.of(
                        "delete from " + table + " where target = " + schema.literal(to),
                        "update " + table + " set target = " + schema.literal(to) + " where target = "
                                + schema.literal(from)))
                .toList();
    }

    /** The statements that drop what is recorded of a table's rows, once those are gone. Its counters go on. */
    public static List<String> forgetting(LiveSchema schema, TableName table) {
        return Stream.of(FILES, SIGHTINGS, BATCHES, RETRIES)
                .filter(schema::has)
                .map(own -> "delete from " + schema.nameOf(own) + " where target = " + schema.literal(table))
                .toList();
    }

    /** The statements that make what is recorded of a table's rows follow them into another, which may have some of the same. */
    public static List<String> movingRows(LiveSchema schema, TableName from, TableName to) {
        List<String> statements = new ArrayList<>();
        if (schema.has(FILES)) {
            statements.add("delete from " + schema.nameOf(FILES) + " where target = " + schema.literal(from)
                    + " and (task, hash) in (select task, hash from " + schema.nameOf(FILES) + " where target = "
                    + schema.literal(to) + ")");
        }
        Stream.of(FILES, SIGHTINGS)
                .filter(schema::has)
                .forEach(own -> statements.add("update " + schema.nameOf(own) + " set target = " + schema.literal(to)
                        + " where target = " + schema.literal(from)));
        statements.addAll(forgetting(schema, from));
        return statements;
    }

    /** The statements that drop all that is recorded of something set aside, given its name in SQL. */
    public static List<String> purging(LiveSchema schema, String aside) {
        return Stream.concat(
                        Stream.of(FILES, COUNTERS, SIGHTINGS, BATCHES, RETRIES)
                                .filter(schema::has)
                                .map(own -> "delete from " + schema.nameOf(own) + " where target = " + Sql.text(aside)),
                        Stream.of("delete from " + schema.nameOf(ASIDES) + " where name = " + Sql.text(aside)))
                .toList();
    }
}
