package org.tiepoint.cli.internal.commands;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import org.tiepoint.cli.internal.Text;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** A command's result, as lines and as JSON. Nothing is printed until all work has succeeded. */
final class Report {
  @Spec(Spec.Target.MIXEE)
  CommandSpec command = CommandSpec.create();

  @Option(names = "--json", description = "Print the result as JSON.")
  boolean asJson;

  final ObjectNode json = JsonNodeFactory.instance.objectNode();
  private final List<String> lines = new ArrayList<>();

  void line(String text) {
    lines.add(Text.oneLine(text));
  }

  void print() {
    PrintWriter out = command.commandLine().getOut();
    if (asJson) {
      out.println(json.toPrettyString());
    } else {
      lines.forEach(out::println);
    }
  }

  static double secondsSince(long nanoTime) {
    return (System.nanoTime() - nanoTime) / 1e9;
  }
}
