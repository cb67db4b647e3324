package org.tiepoint.cli.internal.sfm;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;
import org.tiepoint.cli.internal.console.WrongUsage;
import org.tiepoint.internal.Internals;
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
      names = "--doubling",
      description = "With --sequential: the N are 1, 2, 4, 8... images on, as in COLMAP.")
  private boolean doubling;

  @Option(
      names = "--rig",
      description =
          "With --sequential: each subfolder is a camera, and images of one name are one frame."
              + " Rigs that a database records need no option.")
  private boolean rig;

  @Option(
      names = "--list",
      paramLabel = "FILE",
      description = "Match the pairs in FILE: two image names a line.")
  private @Nullable Path list;

  @Option(
      names = "--likely",
      paramLabel = "N",
      description =
          "Match each image with the N that rank best for it. With --sequential, these are N more,"
              + " which close loops.")
  private @Nullable Integer likely;

  @Option(
      names = "--likely-ratio",
      paramLabel = "R",
      description = "For the ranking's ratio test. Default: 0.8, or 0.95 for learned descriptors.")
  private @Nullable Float likelyRatio;

  /** Finds the mistakes that need no features, before any long work. */
  void check(List<String> names) {
    WrongUsage.checkRatio("--likely-ratio", likelyRatio);
    if (Stream.of(exhaustive, overlap != null || likely != null, list != null)
            .filter(b -> b)
            .count()
        > 1) {
      throw new WrongUsage(
          "choose one of --exhaustive, --sequential, --list and --likely; only --sequential and"
              + " --likely combine");
    } else if (overlap == null && (doubling || rig)) {
      throw new WrongUsage((rig ? "--rig" : "--doubling") + " needs --sequential");
    } else if (likelyRatio != null && likely == null) {
      throw new WrongUsage("--likely-ratio needs --likely");
    } else if (overlap != null && overlap < 1) {
      throw new WrongUsage("--sequential must be at least 1, but is " + overlap);
    } else if (likely != null && likely < 1) {
      throw new WrongUsage("--likely must be at least 1, but is " + likely);
    } else if (list != null) {
      PairList.read(list, names, List.of());
    } else if (rig) {
      Rig.frames(names);
    }
  }

  /**
   * The pairs, which can be walked more than once.
   *
   * @param skipped images that a list may name, but that cannot be matched
   * @param frameOf by image, the frame of a rig, where that is recorded
   */
  Iterable<ImagePair> pairs(
      List<String> names,
      List<String> skipped,
      Map<Integer, Long> frameOf,
      IntFunction<Features> features,
      Matcher matcher) {
    if (list != null) {
      return PairList.read(list, names, skipped);
    } else if (overlap == null && likely == null) {
      return ImagePairs.exhaustive(names.size());
    }
    Iterable<ImagePair> inOrder =
        overlap == null ? List.of() : inOrder(names, skipped, frameOf, overlap);
    return likely == null || names.isEmpty()
        ? inOrder
        : ImagePairs.withLikely(
            inOrder, names.size(), features, likely, ratio(features, names.size()), matcher);
  }

  private Iterable<ImagePair> inOrder(
      List<String> names, List<String> skipped, Map<Integer, Long> frameOf, int count) {
    if (!rig) {
      return Rig.expanded(following(names.size(), count), frameOf);
    }
    // A skipped image keeps its frame, so that the later ones of its camera do not slip.
    List<List<Integer>> frames =
        Rig.frames(Stream.concat(names.stream(), skipped.stream()).toList()).stream()
            .map(frame -> frame.stream().filter(image -> image < names.size()).toList())
            .filter(frame -> !frame.isEmpty())
            .toList();
    return ImagePairs.rig(frames, following(frames.size(), count));
  }

  private Iterable<ImagePair> following(int length, int count) {
    return doubling ? ImagePairs.doubling(length, count) : ImagePairs.sequential(length, count);
  }

  /** COLMAP keeps SIFT as bytes, so floats are learned descriptors. */
  private float ratio(IntFunction<Features> features, int images) {
    if (likelyRatio != null) {
      return likelyRatio;
    }
    boolean learned =
        IntStream.range(0, images)
            .mapToObj(image -> features.apply(image).descriptors())
            .filter(rows -> rows.rows() > 0)
            .limit(1)
            .anyMatch(rows -> !Internals.isHeldAsBytes(rows));
    return learned ? 0.95f : 0.8f;
  }

  static Stream<ImagePair> stream(Iterable<ImagePair> pairs) {
    return StreamSupport.stream(pairs.spliterator(), false);
  }
}
