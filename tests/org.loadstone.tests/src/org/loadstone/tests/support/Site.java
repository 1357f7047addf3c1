package org.loadstone.tests.support;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.loadstone.cli.Cli;
import org.loadstone.cli.Main;
import org.loadstone.cli.Terminal;
import org.loadstone.workspace.SharedAddress;
import org.loadstone.workspace.Workspace;

/** A workspace with the locations {@code files}, {@code src} and {@code dw}, driven through real command lines. */
public final class Site {
    private final Path folder = Folders.scratch();
    private final String environment;

    public record Outcome(int exit, String out, String err) {}

    /** @param source null to leave {@code src} on DuckDB, where it costs nothing until it is used */
    public Site(Engine source, Engine warehouse) {
        this(Objects.requireNonNullElse(source, Engine.DUCKDB).newDatabase("src"), warehouse.newDatabase("dw"));
    }

    public Site(Storage storage) {
        this(storage, Engine.DUCKDB.newDatabase("src"), Engine.DUCKDB.newDatabase("dw"));
    }

    public Site(String sourceUrl, String warehouseUrl) {
        this(Storage.usual(), sourceUrl, warehouseUrl);
    }

    public Site(Storage storage, String sourceUrl, String warehouseUrl) {
        this(storage.newOptions(), sourceUrl, warehouseUrl);
    }

    /** @param repository the options of {@code init} */
    public Site(List<String> repository, String sourceUrl, String warehouseUrl) {
        environment = "location files location src location dw configuration dev { connect files \".\" connect src \""
                + sourceUrl + "\" connect dw \"" + warehouseUrl + "\" }\n";
        ok(Stream.concat(Stream.of("init"), repository.stream()).toArray());
        design("");
    }

    public Site(Engine warehouse) {
        this(null, warehouse);
    }

    public Site() {
        this(Engine.DUCKDB);
    }

    private Site(Site other) {
        environment = other.environment;
    }

    /** The same locations, in a folder that is no workspace yet. */
    public Site elsewhere() {
        return new Site(this);
    }

    /** A second folder on this one's shared repository. */
    public Site joined(Object... options) {
        Site other = elsewhere();
        try (Workspace workspace = Workspace.open(folder)) {
            SharedAddress address = workspace.sharedAddress().orElseThrow();
            other.ok(Stream.concat(
                            Stream.of(
                                    "init",
                                    "--repository",
                                    options.length == 0
                                            ? address.url()
                                            : address.url().replaceFirst("\\?.*", ""),
                                    "--schema",
                                    address.schema()),
                            Stream.of(options))
                    .toArray());
        }
        return other;
    }

    public Path folder() {
        return folder;
    }

    public Outcome call(Object... arguments) {
        return callIn(folder, arguments);
    }

    public Outcome callIn(Path workspace, Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exit = Cli.run(
                new Terminal(new PrintWriter(out), new PrintWriter(err), false),
                line(workspace, arguments).toArray(String[]::new));
        return new Outcome(exit, out.toString(), err.toString());
    }

    private static List<String> line(Path workspace, Object... arguments) {
        return Stream.concat(Stream.of("-w", workspace), Stream.of(arguments))
                .map(String::valueOf)
                .toList();
    }

    /** Starts a command in a process of its own, which prints to the given file. */
    public Process spawn(Path log, List<String> javaOptions, Object... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path")));
        command.addAll(javaOptions);
        command.add(Main.class.getName());
        command.addAll(line(folder, arguments));
        try {
            return new ProcessBuilder(command)
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public String ok(Object... arguments) {
        Outcome outcome = call(arguments);
        assertThat(outcome.exit())
                .as("%s printed:%n%s%s", Arrays.toString(arguments), outcome.out(), outcome.err())
                .isZero();
        return outcome.out();
    }

    /** Expects a clean refusal, and returns all that was printed. */
    public String refused(Object... arguments) {
        Outcome outcome = call(arguments);
        String printed = outcome.out() + outcome.err();
        assertThat(outcome.exit())
                .as("%s printed:%n%s", Arrays.toString(arguments), printed)
                .isEqualTo(1);
        assertThat(printed).doesNotContain("Loadstone itself failed", "\tat ");
        return printed;
    }

    /** What the command reports with {@code --json}, whether it succeeds or not. */
    public JsonNode json(Object... arguments) {
        Outcome outcome =
                call(Stream.concat(Stream.of(arguments), Stream.of("--json")).toArray());
        assertThat(outcome.out()).as(outcome.err()).isNotEmpty();
        try {
            return new ObjectMapper().readTree(outcome.out());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Path write(String name, String text) {
        return write(name, text.getBytes(StandardCharsets.UTF_8));
    }

    public Path write(String name, byte[] bytes) {
        try {
            Files.createDirectories(folder.resolve(name).getParent());
            return Files.write(folder.resolve(name), bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Makes the containers in the text hold exactly what it gives. The text starts on line 2 of design.lode. */
    public Site design(String text) {
        ok("import", write("design.lode", environment + text), "--prune");
        return this;
    }

    /** Imports the body as container {@code c}, with a plan {@code p} of all its tasks. */
    public Site planned(String body) {
        return design("container c {\n" + body + "\n}\nplan p { tasks c.* }");
    }

    public Site deployed(String body) {
        planned(body).ok("deploy");
        return this;
    }

    /** The result's CSV lines on {@code dw}, less the header. */
    public List<String> sql(String statements) {
        return sql("dw", statements);
    }

    public List<String> sql(String location, String statements) {
        return ok("sql", location, statements).lines().skip(1).toList();
    }

    /** One field of each task in a report, by the task's name. */
    public static Map<String, String> byTask(JsonNode report, String field) {
        Map<String, String> values = new LinkedHashMap<>();
        report.get("tasks")
                .forEach(task ->
                        values.put(task.get("name").asText(), task.get(field).asText()));
        return values;
    }

    /** Waits for something that another thread or process is about to do. The test's time-out bounds it. */
    public static void await(BooleanSupplier condition) throws InterruptedException {
        while (!condition.getAsBoolean()) {
            Thread.sleep(50);
        }
    }

    /** What validating a design with errors prints. */
    public String refusedDesign(String text) {
        return design(text).refused("validate");
    }
}
