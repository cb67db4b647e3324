package org.tiepoint.cli.internal.commands;

import java.util.List;
import org.tiepoint.cli.internal.console.Report;
import org.tiepoint.match.Matcher;

/** Tells which index a model has. */
final class IndexLine {
  private IndexLine() {}

  /** The last line of the explanation is about this JVM's kernels, and not about the model. */
  static void print(Matcher matcher, Report report) {
    List<String> lines = matcher.explain().lines().toList();
    report.line("Index        " + String.join("; ", lines.subList(0, lines.size() - 1)));
    report.detail("Kernels      " + lines.get(lines.size() - 1));
  }
}
