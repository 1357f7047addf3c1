package org.loadstone.sql.file;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.stream.Collectors;
import org.loadstone.model.Table;
import org.loadstone.model.design.DataType;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.sql.connect.Session;
import org.loadstone.sql.dialect.ResultColumn;
import org.loadstone.sql.rows.RowSet;

/** One file of a table, which DuckDB's SQL can read until it is closed. */
public interface DataFile extends AutoCloseable {
    /** The column of a numbered {@link #from} that tells the rows apart, in their order. */
    String ROW_NUMBER = "ordinality";

    int MAX_LINE_BYTES = 8 << 20;

    /** @param reader a DuckDB session with no open transaction, since a wrong guess at the layout would end it */
    static DataFile open(Table table, Path path, Session reader) {
        return switch (FileFormat.of(path.getFileName().toString())) {
            case CSV -> TextFile.of(table, path, reader).readBy(text -> new CsvFile(table, text, reader));
            case PARQUET -> new ParquetFile(table, path, reader);
            case JSON_LINES ->
                TextFile.withoutByteOrderMark(table, path, reader)
                        .readBy(text -> new JsonLinesFile(table, text, reader));
            case WORKBOOK -> new WorkbookFile(table, path, reader);
        };
    }

    /** The names of the file's own columns; none if it is empty. */
    List<String> header();

    /** For each name in the header, the type that holds all its values. */
    List<DataType> types(Session reader);

    /** The file's rows, as the table declares them. */
    RowSet rows();

    /** What follows {@code from} to read the file's rows. */
    String from(boolean numbered);

    /** The file that {@link #from} reads, which may be a copy. */
    Path scanned();

    /** Those of a file that has types of its own. Read together with another, it would get that one's. */
    default List<ResultColumn> storedColumns() {
        return List.of();
    }

    /** For some values of {@link #ROW_NUMBER}, the numbers by which a person finds the rows. */
    default Map<Long, Long> lines(SortedSet<Long> rowNumbers) {
        return rowNumbers.stream().collect(Collectors.toMap(number -> number, number -> number));
    }

    /** Names the file and one of its {@link #lines}. */
    String place(long line);

    /** What {@link #lines} counts. */
    default String lineWord() {
        return "line";
    }

    /** Words a reader's complaint about this file. */
    LoadstoneException unreadable(String complaint, Exception cause);

    @Override
    void close();
}
