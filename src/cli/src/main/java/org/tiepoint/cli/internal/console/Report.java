package org.tiepoint.cli.internal.console;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/**
 * All that a command says. Its result is gathered both as lines and as JSON, and printed once the
 * work has succeeded. Notices go to standard error at once.
 */
public final class Report {
  @Spec(Spec.Target.MIXEE)
  CommandSpec command = CommandSpec.create();

  @Option(names = "--json", description = "Print the result as JSON.")
  boolean asJson;

  @Option(names = "--verbose", description = "Also print how the work was done.")
  boolean verbose;

  public final ObjectNode json = JsonNodeFactory.instance.objectNode();
  private final List<String> lines = new ArrayList<>();

  public void line(String text) {
    lines.add(Text.oneLine(text));
  }

  /** A line that only {@code --verbose} shows. */
  public void detail(String text) {
    if (verbose) {
      line(text);
    }
  }

  /** Users' text belongs in the values, never in the format. */
  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency.
  public void line(String format, Object first, Object... more) {
    List<Object> values = new ArrayList<>(List.of(more));
    values.add(0, first);
    line(String.format(Locale.ROOT, format, values.toArray()));
  }

  /** Tells of something that was left out, changed or doubtful, and is no failure. */
  public void notice(String text) {
    Progress.endLine();
    command.commandLine().getErr().println(Text.oneLine(text));
  }

  /** Prints the lines so far, for results that take minutes to come. */
  public void flush() {
    if (!asJson) {
      lines.forEach(command.commandLine().getOut()::println);
    }
    lines.clear();
  }

  public void print() {
    print(json);
  }

  /** For a result whose JSON is not an object. */
  public void print(JsonNode result) {
    flush();
    if (asJson) {
      command.commandLine().getOut().println(result.toPrettyString());
    }
  }

  /** For a short summary, whose JSON is one line, as suits a log. */
  public void printSummary() {
    flush();
    if (asJson) {
      command.commandLine().getOut().println(json);
    }
  }

  public static double secondsSince(long nanoTime) {
    return (System.nanoTime() - nanoTime) / 1e9;
  }
}
