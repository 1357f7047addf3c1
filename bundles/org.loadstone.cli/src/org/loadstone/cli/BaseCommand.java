package org.loadstone.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** A command only maps its options onto an operation, and prints the result. */
abstract class BaseCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    /** Returns whether it succeeded. */
    abstract boolean run(Terminal terminal);

    @Override
    public Integer call() {
        return run(cli().terminal()) ? 0 : 1;
    }

    Cli cli() {
        return (Cli) spec.root().userObject();
    }

    RuntimeException wrongUsage(String message) {
        return new ParameterException(spec.commandLine(), message);
    }
}
