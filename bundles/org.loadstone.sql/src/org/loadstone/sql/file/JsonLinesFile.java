package org.loadstone.sql.file;

import java.io.IOException;
import java.io.LineNumberReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.loadstone.model.Column;
import org.loadstone.model.Table;
import org.loadstone.model.design.DataType;
import org.loadstone.model.design.DataType.Base;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.Names;
import org.loadstone.model.design.Tables;
import org.loadstone.sql.connect.Session;
import org.loadstone.sql.connect.SqlFailure;
import org.loadstone.sql.dialect.ColumnType;
import org.loadstone.sql.rows.Field;
import org.loadstone.sql.rows.Misfits;
import org.loadstone.sql.rows.RowOrigin;
import org.loadstone.sql.rows.RowSet;
import org.loadstone.sql.text.Sql;

/** One JSON Lines file of a table, read by DuckDB. Each value is read as text, so that none is guessed at. */
final class JsonLinesFile implements DataFile {
    private static final int MAX_KEYS = 10_000;

    /** DuckDB reads fractions as doubles, which keep any shorter number exactly. */
    private static final String LONG_NUMBER = "-?(?:[0-9.]+[eE][+-]?[0-9]{3,}|[0-9.]{16,}(?:[eE][+-]?[0-9]+)?)";

    private static final String HAS_LONG_NUMBER = "regexp_matches(json, " + Sql.text("[:,\\[]\\s*" + LONG_NUMBER) + ")";
    private static final String IS_OBJECT = "starts_with(json, '{')";

    /** Starts a string that stands for a long number. Unicode reserves its first character for such uses. */
    private static final String MARK = "\uFDD0number";

    private final Table table;
    private final TextFile text;
    private final List<String> keys = new ArrayList<>();
    private boolean repeatsKeys;
    private boolean hasLongNumbers;

    /** Reads the whole file, since any line may be the first with some key. */
    JsonLinesFile(Table table, TextFile text, Session reader) {
        this.table = table;
        this.text = text;
        String shapes = "select distinct if(" + IS_OBJECT + ", json_keys(json), [null]) as keys, " + HAS_LONG_NUMBER
                + " as long from " + scan(true);
        for (List<String> key : read(
                reader,
                "select key, bool_or(repeats), bool_or(long) from (select unnest(keys) as key, long,"
                        + " generate_subscripts(keys, 1) as place, list_unique(keys) < len(keys) as repeats from ("
                        + shapes + ")) group by key order by key is not null, max(place), key limit "
                        + (MAX_KEYS + 1))) {
            if (key.get(0) == null) {
                throw firstBadLine(reader);
            }
            keys.add(key.get(0));
            repeatsKeys |= Boolean.parseBoolean(key.get(1));
            hasLongNumbers |= Boolean.parseBoolean(key.get(2));
        }
        if (keys.size() > MAX_KEYS) {
            throw new LoadstoneException(text.path() + " has more than " + MAX_KEYS
                    + " different keys, which is the limit. Nest those that are data under one key.");
        }
    }

    /** @param lenient whether a line that is not JSON is NULL, and no error */
    private String scan(boolean lenient) {
        return "read_ndjson_objects(" + SourceFiles.literal(text.readable()) + ", hive_partitioning = false,"
                + " maximum_object_size = " + MAX_LINE_BYTES + ", ignore_errors = " + lenient + ")";
    }

    private List<List<String>> read(Session reader, String query) {
        try {
            return reader.rows(query);
        } catch (SqlFailure e) {
            throw unreadable(e.getMessage(), e);
        }
    }

    private LoadstoneException firstBadLine(Session reader) {
        Long row = Long.valueOf(read(
                        reader,
                        "select min(" + ROW_NUMBER + ") from " + scan(true) + " with ordinality where " + IS_OBJECT
                                + " is not true")
                .get(0)
                .get(0));
        return new LoadstoneException(place(lines(new TreeSet<>(Set.of(row))).get(row))
                + ": the line is not one whole JSON object. JSON Lines has an object on each line, with no array"
                + " around them and no comma between.");
    }

    /** One spelling of each key. */
    @Override
    public List<String> header() {
        Set<String> seen = new HashSet<>();
        return keys.stream()
                .map(String::strip)
                .filter(key -> seen.add(Names.fold(key)))
                .toList();
    }

    @Override
    public List<DataType> types(Session reader) {
        List<String> paths = header().stream()
                .map(name -> pointer(keys.stream()
                        .filter(key -> key.strip().equals(name))
                        .findFirst()
                        .orElseThrow()))
                .toList();
        List<DataType> guesses =
                TypeGuesses.of(this, paths.stream().map(this::value).toList(), reader);
        List<String> kinds = read(
                        reader,
                        paths.stream()
                                .map(path -> "string_agg(distinct json_type(json, " + path + "))")
                                .collect(Collectors.joining(", ", "select ", " from " + scan(false))))
                .get(0);
        return IntStream.range(0, paths.size())
                .mapToObj(i -> corrected(guesses.get(i), String.valueOf(kinds.get(i))))
                .toList();
    }

    /** What the file calls a string is no number, whatever it looks like. */
    private static DataType corrected(DataType guess, String kinds) {
        if (kinds.contains("OBJECT") || kinds.contains("ARRAY")) {
            return DataType.of(Base.JSON);
        }
        return kinds.contains("VARCHAR") && (guess.base().isNumber() || guess.base() == Base.BOOLEAN)
                ? DataType.TEXT
                : guess;
    }

    @Override
    public RowSet rows() {
        List<Field> fields = new ArrayList<>();
        for (Column column : Tables.columns(table)) {
            Field field = Field.of(column.getName(), "c" + fields.size(), ColumnType.of(DataType.TEXT));
            List<String> spellings = spellings(column);
            if (spellings.isEmpty()) {
                requireAllKeysDeclared(column);
            } else if (repeatsKeys || spellings.size() > 1) {
                field = field.then(field.value(), DataType.TEXT, repeated(column, spellings));
            }
            fields.add(FileFields.read(field, table, column, null));
        }
        return new RowSet(from(false), fields, new RowOrigin.InFile(this), List.of());
    }

    /** The keys that stand for a column, which need not be the same on every line. */
    private List<String> spellings(Column column) {
        String letters = Headers.letters(Names.bare(column.getName()));
        return keys.stream()
                .filter(key -> Headers.letters(key).equals(letters))
                .filter(key -> Tables.columns(table).stream()
                        .noneMatch(other ->
                                other != column && Names.folded(other.getName()).equals(Names.fold(key))))
                .toList();
    }

    /** Writers leave out the keys of NULLs, so an absent key is a fault only if another could have taken its place. */
    private void requireAllKeysDeclared(Column absent) {
        List<String> others = new ArrayList<>(keys);
        Tables.columns(table).forEach(column -> others.removeAll(spellings(column)));
        if (!others.isEmpty()) {
            throw Headers.lacking(
                    text.path().toString(),
                    keys,
                    table,
                    absent,
                    "It may have been renamed, as to " + Misfits.shown(others.get(0))
                            + ". If it is just NULL on every line, declare the file's other keys too.");
        }
    }

    private Field.Check repeated(Column column, List<String> spellings) {
        return new Field.Check(
                "len(list_filter(json_keys(json), lambda key: key in ("
                        + spellings.stream().map(Sql::text).collect(Collectors.joining(", ")) + "))) > 1",
                () -> FileFields.misfit(table, column) + "the line has more than one key for it.");
    }

    /** Its columns are the line's {@code json}, and the text of the table's columns as c0, c1 and so on. */
    @Override
    public String from(boolean numbered) {
        List<String> paths = new ArrayList<>();
        List<String> list = new ArrayList<>();
        for (Column column : Tables.columns(table)) {
            StringJoiner first = new StringJoiner(", ", "coalesce(", ")").setEmptyValue("null::varchar");
            for (String key : spellings(column)) {
                if (DataType.of(column).base() == Base.JSON) {
                    first.add("nullif(json_extract(exact, " + pointer(key) + ")::varchar, 'null')");
                } else {
                    paths.add(pointer(key));
                    String value = "texts[" + paths.size() + "]";
                    first.add(DataType.of(column).base() == Base.VARCHAR ? asWritten(value, key) : value);
                }
            }
            list.add(unmarked(first.toString()) + " as c" + list.size());
        }
        list.add("*");
        return "(select " + String.join(", ", list) + "\nfrom (select *, " + exact() + " as exact"
                + (paths.isEmpty() ? "" : ", json_extract_string(exact, [" + String.join(", ", paths) + "]) as texts")
                + "\nfrom " + scan(false) + (numbered ? " with ordinality" : "") + ")) as q";
    }

    /** DuckDB spells a fraction anew, but as text 1.10 is not 1.1. */
    private static String asWritten(String value, String key) {
        return "if(regexp_matches(" + value + ", '^-?[0-9]+[.e][-+0-9e]+$'), replace(json_extract_string("
                + marked("-?[0-9][-+.0-9eE]*") + ", " + pointer(key) + "), " + Sql.text(MARK) + ", ''), " + value + ")";
    }

    private String value(String pointer) {
        return unmarked("json_extract_string(exact, " + pointer + ")");
    }

    private static String pointer(String key) {
        return Sql.text("/" + key.replace("~", "~0").replace("/", "~1"));
    }

    /** The line with its long numbers as marked strings. */
    private String exact() {
        return hasLongNumbers ? "if(" + HAS_LONG_NUMBER + ", " + marked(LONG_NUMBER) + ", json::varchar)" : "json";
    }

    /** Two characters that JSON cannot hold fence each number meanwhile. */
    private static String marked(String number) {
        String fenced = "regexp_replace(json, " + Sql.text("(\"(?:[^\"\\\\]|\\\\.)*\")|(" + number + ")")
                + ", '\\1' || chr(1) || '\\2' || chr(2), 'g')";
        return "replace(replace(replace(" + fenced + ", chr(1) || chr(2), ''), chr(1), " + Sql.text('"' + MARK)
                + "), chr(2), '\"')";
    }

    private String unmarked(String value) {
        return hasLongNumbers
                ? "regexp_replace(" + value + ", " + Sql.text("\"?" + MARK + "([-+.0-9eE]+)\"?") + ", '\\1', 'g')"
                : value;
    }

    /** DuckDB does not count blank lines. */
    @Override
    public Map<Long, Long> lines(SortedSet<Long> rowNumbers) {
        Map<Long, Long> lines = new HashMap<>(DataFile.super.lines(rowNumbers));
        try (LineNumberReader in = new LineNumberReader(text.open())) {
            long row = 0;
            for (String line = in.readLine(); line != null && row < rowNumbers.last(); line = in.readLine()) {
                if (!line.isBlank()) {
                    lines.replace(++row, (long) in.getLineNumber());
                }
            }
            return lines;
        } catch (CharacterCodingException e) {
            throw text.notUtf8(e);
        } catch (IOException e) {
            throw LoadstoneException.cannot("read " + text.path(), e);
        }
    }

    @Override
    public Path scanned() {
        return text.readable();
    }

    @Override
    public String place(long line) {
        return text.path() + ":" + line;
    }

    @Override
    public LoadstoneException unreadable(String complaint, Exception cause) {
        return new LoadstoneException(
                complaint.contains("maximum_object_size")
                        ? text.path() + " has a line longer than 8 MB, which is the limit. Put one object on each line."
                        : "Cannot read " + text.path() + ": " + complaint,
                cause);
    }

    @Override
    public void close() {
        text.close();
    }
}
