package org.tiepoint.cli.internal.commands;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;
import org.tiepoint.match.MatchOptions;
import picocli.CommandLine.Option;

/** The options that say which nearest neighbours count as matches. */
final class MatchRules {
  private static final float USUAL_RATIO = 0.8f;

  @Option(names = "--ratio", paramLabel = "R", description = "For the ratio test. Default: 0.8.")
  @Nullable Float ratio;

  @Option(
      names = "--no-ratio",
      description = "Turn the ratio test off. With --mutual, this suits learned descriptors.")
  boolean noRatio;

  @Option(names = "--mutual", description = "Keep a match only if each is the other's nearest.")
  boolean mutual;

  MatchOptions options() {
    if (noRatio && ratio != null) {
      throw new IllegalArgumentException("give either --ratio or --no-ratio, not both");
    } else if (!(ratio() > 0 && ratio() <= 1)) {
      throw new IllegalArgumentException("--ratio must be above 0 and at most 1, but is " + ratio);
    }
    MatchOptions options = noRatio ? MatchOptions.nearest() : MatchOptions.ratio(ratio());
    return mutual ? options.mutual() : options;
  }

  private float ratio() {
    return requireNonNullElse(ratio, USUAL_RATIO);
  }

  /** What follows a number of matches. */
  String describe() {
    return (mutual ? "mutual " : "")
        + (noRatio ? "matches with no ratio test" : "matches at ratio " + ratio());
  }
}
