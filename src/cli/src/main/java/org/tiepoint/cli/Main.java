package org.tiepoint.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.PrintWriter;
import java.util.List;
import org.tiepoint.cli.internal.bench.BenchCommand;
import org.tiepoint.cli.internal.commands.FindCommand;
import org.tiepoint.cli.internal.commands.IndexCommand;
import org.tiepoint.cli.internal.commands.MatchCommand;
import org.tiepoint.cli.internal.commands.ModelCommand;
import org.tiepoint.cli.internal.commands.QueryCommand;
import org.tiepoint.cli.internal.commands.TuneCommand;
import org.tiepoint.cli.internal.console.Failures;
import org.tiepoint.cli.internal.console.Shutdown;
import org.tiepoint.cli.internal.console.Text;
import org.tiepoint.cli.internal.console.WrongUsage;
import org.tiepoint.cli.internal.sfm.ColmapCommand;
import org.tiepoint.cli.internal.sfm.PairsCommand;
import org.tiepoint.match.Matcher;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ScopeType;

/** The {@code tiepoint} command. Every failure is one line on standard error. */
@Command(
    name = "tiepoint",
    description = "Matches image features.",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    scope = ScopeType.INHERIT,
    sortOptions = false,
    usageHelpWidth = 100)
public final class Main {
  /** In the order of the help. */
  private static final List<Class<?>> COMMANDS =
      List.of(
          MatchCommand.class,
          FindCommand.class,
          IndexCommand.class,
          QueryCommand.class,
          ModelCommand.class,
          TuneCommand.class,
          PairsCommand.class,
          ColmapCommand.class,
          BenchCommand.class,
          CommandLine.HelpCommand.class);

  private Main() {}

  /** Runs a command and exits with its status. */
  public static void main(String[] args) {
    System.setProperty("java.awt.headless", "true");
    Shutdown.install();
    if (args.length > 1 && args[0].equals("colmap")) {
      ColmapCommand.loadDriverMeanwhile();
    } else if (args.length > 1) {
      Matcher.warmUp();
    }
    int status =
        run(
            new PrintWriter(System.out, true, UTF_8),
            new PrintWriter(System.err, true, UTF_8),
            args);
    // After a signal, the status is the signal's.
    if (!Shutdown.hasBegun()) {
      System.exit(status);
    }
  }

  /**
   * Runs a command, and returns 0 for success, 1 for a failure, 2 for wrong usage, or 3 if {@code
   * find} does not find.
   */
  public static int run(PrintWriter out, PrintWriter err, String... args) {
    CommandLine command =
        withCommands(args)
            .setOut(out)
            .setErr(err)
            .setCaseInsensitiveEnumValuesAllowed(true)
            // A file name may start with "@".
            .setExpandAtFiles(false)
            .setParameterExceptionHandler(
                (e, unused) -> {
                  String name = e.getCommandLine().getCommandSpec().qualifiedName();
                  return fail(err, e.getMessage() + " (see '" + name + " --help')", ExitCode.USAGE);
                })
            .setExecutionExceptionHandler(
                (e, unused, parsed) ->
                    fail(
                        err,
                        Failures.describe(e),
                        e instanceof WrongUsage ? ExitCode.USAGE : ExitCode.SOFTWARE));
    try {
      int status = command.execute(args.length == 0 ? new String[] {"--help"} : args);
      return out.checkError()
          ? fail(
              err,
              "cannot write to standard output: its disk is full, or its reader has closed it",
              ExitCode.SOFTWARE)
          : status;
    } catch (Error e) {
      return fail(err, Failures.describe(e), ExitCode.SOFTWARE);
    } finally {
      out.flush();
      err.flush();
    }
  }

  /** Setting up every command takes a fifth of a second, so one that is named stands alone. */
  static CommandLine withCommands(String... args) {
    CommandLine main = new CommandLine(new Main());
    String first = args.length == 0 || args[0].equals("help") ? "" : args[0];
    List<Class<?>> named =
        COMMANDS.stream()
            .filter(type -> type.getAnnotation(Command.class).name().equals(first))
            .toList();
    (named.isEmpty() ? COMMANDS : named).forEach(main::addSubcommand);
    return main;
  }

  private static int fail(PrintWriter err, String message, int status) {
    if (!Shutdown.hasBegun()) {
      err.println("tiepoint: " + Text.oneLine(message.strip()));
    }
    return status;
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Main.class.getPackage().getImplementationVersion();
      return new String[] {"tiepoint " + requireNonNullElse(version, "(unpackaged)")};
    }
  }
}
