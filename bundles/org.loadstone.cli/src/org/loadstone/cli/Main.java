package org.loadstone.cli;

import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The command line's entry point. */
public final class Main {
    private static final long LONGEST_ROLLBACK_SECONDS = 60;

    private Main() {}

    public static void main(String[] arguments) {
        Terminal terminal = new Terminal(
                writer(FileDescriptor.out), writer(FileDescriptor.err), Boolean.getBoolean("loadstone.terminal"));
        CompletableFuture<Integer> exit = new CompletableFuture<>();
        // Ctrl-C starts the JVM's shutdown. This holds it up until the command has rolled back and said so.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            if (!exit.isDone()) {
                terminal.monitor().setCanceled(true);
                Runtime.getRuntime()
                        .halt(exit.completeOnTimeout(1, LONGEST_ROLLBACK_SECONDS, TimeUnit.SECONDS)
                                .join());
            }
        }));
        try {
            exit.complete(Cli.run(terminal, arguments));
        } finally {
            exit.complete(1);
        }
        System.exit(exit.join());
    }

    private static PrintWriter writer(FileDescriptor stream) {
        return new PrintWriter(new BufferedWriter(
                new OutputStreamWriter(new FileOutputStream(stream), StandardCharsets.UTF_8), 1 << 16));
    }
}
