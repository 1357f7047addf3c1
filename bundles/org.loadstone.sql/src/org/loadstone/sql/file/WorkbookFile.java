package org.loadstone.sql.file;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.CellAddress;
import org.dhatim.fastexcel.reader.Row;
import org.loadstone.model.Column;
import org.loadstone.model.Table;
import org.loadstone.model.design.DataType;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.Tables;
import org.loadstone.sql.connect.Session;
import org.loadstone.sql.dialect.ColumnType;
import org.loadstone.sql.rows.Field;
import org.loadstone.sql.rows.RowOrigin;
import org.loadstone.sql.rows.RowSet;
import org.loadstone.sql.text.Sql;

/** A worksheet as a table's file. Its cells stream into a temporary CSV file, and are checked from there as any text is. */
final class WorkbookFile implements DataFile {
    private final Table table;
    private final Path path;
    private final SheetHeader header;
    private final List<SheetColumn> columns = new ArrayList<>();
    private final TextFile cells;

    /**
     * @param seen the kinds of cell that it has, so that no check is made for the others
     * @param sample its first texts
     */
    private record SheetColumn(int index, DataType type, Set<CellText.Kind> seen, List<String> sample) {
        void note(CellText cell) {
            seen.add(cell.kind());
            if (cell.kind() == CellText.Kind.PLAIN
                    && !cell.text().isEmpty()
                    && sample.size() < Spellings.SAMPLED_ROWS) {
                sample.add(cell.text());
            }
        }
    }

    WorkbookFile(Table table, Path path, Session reader) {
        this.table = table;
        this.path = path;
        try (Workbook workbook = new Workbook(path)) {
            header = SheetHeader.find(workbook, table);
            for (Column column : Tables.columns(table)) {
                add(Headers.indexOf(header.names(), column, path), DataType.of(column));
            }
            if (columns.isEmpty()) {
                IntStream.range(0, header.names().size()).forEach(index -> add(index, DataType.TEXT));
            }
            cells = new TextFile(table, path, reader.scratch().newPath(".csv"));
            cells.readBy(copy -> workbook.rows(header.sheet(), rows -> write(workbook, rows, reader::checkCancelled)));
        }
    }

    private void add(int index, DataType type) {
        columns.add(new SheetColumn(index, type, EnumSet.noneOf(CellText.Kind.class), new ArrayList<>()));
    }

    /** Each record is the row's number and, for each column, the cell's text and kind. Returns how much text that was. */
    private long write(Workbook workbook, Stream<Row> rows, Runnable checkCancelled) {
        SheetCells reader = new SheetCells(workbook, header.sheet(), table.isDecimalComma());
        long length = 0;
        try (CsvWriter out = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(cells.readable())) {
            for (Iterator<Row> all = rows.iterator(); all.hasNext(); ) {
                checkCancelled.run();
                Row row = all.next();
                int number = workbook.number(row);
                if (number <= header.row() || header.names().isEmpty()) {
                    continue;
                }
                List<String> record = new ArrayList<>(List.of(Integer.toString(number)));
                for (SheetColumn column : columns) {
                    CellText cell = reader.text(row, column.index(), column.type());
                    column.note(cell);
                    record.add(cell.text());
                    record.add(
                            cell.kind() == CellText.Kind.PLAIN
                                    ? ""
                                    : cell.kind().name());
                    length += cell.text().length();
                }
                // Any number of cells may share one long text.
                workbook.requireWithinLimit(length);
                out.writeRecord(record);
            }
            return length;
        } catch (IOException e) {
            throw LoadstoneException.cannot("write " + cells.readable(), e);
        }
    }

    @Override
    public List<String> header() {
        return header.names();
    }

    @Override
    public List<DataType> types(Session reader) {
        List<String> texts = new ArrayList<>(Collections.nCopies(header().size(), "null::varchar"));
        for (int i = 0; i < columns.size(); i++) {
            texts.set(
                    columns.get(i).index(),
                    "if(k" + i + " is null or " + is(i, CellText.Kind.DATE) + ", c" + i + ", null)");
        }
        return TypeGuesses.of(this, texts, reader);
    }

    private static String is(int column, CellText.Kind kind) {
        return "k" + column + " = " + Sql.text(kind.name());
    }

    @Override
    public RowSet rows() {
        List<Field> fields = new ArrayList<>();
        for (Column column : Tables.columns(table)) {
            int i = fields.size();
            SheetColumn source = columns.get(i);
            Field.Check[] faults = source.seen().stream()
                    .filter(kind -> kind.fault() != null)
                    .map(kind -> new Field.Check(
                            is(i, kind),
                            () -> FileFields.misfit(table, column) + "its cell, in column "
                                    + CellAddress.convertNumToColString(source.index()) + ", " + kind.fault()))
                    .toArray(Field.Check[]::new);
            Field text = Field.of(column.getName(), "c" + i, ColumnType.of(DataType.TEXT));
            fields.add(FileFields.read(
                    Spellings.usual(text.then(text.value(), DataType.TEXT, faults), table, column, source.sample()),
                    table,
                    column,
                    is(i, CellText.Kind.DATE)));
        }
        return new RowSet(from(false), fields, new RowOrigin.InFile(this), List.of());
    }

    @Override
    public String from(boolean numbered) {
        return "read_csv(" + SourceFiles.literal(cells.readable())
                + ", auto_detect = false, header = false, delim = ',', "
                + CsvFile.QUOTING + ", new_line = '\\n', max_line_size = " + MAX_LINE_BYTES + ",\n  columns = {"
                + ROW_NUMBER
                + ": 'bigint'"
                + IntStream.range(0, columns.size())
                        .mapToObj(i -> ", c" + i + ": 'varchar', k" + i + ": 'varchar'")
                        .collect(Collectors.joining())
                + "})";
    }

    @Override
    public Path scanned() {
        return cells.readable();
    }

    @Override
    public String place(long line) {
        return header.label(path) + ", row " + line;
    }

    @Override
    public String lineWord() {
        return "row";
    }

    @Override
    public LoadstoneException unreadable(String complaint, Exception cause) {
        return new LoadstoneException("Cannot read " + header.label(path) + ": " + complaint, cause);
    }

    @Override
    public void close() {
        cells.close();
    }
}
