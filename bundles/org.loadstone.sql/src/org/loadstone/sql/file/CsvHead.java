package org.loadstone.sql.file;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.sql.connect.Session;

/**
 * A CSV file's header and the lines above it. DuckDB passes over them without a word about what it cannot follow, and
 * then delivers too few rows or none. So it is shown only heads that cannot mislead it.
 *
 * @param lines each with its line end, and with a character for each byte
 */
record CsvHead(CsvLayout layout, List<String> lines) {
    static CsvHead of(TextFile text, CsvLayout layout) {
        List<String> lines = new ArrayList<>();
        try (InputStream in = new BufferedInputStream(Files.newInputStream(text.readable()))) {
            while (lines.size() < layout.skip() + layout.headerLines()) {
                lines.add(line(in));
            }
        } catch (IOException e) {
            throw LoadstoneException.cannot("read " + text.path(), e);
        }
        CsvHead head = new CsvHead(layout, lines);
        String header = String.join("", lines.subList(layout.skip(), lines.size()));
        if (layout.headerLines() > 1 && head.withoutQuotedFields(header).contains("\"")) {
            throw new LoadstoneException(text.path() + ":" + (layout.skip() + 1)
                    + ": the header has a quote that is not closed. Close it, or remove it.");
        }
        return head;
    }

    private static String line(InputStream in) throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = in.read(); next >= 0; next = in.read()) {
            line.append((char) next);
            if (next == '\r') {
                return takes(in, '\n') ? line + "\n" : line.toString();
            }
            if (next == '\n') {
                break;
            }
        }
        return line.toString();
    }

    private static boolean takes(InputStream in, char expected) throws IOException {
        in.mark(1);
        boolean found = in.read() == expected;
        if (!found) {
            in.reset();
        }
        return found;
    }

    private String withoutQuotedFields(String bytes) {
        String delimiter = Pattern.quote(layout.delimiter());
        return new String(bytes.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8)
                .replaceAll("(?<=^|^\uFEFF|" + delimiter + ")(?:\"[^\"]*+\")++(?=[\r\n]|\\z|" + delimiter + ")", "");
    }

    private static String end(String line) {
        return line.endsWith("\r\n") ? "\r\n" : line.endsWith("\r") ? "\r" : "\n";
    }

    /** Whether each line is one record, with no stray quote, and all end alike. */
    boolean isPlain() {
        return lines.stream().map(CsvHead::end).distinct().count() <= 1
                && lines.stream().noneMatch(line -> withoutQuotedFields(line).contains("\""));
    }

    /** A copy of the file, under a plain head of as many lines, so that rows keep their line numbers. */
    TextFile replacedIn(TextFile text, Session reader) {
        String end = end(lines.get(lines.size() - 1));
        String plain = ("x" + end).repeat(lines.size() - 1)
                + String.join(
                        layout.delimiter(), Collections.nCopies(layout.header().size(), "x"))
                + end;
        return new TextFile(text.table(), text.path(), reader.scratch().newPath(".csv")).readBy(copy -> {
            try (InputStream in = Files.newInputStream(text.readable());
                    OutputStream out = Files.newOutputStream(copy.readable())) {
                in.skipNBytes(lines.stream().mapToLong(String::length).sum());
                out.write(plain.getBytes(StandardCharsets.UTF_8));
                in.transferTo(out);
                return copy;
            } catch (IOException e) {
                throw LoadstoneException.cannot("copy " + text.path() + " to " + copy.readable(), e);
            }
        });
    }

    /** The layout of that copy. */
    CsvLayout plainLayout() {
        return new CsvLayout(layout.delimiter(), lines.size() - 1, 1, layout.header(), layout.spaced());
    }
}
