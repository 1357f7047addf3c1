package org.loadstone.sql.dialect;

import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.loadstone.model.Configuration;
import org.loadstone.model.design.Design;
import org.loadstone.model.design.Names;

/** Tells a location's own catalog from the others that {@code catalog.schema.table} can reach there. */
public final class Catalogs {
    /** A DuckDB file's name up to its first dot, or else the database that a server's URL names. */
    private static final Pattern NAMED = Pattern.compile("(?i)^jdbc:duckdb:(?:[^?;]*[/\\\\])?\\.*([^./\\\\?;]+)"
            + "|^jdbc:postgresql:([^/?]+)|//[^/?;]*/([^/?;:]+)|;\\s*database(?:Name)?=([^;]+)");

    private Catalogs() {}

    /** In lower case, for all configurations, since a design's order and lineage are the same in each. */
    public static SortedSet<String> of(Design design, String location) {
        return design.topLevel().all(Configuration.class).stream()
                .flatMap(configuration -> configuration.getBindings().stream())
                .filter(binding -> Names.same(binding.getLocation(), location))
                .flatMap(
                        binding -> NAMED.matcher(binding.getAddress()).results().limit(1))
                .flatMap(match -> IntStream.rangeClosed(1, match.groupCount()).mapToObj(match::group))
                .filter(Objects::nonNull)
                .map(Names::fold)
                .collect(Collectors.toCollection(TreeSet::new));
    }
}
