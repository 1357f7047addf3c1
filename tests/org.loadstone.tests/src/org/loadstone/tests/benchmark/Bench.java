package org.loadstone.tests.benchmark;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.loadstone.tests.support.Folders;
import org.loadstone.tests.support.Storage;

/** A scratch workspace, in which each command is a process of the launcher that {@code LOADSTONE} names. */
final class Bench {
    private static final int MILLIS_PER_TICK = 10;

    private final Path folder = Folders.scratch();
    private final Map<String, String> environment = new HashMap<>();

    Bench() {
        this(Storage.EMBEDDED);
    }

    Bench(Storage repository) {
        run(Stream.concat(Stream.of("init"), repository.newOptions().stream()).toArray(String[]::new));
    }

    Path folder() {
        return folder;
    }

    Bench with(String variable, String value) {
        environment.put(variable, value);
        return this;
    }

    Path write(String name, byte[] bytes) {
        try {
            return Files.write(folder.resolve(name), bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Timing importDesign(String text) {
        return run(
                "import",
                write("design.lode", text.getBytes(StandardCharsets.UTF_8)).toString());
    }

    Timing shell(String line) {
        return time("", List.of("sh", "-c", line));
    }

    Timing run(String... arguments) {
        return expect("", arguments);
    }

    /** Fails unless the command succeeds and prints the text, so that work left undone is never timed. */
    Timing expect(String text, String... arguments) {
        List<String> command = new ArrayList<>(List.of(System.getenv("LOADSTONE")));
        command.addAll(List.of(arguments));
        return time(text, command);
    }

    Timing time(String text, List<String> command) {
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("printed.txt").toFile());
        builder.environment().putAll(environment);
        try {
            Duration used = usedByChildren();
            long start = System.nanoTime();
            int exit = builder.start().onExit().join().exitValue();
            Timing timing = new Timing(
                    Duration.ofNanos(System.nanoTime() - start),
                    usedByChildren().minus(used));
            String printed = printed();
            if (exit != 0 || !printed.contains(text)) {
                throw new AssertionError(command + " should succeed and print '" + text + "', but ended with:\n"
                        + printed.substring(Math.max(0, printed.length() - 1000)));
            }
            return timing;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** By the last command. */
    String printed() {
        return Folders.read(folder.resolve("printed.txt"));
    }

    /** The fields cutime and cstime of proc(5). */
    private static Duration usedByChildren() {
        String[] fields = Folders.read(Path.of("/proc/self/stat")).split(" ");
        return Duration.ofMillis((Long.parseLong(fields[15]) + Long.parseLong(fields[16])) * MILLIS_PER_TICK);
    }
}
