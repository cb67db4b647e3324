package org.tiepoint.cli.internal.sfm;

import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;
import org.tiepoint.match.Features;
import org.tiepoint.match.ImagePair;
import org.tiepoint.match.ImagePairs;
import org.tiepoint.match.Matcher;
import picocli.CommandLine.Option;

/** The options that say which pairs of images to match. */
final class PairChoice {
  @Option(names = "--exhaustive", description = "Match every pair. This is the default.")
  private boolean exhaustive;

  @Option(
      names = "--sequential",
      paramLabel = "N",
      description = "Match each image with the next N, in the order of their names.")
  private @Nullable Integer overlap;

  @Option(
      names = "--list",
      paramLabel = "FILE",
      description = "Match the pairs in FILE: two image names a line.")
  private @Nullable Path list;

  @Option(
      names = "--likely",
      paramLabel = "N",
      description = "Match each image with the N that its features vote for in one shared index.")
  private @Nullable Integer likely;

  /** Finds the mistakes that need no features, before any long work. */
  void check(List<String> names) {
    if (Stream.of(exhaustive, overlap != null, list != null, likely != null).filter(b -> b).count()
        > 1) {
      throw new IllegalArgumentException(
          "choose one of --exhaustive, --sequential, --list and --likely");
    } else if (overlap != null && overlap < 1) {
      throw new IllegalArgumentException("--sequential must be at least 1, but is " + overlap);
    } else if (likely != null && likely < 1) {
      throw new IllegalArgumentException("--likely must be at least 1, but is " + likely);
    } else if (list != null) {
      PairList.read(list, names, List.of());
    }
  }

  /**
   * The pairs, which can be walked more than once.
   *
   * @param skipped images that a list may name, but that cannot be matched
   */
  Iterable<ImagePair> pairs(
      List<String> names, List<String> skipped, IntFunction<Features> features, Matcher matcher) {
    if (overlap != null) {
      return ImagePairs.sequential(names.size(), overlap);
    } else if (list != null) {
      return PairList.read(list, names, skipped);
    } else if (likely != null) {
      return ImagePairs.likely(names.size(), features, likely, matcher);
    }
    return ImagePairs.exhaustive(names.size());
  }

  static Stream<ImagePair> stream(Iterable<ImagePair> pairs) {
    return StreamSupport.stream(pairs.spliterator(), false);
  }
}
