package org.tiepoint.cli.internal.commands;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option of the commands that change a model. */
final class ChangedModel {
  @Option(
      names = {"-o", "--out", "--output"},
      paramLabel = "MODEL",
      description = "Save the result here. Default: in place.")
  @Nullable Path out;

  Path fileFor(Path model) {
    return requireNonNullElse(out, model);
  }
}
