package org.tiepoint.cli.internal.sfm;

import org.jspecify.annotations.Nullable;
import org.tiepoint.cli.internal.console.Threads;
import org.tiepoint.cli.internal.console.WrongUsage;
import org.tiepoint.data.Descriptors;
import org.tiepoint.data.Metric;
import org.tiepoint.match.Matcher;
import picocli.CommandLine.Option;

/** The options that say how to search. */
final class SearchOptions {
  @Option(
      names = "--index",
      paramLabel = "SPEC",
      description =
          "The index of each image, such as exact. Default: chosen from the data, or exact for"
              + " ALIKED.")
  private @Nullable String spec;

  /** COLMAP searches SIFT approximately and ALIKED exactly. */
  Matcher matcher(FeatureType type, Threads threads) {
    String chosen = spec != null ? spec : type == FeatureType.SIFT ? "default" : "exact";
    Matcher matcher = WrongUsage.ifRefused(() -> Matcher.create(chosen));
    Metric metric = matcher.spec().metricFor(Descriptors.Type.BYTE);
    if (metric != Metric.L2) {
      throw new WrongUsage(
          "COLMAP's neighbours are found by L2, not by "
              + metric
              + "; remove metric= from --index");
    }
    return threads.limit(matcher);
  }
}
