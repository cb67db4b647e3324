package org.tiepoint.verify.internal;

import static org.tiepoint.verify.internal.Thresholds.MIN_BREADTH;
import static org.tiepoint.verify.internal.Thresholds.MIN_DOUBTFUL_OVERLAP;
import static org.tiepoint.verify.internal.Thresholds.MIN_OVERLAP;

import it.unimi.dsi.fastutil.floats.FloatArrayList;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.tiepoint.match.Keypoints;
import org.tiepoint.match.internal.select.Extent;
import org.tiepoint.verify.Verdict;

/**
 * How much agrees of what both images should show.
 *
 * @param share of its area
 * @param breadth of its width, across the direction in which that is least. A line of text covers
 *     little of it, and a room behind a moving person much.
 */
record Overlap(double share, double breadth) {
  /** There are about as many cells as matches, so that a few matches can agree everywhere too. */
  private static final int LEAST_CELLS = 16;

  private static final int MOST_CELLS = 600;

  /** Likewise for the bands across one direction, of which each should hold a few matches. */
  private static final int LEAST_BANDS = 6;

  private static final int MOST_BANDS = 40;
  private static final int MATCHES_PER_BAND = 2;
  private static final int DIRECTIONS = 12;

  /** More cells or bands than fit across the thinnest image. Only strays wrap round. */
  private static final int ACROSS = 128;

  /** A cell counts in full from so many keypoints, as one or two may well go unmatched. */
  private static final int FULL_CELL = 3;

  /**
   * The image that does better gives the share, since the other may be sharper and have keypoints
   * in more places.
   *
   * @param plane predicts the overlap; without one, it is all of each image
   */
  static Overlap of(@Nullable Mapping plane, Correspondences agreeing) {
    float[] first = shared(agreeing.first, plane, agreeing.second);
    float[] second =
        shared(agreeing.second, plane == null ? null : plane.inverse(), agreeing.first);
    return new Overlap(
        Math.max(area(first, agreeing.from), area(second, agreeing.to)),
        Math.max(breadth(first, agreeing.from), breadth(second, agreeing.to)));
  }

  /**
   * The verdict on a fit that has passed all other tests.
   *
   * @param doubtful whether a stamp or a look-alike would give such a fit
   */
  Outcome judge(Fit fit, boolean doubtful) {
    if (doubtful ? share >= MIN_DOUBTFUL_OVERLAP && breadth >= MIN_BREADTH : share >= MIN_OVERLAP) {
      return Outcome.verified(fit, share);
    }
    String reason =
        String.format(
            Locale.ROOT,
            "%d matches agree, but on only %.0f%% of what both images should show",
            fit.inliers().size(),
            100 * share);
    return new Outcome(Verdict.PARTIAL, reason, null, share, null);
  }

  /** The positions of the keypoints that a mapping takes into the other image. */
  private static float[] shared(Keypoints points, @Nullable Mapping mapping, Keypoints other) {
    Extent target = Extent.of(other);
    FloatArrayList shared = new FloatArrayList();
    float[] image = new float[2];
    for (int i = 0; i < points.size(); i++) {
      float x = points.x(i);
      float y = points.y(i);
      if (mapping != null) {
        mapping.map(x, y, image, 0);
      }
      if (mapping == null || (target.contains(image[0], image[1]) && mapping.areaScale(x, y) > 0)) {
        shared.add(x);
        shared.add(y);
      }
    }
    return shared.toFloatArray();
  }

  private static double area(float[] keypoints, float[] agreeing) {
    Extent extent = Extent.of(Keypoints.of(keypoints));
    int cells = Math.max(LEAST_CELLS, Math.min(MOST_CELLS, agreeing.length / 2));
    double side = Math.sqrt(extent.area() / cells);
    return share(
        keypoints,
        agreeing,
        (x, y) ->
            numbered((x - extent.left()) / side) * ACROSS + numbered((y - extent.top()) / side),
        ACROSS * ACROSS);
  }

  private static double breadth(float[] keypoints, float[] agreeing) {
    Extent extent = Extent.of(Keypoints.of(keypoints));
    int bands = Math.max(LEAST_BANDS, Math.min(MOST_BANDS, agreeing.length / 2 / MATCHES_PER_BAND));
    double width = Math.sqrt(extent.area()) / bands;
    double least = 1;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
      double across = StrictMath.cos(Math.PI * direction / DIRECTIONS) / width;
      double down = StrictMath.sin(Math.PI * direction / DIRECTIONS) / width;
      Cells band =
          (x, y) -> numbered(Math.floor((x - extent.left()) * across + (y - extent.top()) * down));
      least = Math.min(least, share(keypoints, agreeing, band, ACROSS));
    }
    return least;
  }

  private static int numbered(double cell) {
    return (int) cell & (ACROSS - 1);
  }

  /** Of the cells with keypoints, this share has a match that agrees. */
  private static double share(float[] keypoints, float[] agreeing, Cells cells, int count) {
    boolean[] agreed = new boolean[count];
    for (int at = 0; at < agreeing.length; at += 2) {
      agreed[cells.at(agreeing[at], agreeing[at + 1])] = true;
    }
    byte[] weights = new byte[count];
    int all = 0;
    int part = 0;
    for (int at = 0; at < keypoints.length; at += 2) {
      int cell = cells.at(keypoints[at], keypoints[at + 1]);
      if (weights[cell] < FULL_CELL) {
        weights[cell]++;
        all++;
        part += agreed[cell] ? 1 : 0;
      }
    }
    return part / Math.max(1.0, all);
  }

  /** A way to cut an image into numbered cells. */
  private interface Cells {
    int at(float x, float y);
  }
}
