package org.loadstone.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.loadstone.cli.Cli;
import org.loadstone.cli.Terminal;
import org.loadstone.sql.file.SourceFiles;
import org.loadstone.tests.support.Folders;

/** Keeps the README and the pages in step with each other and with the command line. */
class ManualTest {
    private static final Path README =
            Path.of("../../README.md").toAbsolutePath().normalize();
    private static final Path DOCS = README.resolveSibling("docs");
    private static final List<Path> PAGES = SourceFiles.matching(DOCS, "*.md");
    private static final Map<String, String> HELP = helpFrom("");
    private static final String OPTION = "(?<![\\w\"-])(--[a-z][a-z-]*)";

    private record Link(Path page, String target) {
        Path file() {
            String name = target.replaceFirst("#.*", "");
            return name.isEmpty() ? page : page.resolveSibling(name).normalize();
        }

        boolean resolves() {
            int hash = target.indexOf('#');
            return Files.exists(file()) && (hash < 0 || anchors(file()).contains(target.substring(hash + 1)));
        }
    }

    @Test
    void everyLinkAndAnchorResolves() {
        assertThat(links(manual()))
                .isNotEmpty()
                .filteredOn(link -> !link.resolves())
                .isEmpty();
    }

    @Test
    void soDoTheyInTheArchives() throws IOException {
        Path home = Folders.scratch().resolve("my programs");
        Process copying =
                new ProcessBuilder(README.resolveSibling("releng/manual").toString(), home.toString()).start();
        assertThat(copying.onExit().join().exitValue()).isZero();
        assertThat(links(manual().map(page -> home.resolve(README.getParent().relativize(page)))))
                .hasSameSizeAs(links(manual()))
                .filteredOn(link -> !link.resolves())
                .isEmpty();
    }

    @Test
    void theReadmeListsEveryPageAndEveryPictureIsShown() {
        assertThat(found("(?m)^\\| \\[.*?]\\((.*?)\\)", Folders.read(README)).map(README::resolveSibling))
                .containsExactlyInAnyOrderElementsOf(PAGES);
        assertThat(SourceFiles.matching(DOCS, "images/*"))
                .isSubsetOf(links(manual()).stream().map(Link::file).toList());
    }

    @Test
    void theCommandLinesPageNamesEveryCommand() {
        String page = Folders.read(DOCS.resolve("cli.md"));
        assertThat(HELP.keySet())
                .contains("patch add-child")
                .filteredOn(command -> !command.isEmpty()
                        && !page.contains("`" + command + "`")
                        && !page.contains("`" + command + " "))
                .isEmpty();
    }

    @Test
    void everyOptionInTheManualExists() {
        Set<String> known =
                HELP.values().stream().flatMap(help -> found(OPTION, help)).collect(Collectors.toSet());
        assertThat(manual().flatMap(page -> Folders.read(page).lines())
                        .filter(line -> !line.contains("releng/") && !line.contains("javac "))
                        .flatMap(line -> found(OPTION, line)))
                .contains("--dry-run")
                .filteredOn(option -> !known.contains(option))
                .isEmpty();
    }

    @Test
    void wrongUsageGivesItsCauseAndNotTheWholeHelp() {
        assertThat(printed(2, "show load_sales").lines())
                .satisfiesExactly(
                        cause -> assertThat(cause)
                                .startsWith("Invalid value for REF: 'load_sales' does not name an object"),
                        next -> assertThat(next).isEqualTo("See 'loadstone show --help'."));
        assertThat(printed(2, "deploy nightly")).contains("such as plan:nightly");
        assertThat(printed(2, "deplyo")).contains("loadstone deploy");
        assertThat(printed(2, "patch")).contains("add-child");
    }

    private static Stream<Path> manual() {
        return Stream.concat(Stream.of(README), PAGES.stream());
    }

    private static List<Link> links(Stream<Path> pages) {
        return pages.flatMap(page -> found("]\\((?!https?:)([^)\\s]+)\\)", Folders.read(page))
                        .map(target -> new Link(page, target)))
                .toList();
    }

    /** As GitHub makes them from the headings. */
    private static Set<String> anchors(Path page) {
        return found("(?m)^#+ (.*)", Folders.read(page))
                .map(heading -> heading.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .collect(Collectors.toSet());
    }

    /** The help of a command and of all those under it, by their words after {@code loadstone}. */
    private static Map<String, String> helpFrom(String command) {
        String help = printed(0, command + " --help");
        Map<String, String> all = new TreeMap<>(Map.of(command, help));
        found("(?s)\nCommands:(.*)", help)
                .flatMap(list -> found("(?m)^  (\\S+)", list))
                .forEach(name -> all.putAll(helpFrom((command + " " + name).strip())));
        return all;
    }

    private static String printed(int exit, String line) {
        StringWriter text = new StringWriter();
        PrintWriter both = new PrintWriter(text);
        assertThat(Cli.run(new Terminal(both, both, false), line.strip().split(" ")))
                .isEqualTo(exit);
        return text.toString();
    }

    private static Stream<String> found(String regex, String text) {
        return Pattern.compile(regex).matcher(text).results().map(match -> match.group(1));
    }
}
