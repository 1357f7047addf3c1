package org.loadstone.sql.file;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.loadstone.model.Column;
import org.loadstone.model.Table;
import org.loadstone.model.design.DataType;
import org.loadstone.model.design.DataType.Base;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.Tables;
import org.loadstone.sql.connect.Session;
import org.loadstone.sql.connect.SqlFailure;
import org.loadstone.sql.dialect.ColumnType;
import org.loadstone.sql.dialect.Dialects;
import org.loadstone.sql.dialect.ResultColumn;
import org.loadstone.sql.rows.Conversions;
import org.loadstone.sql.rows.Field;
import org.loadstone.sql.rows.RowOrigin;
import org.loadstone.sql.rows.RowSet;

/** One Parquet file of a table, read by DuckDB. A nested value is read as JSON. */
final class ParquetFile implements DataFile {
    private final Table table;
    private final Path path;
    private final String scan;
    private final List<ResultColumn> columns;
    private final Set<String> tooWide;

    ParquetFile(Table table, Path path, Session reader) {
        this.table = table;
        this.path = path;
        scan = "read_parquet(" + SourceFiles.literal(path) + ", hive_partitioning = false)";
        try {
            columns = reader.dialect().types().describe(reader, "select * from " + scan);
            tooWide = columns.stream().anyMatch(column -> column.type().vendor().contains("DOUBLE"))
                    ? tooWide(reader)
                    : Set.of();
        } catch (SqlFailure e) {
            throw unreadable(e.getMessage(), e);
        }
    }

    /** The decimals that DuckDB would round to doubles. */
    private Set<String> tooWide(Session reader) {
        return reader
                .rows("select name from parquet_schema(" + SourceFiles.literal(path) + ") where precision > "
                        + DataType.MAX_PRECISION)
                .stream()
                .map(row -> row.get(0))
                .collect(Collectors.toSet());
    }

    @Override
    public List<String> header() {
        return columns.stream().map(column -> column.name().strip()).toList();
    }

    @Override
    public List<DataType> types(Session reader) {
        return IntStream.range(0, columns.size())
                .mapToObj(index -> switch (columns.get(index).type().vendor()) {
                    case "TIMESTAMPTZ_NS" -> DataType.of(Base.TIMESTAMPTZ);
                    case "TIME_NS" -> DataType.of(Base.TIME);
                    default -> stored(index).type().declared();
                })
                .toList();
    }

    private Field stored(int index) {
        ResultColumn column = columns.get(index);
        return column.type().vendor().matches("(?s)(STRUCT|MAP)\\(.*|.*]|VARIANT")
                ? Field.of(column.name(), "to_json(c" + index + ")", ColumnType.of(DataType.of(Base.JSON)))
                : Field.of(column.name(), "c" + index, column.type());
    }

    @Override
    public RowSet rows() {
        List<Field> fields = new ArrayList<>();
        for (Column column : Tables.columns(table)) {
            int index = Headers.indexOf(header(), column, path);
            if (index < 0) {
                throw Headers.lacking(path.toString(), header(), table, column, "Remove or rename it in the table.");
            }
            if (tooWide.contains(columns.get(index).name())
                    && DataType.of(column).base() != Base.DOUBLE) {
                throw new LoadstoneException("Column '" + header().get(index) + "' of " + path
                        + " is a decimal of more than " + DataType.MAX_PRECISION
                        + " digits, which can only be read rounded. Write it narrower, or declare it as a double.");
            }
            fields.add(Conversions.convert(stored(index), table, column, Dialects.DUCKDB.syntax(), ""));
        }
        return new RowSet(from(false), fields, new RowOrigin.InFile(this), List.of());
    }

    @Override
    public String from(boolean numbered) {
        String names = IntStream.range(0, columns.size()).mapToObj(i -> "c" + i).collect(Collectors.joining(", "));
        return scan + (numbered ? " with ordinality as q(" + names + ", " + ROW_NUMBER : " as q(" + names) + ")";
    }

    @Override
    public Path scanned() {
        return path;
    }

    @Override
    public List<ResultColumn> storedColumns() {
        return columns;
    }

    @Override
    public String place(long line) {
        return path + ", row " + line;
    }

    @Override
    public String lineWord() {
        return "row";
    }

    @Override
    public LoadstoneException unreadable(String complaint, Exception cause) {
        return new LoadstoneException(
                "Cannot read " + path + " as Parquet: "
                        + complaint.lines().findFirst().orElse(""),
                cause);
    }

    @Override
    public void close() {}
}
