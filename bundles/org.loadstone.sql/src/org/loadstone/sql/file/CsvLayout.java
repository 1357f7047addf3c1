package org.loadstone.sql.file;

import java.util.List;
import java.util.stream.Stream;

/**
 * Where a CSV file's header is, and what it says.
 *
 * @param skip how many lines stand above the header
 * @param headerLines more than one if a name has a line break
 * @param header the names, trimmed; empty if the file is
 * @param spaced whether the header has a space after each delimiter, which is then not part of any value
 */
record CsvLayout(String delimiter, int skip, int headerLines, List<String> header, boolean spaced) {
    static CsvLayout of(String delimiter, int skip, List<String> names) {
        boolean spaced = names.size() > 1
                && names.stream().skip(1).allMatch(name -> name.startsWith(" ") && !name.endsWith(" "));
        int lines = String.join(",", names).split("\r\n|\r|\n", -1).length;
        // After a space, the header's reader takes quotes for text.
        Stream<String> bare = names.stream().map(name -> name.replaceFirst("^ \"(.*)\"$", "$1"));
        return new CsvLayout(delimiter, skip, lines, bare.map(String::strip).toList(), spaced);
    }
}
