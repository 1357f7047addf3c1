package org.loadstone.cli;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.eclipse.core.runtime.OperationCanceledException;
import org.loadstone.model.design.Kind;
import org.loadstone.model.design.LoadstoneException;
import org.loadstone.model.design.ObjectRef;
import org.loadstone.workspace.Workspace;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The options that every command shares, and how failures become messages and exit codes. */
@Command(
        name = "loadstone",
        versionProvider = Cli.Version.class,
        description = "Designs, deploys and runs data-warehouse loads.",
        synopsisSubcommandLabel = "COMMAND")
public final class Cli {

    private static final Map<String, Class<?>> COMMANDS = commands();

    @Option(
            names = {"-w", "--workspace"},
            paramLabel = "FOLDER",
            scope = ScopeType.INHERIT,
            description = "The workspace. Default: the current folder.")
    private Path folder;

    @Option(
            names = "--config",
            paramLabel = "NAME",
            scope = ScopeType.INHERIT,
            description = "The configuration to use in place of the active one.")
    private String configuration;

    @Option(names = "--debug", scope = ScopeType.INHERIT, description = "Show stack traces.")
    private boolean debug;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    private boolean help;

    @Option(names = "--version", versionHelp = true, description = "Show the version.")
    private boolean version;

    private final Terminal terminal;

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"Loadstone " + Workspace.productVersion()};
        }
    }

    private Cli(Terminal terminal) {
        this.terminal = terminal;
    }

    private static Map<String, Class<?>> commands() {
        Map<String, Class<?>> commands = new LinkedHashMap<>();
        commands.put("demo", DemoCommand.class);
        commands.put("workbench", WorkbenchCommand.class);
        commands.put("init", InitCommand.class);
        commands.put("repository", RepositoryCommand.class);
        commands.put("backup", BackupCommand.class);
        commands.put("import", ImportCommand.class);
        commands.put("export", ExportCommand.class);
        commands.put("format", FormatCommand.class);
        commands.put("validate", ValidateCommand.class);
        commands.put("list", ListCommand.class);
        commands.put("show", ShowCommand.class);
        commands.put("history", HistoryCommand.class);
        commands.put("restore", RestoreCommand.class);
        commands.put("delete", DeleteCommand.class);
        commands.put("rename", RenameCommand.class);
        commands.put("references", ReferencesCommand.class);
        commands.put("lineage", LineageCommand.class);
        commands.put("reference", ReferenceCommand.class);
        commands.put("clones", ClonesCommand.class);
        commands.put("compare", CompareCommand.class);
        commands.put("patch", PatchCommand.class);
        commands.put("ping", PingCommand.class);
        commands.put("reverse", ReverseCommand.class);
        commands.put("stage", StageCommand.class);
        commands.put("config", ConfigCommand.class);
        commands.put("data", DataCommand.class);
        commands.put("sql", SqlCommand.class);
        commands.put("preview", PreviewCommand.class);
        commands.put("plan", PlanCommand.class);
        commands.put("deploy", DeployCommand.class);
        commands.put("run", RunCommand.class);
        commands.put("runs", RunsCommand.class);
        commands.put("backfill", BackfillCommand.class);
        commands.put("backfills", BackfillsCommand.class);
        commands.put("slots", SlotsCommand.class);
        commands.put("schedules", SchedulesCommand.class);
        commands.put("scheduler", SchedulerCommand.class);
        commands.put("dates", DatesCommand.class);
        commands.put("retries", RetriesCommand.class);
        commands.put("reconcile", ReconcileCommand.class);
        commands.put("catalog", CatalogCommand.class);
        commands.put("completion", CompletionCommand.class);
        commands.put("whoami", WhoamiCommand.class);
        commands.put("users", UsersCommand.class);
        commands.put("grant", GrantCommands.Give.class);
        commands.put("revoke", GrantCommands.Revoke.class);
        commands.put("grants", GrantCommands.ListAll.class);
        return commands;
    }

    /** Returns the exit code: 0 for success, 1 for work that failed or was refused, 2 for wrong usage. */
    public static int run(Terminal terminal, String... arguments) {

        String named = commandIn(arguments);
        Preloading preloading = new Preloading(named);
        // Reading every command's annotations would be a tenth of a short command's time.
        CommandLine line = withCommands(terminal, name -> !COMMANDS.containsKey(named) || name.equals(named));
        Cli cli = line.getCommand();
        line.setOut(terminal.out())
                .setErr(terminal.err())
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true);
        line.setUnmatchedOptionsArePositionalParams(named.equals("sql"));
        line.registerConverter(ObjectRef.class, text -> converted(() -> ObjectRef.parse(text)));
        line.registerConverter(ChildRef.class, text -> converted(() -> ChildRef.parse(text)));
        line.registerConverter(Kind.class, text -> converted(() -> Kind.parse(text)));
        line.setParameterExceptionHandler((misuse, given) -> cli.reportMisuse(misuse));
        line.setExecutionExceptionHandler((failure, command, parsed) -> cli.report(failure));
        try {
            preloading.awaitModel();
            return line.execute(arguments);
        } finally {
            terminal.out().flush();
            terminal.err().flush();
            preloading.awaitAll();
        }
    }

    static CommandLine withCommands(Terminal terminal, Predicate<String> wanted) {
        CommandLine line = new CommandLine(new Cli(terminal));
        COMMANDS.keySet().stream().filter(wanted).forEach(name -> line.addSubcommand(name, COMMANDS.get(name)));
        return line;
    }

    private static String commandIn(String... arguments) {
        int at = 0;
        while (at < arguments.length && arguments[at].startsWith("-")) {
            at += List.of("-w", "--workspace", "--config").contains(arguments[at]) ? 2 : 1;
        }
        boolean helpFirst = Arrays.asList(arguments).subList(0, Math.min(at, arguments.length)).stream()
                .anyMatch(List.of("-h", "--help")::contains);
        return at < arguments.length && !helpFirst ? arguments[at] : "";
    }

    static <T> T converted(Supplier<T> conversion) {
        try {
            return conversion.get();
        } catch (LoadstoneException e) {
            throw new CommandLine.TypeConversionException(e.getMessage());
        }
    }

    /** The whole help would push the cause off the screen, so it comes only where a command is missing. */
    private int reportMisuse(CommandLine.ParameterException misuse) {
        CommandLine command = misuse.getCommandLine();
        terminal.tell(misuse.getMessage().replaceFirst("positional parameter at index \\S+ \\((.*?)\\)", "$1"));
        // Where objects are optional, picocli passes over a word that names none without saying why.
        if (misuse instanceof CommandLine.UnmatchedArgumentException unmatched
                && !unmatched.isUnknownOption()
                && command.getCommandSpec().positionalParameters().stream().anyMatch(Cli::takesObjects)) {
            terminal.tell("To name an object, write " + ObjectRef.FORMS);
        }
        CommandLine.UnmatchedArgumentException.printSuggestions(misuse, terminal.err());
        if (misuse.getMessage().equals("Missing required subcommand")) {
            command.usage(terminal.err());
        } else {
            terminal.tell("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
        }
        return CommandLine.ExitCode.USAGE;
    }

    private static boolean takesObjects(CommandLine.Model.PositionalParamSpec parameter) {
        return parameter.isMultiValue()
                && List.of(ObjectRef.class, ChildRef.class).contains(parameter.auxiliaryTypes()[0]);
    }

    private int report(Exception failure) {
        terminal.status("");
        if (failure instanceof OperationCanceledException) {
            terminal.tell("Stopped.");
        } else if (failure instanceof LoadstoneException || failure instanceof InvalidPathException) {
            terminal.tell(failure.getMessage());
        } else {
            terminal.tell(
                    "Loadstone itself failed: " + failure + (debug ? "" : ". Run it again with --debug to see where."));
        }
        if (debug) {
            failure.printStackTrace(terminal.err());
        }
        return CommandLine.ExitCode.SOFTWARE;
    }

    Optional<Path> namedFolder() {
        return Optional.ofNullable(folder);
    }

    Path folder() {
        return namedFolder().orElse(Path.of("").toAbsolutePath());
    }

    /** Null for the active one. */
    String configuration() {
        return configuration;
    }

    Terminal terminal() {
        return terminal;
    }
}
