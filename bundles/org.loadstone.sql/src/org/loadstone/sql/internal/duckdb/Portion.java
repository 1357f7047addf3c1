package org.loadstone.sql.internal.duckdb;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.sql.dialect.Bulk;
import org.loadstone.sql.dialect.TextRows;
import org.loadstone.sql.file.SourceFiles;

/**
 * The next rows of a stream in {@link TextRows}' format, in a temporary file. DuckDB reads that several times as fast as its
 * appender takes them.
 */
final class Portion implements AutoCloseable {
    private static final long ENOUGH_BYTES = 64 << 20;
    private static final long LEAST_LINE_LIMIT = 1 << 20;

    /** DuckDB takes a zero byte for the quote that it was told there is not. */
    private static final byte[] ESCAPED_ZERO = {'\\', 'z'};

    /** With one more field, since DuckDB passes over an empty line. */
    private static final byte[] LINE_END = {'\t', '\n'};

    private static final String ESCAPES = "z" + TextRows.ESCAPES;
    private static final String ESCAPED = "\0" + TextRows.ESCAPED;

    private final Path file;
    private final Bulk.RowStream stream;
    private byte[] piece = new byte[0];
    private int at;
    private long rows;
    private long bytes;
    private long lineStart;
    private long longestLine;
    private boolean inEscape;
    private boolean hasEscapes;

    Portion(Path file, Bulk.RowStream stream) {
        this.file = file;
        this.stream = stream;
    }

    /** Replaces the file's rows by the next ones, and tells whether there were any. */
    boolean fill() throws SQLException {
        rows = 0;
        bytes = 0;
        lineStart = 0;
        longestLine = 0;
        hasEscapes = false;
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file), 1 << 16)) {
            // Under a header, no value is taken for a byte-order mark.
            out.write(new byte[] {'-', '\n'});
            while (piece != null && lineStart < ENOUGH_BYTES) {
                if (at < piece.length) {
                    copySome(out);
                } else {
                    piece = stream.next();
                    at = 0;
                }
            }
        } catch (IOException e) {
            throw LoadstoneException.cannot("write " + file, e);
        }
        if (bytes > lineStart) {
            throw TextRows.cutShort();
        }
        return rows > 0;
    }

    /** Up to the next byte that needs a look, and that one. */
    private void copySome(OutputStream out) throws IOException {
        byte[] from = piece;
        hasEscapes |= inEscape && from[at] != 'N';
        int end = at;
        while (end < from.length && from[end] != '\n' && from[end] != '\\' && from[end] != 0) {
            end++;
        }
        write(out, from, at, end);
        at = end + 1;
        inEscape = end < from.length && from[end] == '\\';
        if (inEscape) {
            write(out, from, end, at);
        } else if (end < from.length && from[end] == 0) {
            write(out, ESCAPED_ZERO, 0, ESCAPED_ZERO.length);
            hasEscapes = true;
        } else if (end < from.length) {
            write(out, LINE_END, 0, LINE_END.length);
            rows++;
            longestLine = Math.max(longestLine, bytes - lineStart);
            lineStart = bytes;
        }
    }

    private void write(OutputStream out, byte[] from, int start, int end) throws IOException {
        out.write(from, start, end - start);
        bytes += end - start;
    }

    long rows() {
        return rows;
    }

    /** What follows {@code from} to read the rows, with their escapes. @param columns their names as SQL */
    String from(List<String> columns) {
        long limit = Math.max(LEAST_LINE_LIMIT, longestLine + 1);
        return "read_csv(" + SourceFiles.literal(file)
                + ", auto_detect = false, skip = 1, header = false, delim = '\\t', new_line = '\\n', quote = '', escape = '', comment = '',"
                + " nullstr = '\\N', hive_partitioning = false, max_line_size = " + limit + ", buffer_size = "
                + 2 * limit + ",\n  columns = {"
                + columns.stream().map(column -> column + ": 'varchar'").collect(Collectors.joining(", "))
                + ", line_end: 'varchar'})";
    }

    /** SQL for a column's text without its escapes. */
    String unescaped(String column) {
        // Planning it takes a millisecond for each column.
        if (!hasEscapes) {
            return column;
        }
        String part = "part";
        for (int i = 0; i < ESCAPES.length(); i++) {
            part = "replace(" + part + ", '\\" + ESCAPES.charAt(i) + "', chr(" + (int) ESCAPED.charAt(i) + "))";
        }
        return "if(contains(" + column + ", '\\'), array_to_string([" + part + " for part in string_split(" + column
                + ", '\\\\')], '\\'), " + column + ")";
    }

    @Override
    public void close() {
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            throw LoadstoneException.cannot("delete " + file, e);
        }
    }
}
