package org.tiepoint.cli.internal.commands;

import org.jspecify.annotations.Nullable;
import org.tiepoint.cli.internal.console.WrongUsage;
import org.tiepoint.internal.Internals;
import org.tiepoint.match.Features;
import org.tiepoint.verify.Verifier;
import picocli.CommandLine.Option;

/** The option of the commands that cannot do without a ratio test. */
final class Ratio {
  private static final float USUAL = 0.8f;

  @Option(
      names = "--ratio",
      paramLabel = "R",
      description = "For the ratio test. Default: 0.8, or 0.95 for learned descriptors.")
  @Nullable Float value;

  /** The ratio for what a detector finds. */
  float checked() {
    WrongUsage.checkRatio("--ratio", value);
    return value != null ? value : USUAL;
  }

  float suiting(Features features) {
    return value != null ? checked() : Internals.ratioFor(features);
  }

  Verifier applyTo(Verifier verifier) {
    return value != null ? verifier.ratio(checked()) : verifier;
  }
}
