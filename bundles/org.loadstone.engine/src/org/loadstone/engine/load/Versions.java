package org.loadstone.engine.load;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.loadstone.model.Column;
import org.loadstone.model.ColumnRole;
import org.loadstone.model.Load;
import org.loadstone.model.Table;
import org.loadstone.model.design.DataType;
import org.loadstone.model.design.Loads;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.TableName;
import org.loadstone.model.design.Tables;
import org.loadstone.plan.Parameters;
import org.loadstone.sql.connect.Session;
import org.loadstone.sql.dialect.OwnTable;
import org.loadstone.sql.rows.Misfits;
import org.loadstone.sql.text.ColumnLists;
import org.loadstone.sql.text.Sql;
import org.loadstone.sql.text.SqlLexer;

/**
 * Keeps the versions of a dimension's keys. For each key that changes it lays the delivered rows beside the versions
 * that exist, in time order, and cuts that line anew. No version is ever removed, since facts may point at it.
 *
 * <p>Where a source column dates the rows, every date at which a key was seen is recorded too. Without that, a late
 * change between two unchanged sightings would be taken for the newest.
 */
final class Versions {
    private static final String IS_KNOWN = "exists (select 1 from <dimension> as v where <v=s>)";

    private final TaskContext context;
    private final Session session;
    private final Table table;
    private final Stage stage;
    private final Updates updates;
    private final List<Column> key;
    private final List<Column> history;
    private final List<Column> overwritten;
    private final Optional<Column> dating;
    private final DataType moment;
    private final Map<String, String> words = new HashMap<>();
    private final List<String> temporaries = new ArrayList<>();

    Versions(TaskContext context, Load load, Table table, Stage stage) {
        this.context = context;
        this.session = context.target();
        this.table = table;
        this.stage = stage;
        updates = new Updates(context, table, stage.rows());
        key = Tables.key(table);
        history = stage.columns().stream()
                .filter(column -> column.getRole() == ColumnRole.HISTORY)
                .toList();
        overwritten = stage.columns().stream()
                .filter(column ->
                        column.eContainer() == table && column.getRole() == ColumnRole.PLAIN && !column.isKey())
                .toList();
        dating = stage.columns().stream()
                .filter(column -> Loads.isDating(load, column))
                .findFirst();
        moment = DataType.of(role(ColumnRole.VALID_FROM));
        List<Column> tracked = Stream.concat(key.stream(), history.stream()).toList();
        words.putAll(Map.of(
                "dimension", Sql.name(TableName.of(table)),
                "stage", stage.name(),
                "key", Sql.names(key),
                "tracked", Sql.names(tracked),
                "sk", Sql.name(role(ColumnRole.SURROGATE)),
                "from", Sql.name(role(ColumnRole.VALID_FROM)),
                "to", Sql.name(role(ColumnRole.VALID_TO)),
                "beginning", beginning(moment),
                "s.at",
                        Sql.cast(
                                dating.map(this::staged)
                                        .orElseGet(() -> context.fill("${" + Parameters.PLAN_TIME + "}")),
                                moment)));
        words.put("latest", stage.name() + (dating.isPresent() ? "_latest" : ""));
        for (String alias : List.of("s", "v", "x")) {
            words.put(alias + ".key", ColumnLists.of(key, alias));
            words.put(alias + ".tracked", ColumnLists.of(tracked, alias));
            List.of("a", "f", "p", "s", "t", "v", "x")
                    .forEach(other -> words.put(alias + "=" + other, ColumnLists.equal(key, alias, other)));
        }
    }

    /** A key's first version starts here, so that old facts find it. */
    static String beginning(DataType type) {
        return Sql.cast("'1900-01-01'", type);
    }

    private String staged(Column dating) {
        String value = "s." + Sql.name(dating);
        return DataType.of(dating).base() == DataType.Base.TIMESTAMPTZ
                ? session.dialect().syntax().inSessionZone(value)
                : value;
    }

    private Column role(ColumnRole role) {
        return Tables.column(table, role).orElseThrow();
    }

    /** Returns how many versions it added, numbered from after the given surrogate. */
    long write(long lastSurrogate) {
        stage.requireUnique(
                Stream.concat(key.stream(), dating.stream()).distinct().toList(), table);
        if (context.isRehearsal()) {
            // The real one comes with the first run.
            context.target()
                    .executeUnlogged("create temp table if not exists " + sightingsTable() + " ("
                            + OwnTable.SIGHTINGS.columns() + ")");
        }
        temporary("seen", sightings());
        if (dating.isPresent()) {
            temporary(
                    "latest",
                    "select * from (select s.*, <s.at> as loadstone_at, row_number() over (partition by <key> order by <s.at> desc) as loadstone_rank"
                            + " from <stage> as s) as ranked where loadstone_rank = 1");
        }
        temporary(
                "affected",
                "select distinct <key> from <stage> as s where not exists (select 1 from <dimension> as v where <v=s> and "
                        + (dating.isPresent() ? covers("<s.at>") : "v.<to> is null")
                        + (history.isEmpty() ? "" : " and not (" + ColumnLists.differ(history, "v", "s") + ")") + ")"
                        + (dating.isPresent() ? "" : " and " + IS_KNOWN));
        refuseImpossibleDates();
        overwrite();
        // Undated, a new key has one row, and so no line to cut.
        temporary(
                "line",
                line()
                        + (dating.isPresent()
                                ? ""
                                : "\nunion all\nselect <s.tracked>, null, <beginning>, null from <stage> as s where not "
                                        + IS_KNOWN));
        List<Column> changing = Stream.concat(
                        Stream.of(role(ColumnRole.VALID_FROM), role(ColumnRole.VALID_TO)), history.stream())
                .toList();
        run(updates.update(changing, "<stage>_line", "t.<sk> = s.loadstone_sk"));
        long added = add(lastSurrogate);
        if (dating.isPresent()) {
            run(
                    "insert into " + sightingsTable() + "\nselect " + name() + ", min(v.<sk>), " + stored("<s.at>")
                            + " from <stage> as s join <dimension> as v on <v=s>\n"
                            + "where not exists (select 1 from <stage>_seen as x where <x=s> and x.loadstone_at = <s.at> and x.loadstone_recorded)\ngroup by <s.key>, <s.at>");
        }
        temporaries.forEach(name -> run("drop table " + name));
        return added;
    }

    /** When the delivered keys are known to have had some state: their recorded sightings, and the starts of their later versions. */
    private String sightings() {
        String delivered = " exists (select 1 from <stage> as s where <s=v>)";
        String starts =
                "select <v.key>, v.<from> as loadstone_at, false as loadstone_recorded from <dimension> as v where ";
        if (dating.isEmpty()) {
            return starts + "false";
        }
        String seenAt = moment.base() == DataType.Base.TIMESTAMPTZ
                ? session.dialect().syntax().fromUtc("x.seen_at")
                : Sql.cast("x.seen_at", moment);
        return starts + "v.<from> > <beginning> and" + delivered + "\nunion all\nselect <v.key>, " + seenAt
                + ", true from " + sightingsTable()
                + " as x join <dimension> as v on v.<sk> = x.surrogate where x.target = " + name() + " and" + delivered;
    }

    private void refuseImpossibleDates() {
        String query = dating.isPresent()
                ? "select <key> from <stage> as s where <s.at> < <beginning> limit 1"
                : "select <v.key> from <dimension> as v join <stage>_affected as a on <v=a> where v.<from> > <s.at> limit 1";
        for (List<String> values : session.rows(filled(query))) {
            throw new LoadstoneException(
                    "The row with the key " + Misfits.pairs(key, values)
                            + (dating.isPresent()
                                    ? " is dated before 1900, where the history of " + table.getName()
                                            + " begins. Correct its date."
                                    : " has a version in " + table.getName()
                                            + " that is newer than this run's plan time. Run with a later time, or date the versions by a source column."));
        }
    }

    /** A late row is older than what has been seen, and so overwrites nothing. */
    private void overwrite() {
        if (!overwritten.isEmpty()) {
            run(
                    updates.update(
                            overwritten,
                            "<latest>",
                            "<s=t>"
                                    + (dating.isEmpty()
                                            ? ""
                                            : "\nand not exists (select 1 from <stage>_seen as x where <x=s> and x.loadstone_at > s.loadstone_at)")));
        }
    }

    /** Each affected key's versions as they should be, with the surrogate of the version that each carries on, if any. */
    private String line() {
        String differs = history.stream()
                .map(column -> " or " + ColumnLists.comparable(column, Sql.name(column)) + " is distinct from lag("
                        + ColumnLists.comparable(column, Sql.name(column)) + ") over in_time")
                .collect(Collectors.joining());
        return """
                with loadstone_events as (
                  select <v.tracked>, cast(v.<sk> as bigint) as loadstone_sk, 0 as loadstone_rank,
                    case when v.<from> = <beginning> and (v.<to> is null or f.loadstone_at < v.<to>) then coalesce(f.loadstone_at, v.<from>) else v.<from> end as loadstone_at
                  from <dimension> as v
                  join <stage>_affected as a on <v=a>
                  left join (select <key>, min(loadstone_at) as loadstone_at from <stage>_seen group by <key>) as f on <v=f>
                  union all
                  select <v.tracked>, null, 0, x.loadstone_at
                  from <stage>_seen as x join <stage>_affected as a on <x=a> join <dimension> as v on <v=x> and %s
                  union all
                  select <s.tracked>, null, 1, <s.at> from <stage> as s join <stage>_affected as a on <s=a>
                ), loadstone_points as (
                  select <tracked>, loadstone_at, max(loadstone_sk) over (partition by <key>, loadstone_at) as loadstone_sk,
                    row_number() over (partition by <key>, loadstone_at order by loadstone_rank desc) as loadstone_rank
                  from loadstone_events
                ), loadstone_changes as (
                  select *, case when row_number() over in_time = 1%s then 1 else 0 end as loadstone_changed
                  from loadstone_points where loadstone_rank = 1 window in_time as (partition by <key> order by loadstone_at)
                ), loadstone_states as (
                  select *, sum(loadstone_changed) over (partition by <key> order by loadstone_at) as loadstone_state from loadstone_changes
                ), loadstone_starts as (
                  select *, case when loadstone_changed = 1 or (loadstone_sk is not null
                    and count(loadstone_sk) over (partition by <key>, loadstone_state order by loadstone_at) > 1) then 1 else 0 end as loadstone_starts
                  from loadstone_states
                ), loadstone_numbered as (
                  select *, sum(loadstone_starts) over (partition by <key> order by loadstone_at) as loadstone_version from loadstone_starts
                ), loadstone_versions as (
                  select <tracked>, loadstone_at, loadstone_starts, loadstone_version,
                    max(loadstone_sk) over (partition by <key>, loadstone_version) as loadstone_sk
                  from loadstone_numbered
                )
                select <tracked>, loadstone_sk, case when loadstone_version = 1 then <beginning> else loadstone_at end as <from>,
                  lead(loadstone_at) over (partition by <key> order by loadstone_at) as <to>
                from loadstone_versions where loadstone_starts = 1""".formatted(covers("x.loadstone_at"), differs);
    }

    /** What is not tracked comes from the key's newest version, which has been overwritten by now, or else from the source. */
    private long add(long lastSurrogate) {
        List<String> values = new ArrayList<>();
        for (Column column : Tables.columns(table)) {
            String name = Sql.name(column);
            if (column.getRole() == ColumnRole.SURROGATE) {
                values.add(lastSurrogate + " + row_number() over (order by <x.key>, x.<from>)");
            } else if (column.isKey()
                    || history.contains(column)
                    || column.getRole() == ColumnRole.VALID_FROM
                    || column.getRole() == ColumnRole.VALID_TO) {
                values.add("x." + name);
            } else {
                String fresh = overwritten.contains(column)
                        ? "s." + name
                        : Sql.enclosed(Objects.requireNonNullElse(column.getDefaultValue(), "null"));
                words.put("fresh " + values.size(), fresh);
                values.add("case when p.<sk> is null then <fresh " + values.size() + "> else p." + name + " end");
            }
        }
        return run(session.dialect().syntax().insertInto("<dimension>", Sql.names(Tables.columns(table))) + "\nselect "
                + String.join(",\n  ", values) + """

                from <stage>_line as x
                join <latest> as s on <x=s>
                left join (select <v.key>, max(v.<sk>) as loadstone_sk from <dimension> as v join <stage>_affected as a on <v=a> group by <v.key>) as f on <x=f>
                left join <dimension> as p on p.<sk> = f.loadstone_sk
                where x.loadstone_sk is null""");
    }

    private static String covers(String time) {
        return "v.<from> <= " + time + " and (v.<to> is null or " + time + " < v.<to>)";
    }

    private String stored(String time) {
        return moment.base() == DataType.Base.TIMESTAMPTZ
                ? session.dialect().syntax().toUtc(time)
                : time;
    }

    private String sightingsTable() {
        return context.isRehearsal()
                ? OwnTable.SIGHTINGS.tableName()
                : context.schema().nameOf(OwnTable.SIGHTINGS);
    }

    private String name() {
        return context.schema().literal(TableName.of(table));
    }

    private void temporary(String suffix, String query) {
        String name = stage.name() + "_" + suffix;
        temporaries.add(name);
        run("create temp table " + name + " as\n" + query);
        if (stage.rows() > Delivery.WORTH_ANALYZING) {
            session.dialect().syntax().afterFilling(name).forEach(session::execute);
        }
    }

    private long run(String template) {
        return session.execute(filled(template));
    }

    /** Fills the words in angle brackets. Quoted names and strings are passed over, so users' text is never taken for one. */
    private String filled(String template) {
        Pattern word = Pattern.compile("<([a-z][a-z0-9.= ]*)>");
        return SqlLexer.pieces(template).stream()
                .map(piece -> piece.type() != SqlLexer.Type.CODE
                        ? piece.text()
                        : word.matcher(piece.text())
                                .replaceAll(found ->
                                        Matcher.quoteReplacement(words.getOrDefault(found.group(1), found.group()))))
                .collect(Collectors.joining());
    }
}
