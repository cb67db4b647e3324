package org.tiepoint.cli.internal.commands;

import picocli.CommandLine.Option;

/** The option of the commands that cannot do without a ratio test. */
final class Ratio {
  @Option(
      names = "--ratio",
      paramLabel = "R",
      description = "For the ratio test. Default: 0.8; learned descriptors want about 0.95.")
  float value = 0.8f;

  float checked() {
    if (!(value > 0 && value <= 1)) {
      throw new IllegalArgumentException("--ratio must be above 0 and at most 1, but is " + value);
    }
    return value;
  }
}
