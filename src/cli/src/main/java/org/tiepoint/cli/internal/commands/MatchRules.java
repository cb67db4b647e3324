package org.tiepoint.cli.internal.commands;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;
import org.tiepoint.cli.internal.console.WrongUsage;
import org.tiepoint.internal.Internals;
import org.tiepoint.match.Features;
import org.tiepoint.match.MatchOptions;
import picocli.CommandLine.Option;

/** The options that say which nearest neighbours count as matches. */
final class MatchRules {
  /**
   * The tests for one pair.
   *
   * @param locallyAffine whether agreeing with the matches around it is enough for a match
   */
  record Tests(@Nullable Float ratio, boolean mutual, boolean locallyAffine) {
    MatchOptions options() {
      MatchOptions options = ratio == null ? MatchOptions.nearest() : MatchOptions.ratio(ratio);
      options = mutual ? options.mutual() : options;
      return locallyAffine ? options.orLocallyAffine() : options;
    }

    /** What follows a number of matches. */
    String describe() {
      return (mutual ? "mutual " : "")
          + (ratio == null ? "matches with no ratio test" : "matches at ratio " + ratio);
    }
  }

  @Option(
      names = "--ratio",
      paramLabel = "R",
      description =
          "Keep only what passes this ratio test. Default: the local affine filter, beside a ratio"
              + " of 0.8 or, for learned descriptors, the mutual check.")
  @Nullable Float ratio;

  @Option(names = "--no-ratio", description = "Turn the ratio test and that filter off.")
  boolean noRatio;

  @Option(names = "--mutual", description = "Keep a match only if each is the other's nearest.")
  boolean mutual;

  void check() {
    if (noRatio && ratio != null) {
      throw new WrongUsage("give either --ratio or --no-ratio, not both");
    }
    WrongUsage.checkRatio("--ratio", ratio);
  }

  Tests forPair(Features first, Features second) {
    boolean byDefault = ratio == null && !noRatio;
    boolean learned = byDefault && Internals.isLearned(first);
    return new Tests(
        noRatio || learned ? null : requireNonNullElse(ratio, Internals.ratioFor(first)),
        mutual || learned,
        byDefault && !mutual && first.keypoints().isPresent() && second.keypoints().isPresent());
  }
}
