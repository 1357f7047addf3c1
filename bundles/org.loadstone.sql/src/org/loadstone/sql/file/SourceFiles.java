package org.loadstone.sql.file;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.regex.PatternSyntaxException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.loadstone.model.Table;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.sql.text.PlainText;
import org.loadstone.sql.text.Sql;

/** Finds the files that a table's {@code file} line names. */
public final class SourceFiles {
    private SourceFiles() {}

    /** In name order, and never empty. */
    public static List<Path> of(Table table, Path folder) {
        if (table.getFile() == null) {
            throw new LoadstoneException(
                    table.getName() + " is in a folder, but names no file. Give it a 'file' line.");
        }
        List<Path> files = present(table, folder);
        if (!files.isEmpty()) {
            return files;
        }
        if (firstWildcard(table.getFile()) < 0) {
            Path file = folder.resolve(table.getFile());
            throw new LoadstoneException(
                    "The file " + file + " of " + table.getName() + " does not exist. " + remedy(file));
        }
        throw new LoadstoneException("No file in " + folder + " matches \"" + table.getFile() + "\", the files of "
                + table.getName() + ". Put the files there, or correct the pattern.");
    }

    /** In name order. A file whose very name is the pattern is taken as meant. A parameter stands for any text. */
    public static List<Path> present(Table table, Path folder) {
        String pattern = PlainText.fill(table.getFile(), parameter -> "*").replace('\\', '/');
        int wildcard = firstWildcard(pattern);
        if (wildcard < 0 || new File(folder.toFile(), pattern).isFile()) {
            return Stream.of(folder.resolve(pattern))
                    .filter(Files::isRegularFile)
                    .toList();
        }
        int slash = pattern.lastIndexOf('/', wildcard) + 1;
        return matching(folder.resolve(pattern.substring(0, slash)), pattern.substring(slash));
    }

    /** Leaves out hidden files and folders, and the lock files of spreadsheet programs. */
    public static List<Path> matching(Path folder, String glob) {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        int depth = glob.contains("**") ? Integer.MAX_VALUE : glob.split("/").length;
        try (Stream<Path> all = Files.walk(folder, depth, FileVisitOption.FOLLOW_LINKS)) {
            PathMatcher matcher = folder.getFileSystem().getPathMatcher("glob:" + glob.replace("**/", "{,**/}"));
            return all.filter(file -> matcher.matches(folder.relativize(file)) && Files.isRegularFile(file))
                    .filter(file ->
                            !("/" + folder.relativize(file)).replace('\\', '/').matches("(?s).*/(\\.|~\\$).*"))
                    .sorted()
                    .toList();
        } catch (PatternSyntaxException e) {
            throw new LoadstoneException("\"" + glob + "\" is not a valid pattern: " + e.getDescription() + ".", e);
        } catch (UncheckedIOException e) {
            throw LoadstoneException.cannot("list " + folder, e.getCause());
        } catch (IOException e) {
            throw LoadstoneException.cannot("list " + folder, e);
        }
    }

    /** Whether the table names one file, as against a pattern or none. */
    public static boolean isWritable(Table table) {
        return table.getFile() != null && firstWildcard(PlainText.fill(table.getFile(), parameter -> "")) < 0;
    }

    /** One file as an SQL string for DuckDB, which takes every path for a glob. */
    public static String literal(Path file) {
        return Sql.text(file.toAbsolutePath().toString().replaceAll("[\\[*?]", "[$0]"));
    }

    private static int firstWildcard(String pattern) {
        return IntStream.range(0, pattern.length())
                .filter(i -> "*?[{".indexOf(pattern.charAt(i)) >= 0)
                .findFirst()
                .orElse(-1);
    }

    private static String remedy(Path missing) {
        List<String> others = matching(missing.getParent(), "*").stream()
                .map(file -> file.getFileName().toString())
                .toList();
        String name = missing.getFileName().toString();
        return others.stream()
                .filter(name::equalsIgnoreCase)
                .findFirst()
                .map(other -> "Did you mean '" + other + "'?")
                .orElse("Put it there, or correct the table's 'file' line.");
    }
}
