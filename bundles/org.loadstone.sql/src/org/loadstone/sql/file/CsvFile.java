package org.loadstone.sql.file;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.loadstone.model.Column;
import org.loadstone.model.Table;
import org.loadstone.model.design.DataType;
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

/** One CSV file of a table, read by DuckDB. All fields are read as text, so that none is guessed at. */
final class CsvFile implements DataFile {
    static final String QUOTING = "quote = '\"', escape = '\"', comment = '', hive_partitioning = false";

    /**
     * For a clean file, one with broken rows, one under a line that could be its header, such as Excel's sep=, and one
     * whose first line break is inside a title, where Excel writes a bare line feed.
     */
    private static final List<String> SNIFFER_HINTS =
            List.of("", ", ignore_errors = true", ", skip = 1", ", new_line = '\\r\\n'");

    private final Table table;
    private final Path path;
    private TextFile text;
    private CsvLayout layout;

    CsvFile(Table table, TextFile text, Session reader) {
        this.table = table;
        this.text = text;
        path = text.path();
        layout = findLayout(reader);
        if (!header().isEmpty()) {
            CsvHead head = CsvHead.of(text, layout);
            if (!head.isPlain()) {
                this.text = head.replacedIn(text, reader);
                layout = head.plainLayout();
                text.close();
            }
        }
    }

    @Override
    public List<String> header() {
        return layout.header();
    }

    @Override
    public List<DataType> types(Session reader) {
        List<CsvRecord> first = firstRecords();
        return TypeGuesses.of(
                this,
                IntStream.range(0, header().size())
                        .mapToObj(i -> Spellings.ifNumber(text(i), table, sample(first, i)))
                        .toList(),
                reader);
    }

    private List<CsvRecord> firstRecords() {
        return records(
                layout.delimiter(),
                layout.skip(),
                records -> records.skip(1).limit(Spellings.SAMPLED_ROWS).toList());
    }

    private static List<String> sample(List<CsvRecord> records, int index) {
        return records.stream()
                .filter(record -> index < record.getFieldCount())
                .map(record -> record.getField(index))
                .toList();
    }

    @Override
    public Path scanned() {
        return text.readable();
    }

    @Override
    public String place(long line) {
        return path + ":" + line;
    }

    /** The declared one, or what the file's name suggests. */
    static String delimiter(Table table, Path path) {
        return Objects.requireNonNullElse(
                table.getDelimiter(), Names.fold(path.toString()).endsWith(".tsv") ? "\t" : ",");
    }

    /** The first line as it stands, or else what DuckDB's sniffer finds: whichever has all the declared columns. */
    private CsvLayout findLayout(Session reader) {
        CsvLayout best = header(delimiter(table, path), Objects.requireNonNullElse(table.getSkip(), 0));
        for (String hint : SNIFFER_HINTS) {
            if (table.getColumns().isEmpty()
                    ? best.header().size() > 1 && best.header().stream().noneMatch(String::isEmpty)
                    : missing(best).isEmpty()) {
                return best;
            }
            Optional<CsvLayout> sniffed = sniff(reader, hint);
            if (sniffed.isPresent()
                    && (table.getColumns().isEmpty()
                            || missing(sniffed.get()).size() < missing(best).size())) {
                best = sniffed.get();
            }
        }
        if (!best.header().isEmpty() && !missing(best).isEmpty()) {
            throw Headers.lacking(
                    path.toString(),
                    best.header(),
                    table,
                    missing(best).get(0),
                    "If its header is not on the first line or has another delimiter, give the table a 'skip' or 'delimiter' line.");
        }
        return best;
    }

    private List<Column> missing(CsvLayout candidate) {
        return Headers.missing(candidate.header(), table, path);
    }

    private Optional<CsvLayout> sniff(Session reader, String hint) {
        String given = (table.getDelimiter() == null ? "" : ", delim = " + Sql.text(table.getDelimiter()))
                + (table.getSkip() == null ? "" : ", skip = " + table.getSkip());
        try {
            List<String> found = reader.rows("select Delimiter, SkipRows from sniff_csv("
                            + SourceFiles.literal(text.readable())
                            + ", all_varchar = true, header = true, sample_size = 2048, " + QUOTING + given + hint
                            + ")")
                    .get(0);
            // It counts records, and a title may have a line break.
            return records(
                            found.get(0),
                            0,
                            records ->
                                    records.skip(Long.parseLong(found.get(1))).findFirst())
                    .map(first -> header(found.get(0), (int) first.getStartingLineNumber() - 1));
        } catch (SqlFailure unreadable) {
            return Optional.empty();
        }
    }

    /** The first filled record that names half the declared columns, or else the first. Spreadsheets pad titles like rows. */
    private CsvLayout header(String delimiter, int skip) {
        return records(delimiter, skip, records -> {
            Iterator<CsvLayout> candidates = records.filter(
                            record -> record.getFields().stream().anyMatch(field -> !field.isBlank()))
                    .limit(table.getSkip() == null ? Headers.SEARCHED_ROWS : 1)
                    .map(record -> CsvLayout.of(
                            delimiter, skip + (int) record.getStartingLineNumber() - 1, record.getFields()))
                    .iterator();
            CsvLayout first = candidates.hasNext() ? candidates.next() : CsvLayout.of(delimiter, skip, List.of());
            CsvLayout found = first;
            while (2 * Headers.countMissing(found.header(), table)
                    > Tables.columns(table).size()) {
                if (!candidates.hasNext()) {
                    return first;
                }
                found = candidates.next();
            }
            return found;
        });
    }

    /** The lines on which records start. DuckDB counts records only, and a record may span lines or follow blank ones. */
    @Override
    public Map<Long, Long> lines(SortedSet<Long> rowNumbers) {
        return lines(rowNumbers, layout.skip(), layout.header().size() == 1);
    }

    /** @param numbers count from 0, at the first record after the skipped lines */
    private Map<Long, Long> lines(SortedSet<Long> numbers, int skip, boolean blankLinesCount) {
        Map<Long, Long> lines = new HashMap<>();
        numbers.forEach(number -> lines.put(number, skip + 1 + number));
        AtomicLong next = new AtomicLong();
        return records(layout.delimiter(), skip, records -> {
            records.filter(record -> blankLinesCount || record.getFieldCount() > 1)
                    .limit(numbers.last() + 1)
                    .forEach(record -> lines.replace(next.getAndIncrement(), skip + record.getStartingLineNumber()));
            return lines;
        });
    }

    /** The skipped lines need not be CSV, and the records' line numbers start after them. */
    private <T> T records(String delimiter, int skip, Function<Stream<CsvRecord>, T> use) {
        try (BufferedReader in = text.open()) {
            int skipped = 0;
            while (skipped < skip && in.readLine() != null) {
                skipped++;
            }
            CsvReader<CsvRecord> csv = CsvReader.builder()
                    .fieldSeparator(delimiter)
                    .skipEmptyLines(false)
                    .allowExtraFields(true)
                    .allowMissingFields(true)
                    .allowExtraCharsAfterClosingQuote(true)
                    .ofCsvRecord(in);
            return use.apply(csv.stream());
        } catch (IOException | UncheckedIOException | CsvParseException e) {
            throw unreadable(
                    e instanceof UncheckedIOException && e.getCause() instanceof CharacterCodingException
                                    || e instanceof CharacterCodingException
                            ? "not utf-8"
                            : e.getMessage(),
                    e);
        }
    }

    @Override
    public LoadstoneException unreadable(String complaint, Exception cause) {
        if (Names.fold(complaint).contains("utf-8")) {
            return text.notUtf8(cause);
        }
        if (complaint.contains("state machine")) {
            return new LoadstoneException(
                    path
                            + " mixes Windows and Unix line ends, or has a stray quote. Save it again with one kind of line end.",
                    cause);
        }
        Matcher record = Pattern.compile("CSV Error on Line: (\\d+)\\s*").matcher(complaint);
        return new LoadstoneException(
                record.find()
                        ? path + ":" + lineOfComplaint(Long.parseLong(record.group(1)))
                                + ": the line is not valid CSV. "
                                + fault(complaint.substring(record.end()))
                        : "Cannot read " + path + ": " + complaint,
                cause);
    }

    private static String fault(String complaint) {
        Matcher fields = Pattern.compile("(?s)Original Line:(.*)Expected Number of Columns: (\\d+) Found: (\\d+).*")
                .matcher(complaint);
        if (!fields.matches()) {
            return complaint.replaceAll("\\R", " ")
                    + (complaint.contains("unterminated quote")
                            ? " Close the quote, double any quote inside it, and give all lines one kind of line end."
                            : "");
        }
        String line = fields.group(1).strip();
        if (line.isEmpty()) {
            return "It has nothing but spaces. Empty it, or remove it.";
        }
        return "The header has " + fields.group(2) + " fields, and "
                + Misfits.shown(line)
                + (Integer.parseInt(fields.group(3)) > Integer.parseInt(fields.group(2))
                        ? " has more. Put a value in quotes if it holds the delimiter."
                        : " has " + fields.group(3) + ". Complete the line, or remove it.");
    }

    /** What DuckDB calls a line is a record, which may span several. */
    private long lineOfComplaint(long record) {
        return layout == null
                ? record
                : lines(new TreeSet<>(Set.of(record - 1)), 0, true).get(record - 1);
    }

    /** Without the empty rows. Its columns are c0, c1 and so on. */
    @Override
    public String from(boolean numbered) {
        List<String> names = IntStream.range(0, layout.header().size())
                .mapToObj(i -> "c" + i)
                .toList();
        if (names.isEmpty()) {
            return "(select 0 as " + ROW_NUMBER + ") where false";
        }
        return "read_csv(" + SourceFiles.literal(text.readable()) + ", auto_detect = false, header = true, skip = "
                + layout.skip()
                + ", delim = "
                + Sql.text(layout.delimiter()) + ", " + QUOTING + ", allow_quoted_nulls = false, max_line_size = "
                + MAX_LINE_BYTES +
                // DuckDB would take many times the longest line, and hand no row on before it had read that much.
                ", buffer_size = "
                + MAX_LINE_BYTES
                + ",\n  columns = {"
                + names.stream().map(name -> name + ": 'varchar'").collect(Collectors.joining(", ")) + "})"
                + (numbered ? " with ordinality" : "") + "\nwhere coalesce(" + String.join(", ", names)
                + ") is not null";
    }

    /** SQL for the text of a column in {@link #from}. */
    private String text(int index) {
        String name = "c" + index;
        return layout.spaced() && index > 0
                ? "if(" + name + " = ' ', null, regexp_replace(" + name + ", '^ ', ''))"
                : name;
    }

    @Override
    public RowSet rows() {
        List<Field> fields = new ArrayList<>();
        List<CsvRecord> first = header().isEmpty() ? List.of() : firstRecords();
        for (Column column : Tables.columns(table)) {
            int index = Headers.indexOf(header(), column, path);
            Field field = Field.of(
                    column.getName(),
                    index < 0 ? Sql.cast("null", DataType.TEXT) : text(index),
                    ColumnType.of(DataType.TEXT));
            if (!layout.delimiter().equals(",")) {
                field = Spellings.refusingThousands(field, table, column);
            }
            fields.add(
                    FileFields.read(Spellings.usual(field, table, column, sample(first, index)), table, column, null));
        }
        return new RowSet(from(false), fields, new RowOrigin.InFile(this), List.of());
    }

    @Override
    public void close() {
        text.close();
    }
}
