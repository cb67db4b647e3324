package org.tiepoint.verify.internal;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.internal.Buckets;
import org.tiepoint.match.Keypoints;
import org.tiepoint.match.Match;
import org.tiepoint.match.internal.select.Extent;
import org.tiepoint.verify.Geometry;

/**
 * Pairs the keypoints of an image with those of a flipped copy, with no help from descriptors:
 * ORB's do not survive a flip. Keypoints whose angles mirror each other vote for a scale and a
 * shift.
 */
final class FlipVote {

  private static final int VOTERS = 64;

  /** A flip mirrors an angle exactly, and resizing disturbs it by less than this. */
  private static final int DEGREES = 10;

  /** Sizes may be off by a little more than one level of ORB's pyramid. */
  private static final float SIZE_FACTOR = 1.3f;

  /** The symmetric parts of a scene fit at nearly the true scale. A step moves no vote far. */
  private static final double SCALE_STEP = 1.02;

  private static final int STEPS = 8;

  /** Shifts are counted in a square of so many bins a side. */
  private static final int BINS = 96;

  private final Keypoints first;
  private final Keypoints second;
  private final float tolerance;
  private final boolean sized;
  private final double scale;
  private final Extent shifts;
  private final double bin;
  private final float centreX;
  private final float centreY;

  /** The keypoints of the first image, by whole degrees. */
  private final Buckets byAngle;

  /** Keypoints of the second image, spread over the place where the fit has its inliers. */
  private final IntArrayList voters = new IntArrayList();

  FlipVote(Correspondences inliers, float tolerance) {
    this.first = inliers.first;
    this.second = inliers.second;
    this.tolerance = tolerance;
    this.shifts = Extent.of(first).widened();
    Extent place = Extent.of(Keypoints.of(inliers.to));
    this.sized = first.hasDiameters() && second.hasDiameters();
    this.scale =
        sized
            ? medianGrowth(inliers)
            : place.diagonal() / Extent.of(Keypoints.of(inliers.from)).diagonal();
    this.centreX = (place.left() + place.right()) / 2;
    this.centreY = (place.top() + place.bottom()) / 2;
    this.bin = Math.max(shifts.right() - shifts.left(), shifts.bottom() - shifts.top()) / BINS;
    int[] degrees = new int[first.size()];
    Arrays.setAll(degrees, i -> Math.floorMod(Math.round(first.angle(i)), 360));
    this.byAngle = Buckets.sort(degrees, degrees.length, 360);
    chooseVoters(Math.max(place.diagonal() / 2, scale * shifts.diagonal() / 5));
  }

  private static double medianGrowth(Correspondences matches) {
    double[] growths = new double[matches.size()];
    Arrays.setAll(
        growths,
        i ->
            matches.second.diameter(matches.match(i).row())
                / matches.first.diameter(matches.match(i).query()));
    Arrays.sort(growths);
    return growths[growths.length / 2];
  }

  /**
   * ORB finds a corner at many sizes, which would all vote alike. A smaller copy lacks the finest.
   */
  private void chooseVoters(double radius) {
    Spots taken = new Spots((float) (bin * scale));
    IntArrayList apart = new IntArrayList();
    double finest = Double.POSITIVE_INFINITY;
    for (int i = 0; i < first.size(); i++) {
      finest = Math.min(finest, scale * first.diameter(i) / Math.sqrt(SIZE_FACTOR));
    }
    for (int i = 0; i < second.size(); i++) {
      float[] point = {second.x(i), second.y(i)};
      if (Math.abs(point[0] - centreX) + Math.abs(point[1] - centreY) <= radius
          && (!sized || second.diameter(i) >= finest)
          && !taken.has(point, 0)) {
        taken.add(point, 0);
        apart.add(i);
      }
    }
    for (int i = 0, count = Math.min(VOTERS, apart.size()); i < count; i++) {
      voters.add(apart.getInt((int) ((long) i * apart.size() / count)));
    }
  }

  /**
   * Returns the flip that wins, or null if it takes too few of the voters onto a keypoint.
   *
   * @param sideways whether left and right are swapped, or else top and bottom
   */
  @Nullable Mapping winner(boolean sideways) {
    List<Match> pairs = mirroredPairs(sideways ? 180 : 0);
    int[] votes = new int[BINS * BINS], lastVoter = new int[votes.length];
    int most = 0, winner = 0;
    double winningScale = scale;
    for (int step = -STEPS; step <= STEPS; step++) {
      double tried = scale * StrictMath.pow(SCALE_STEP, step);
      Arrays.fill(votes, 0);
      Arrays.fill(lastVoter, -1);
      for (Match pair : pairs) {
        int at = binOf(pair, sideways, tried);
        if (at >= 0 && lastVoter[at] != pair.row()) {
          lastVoter[at] = pair.row();
          if (++votes[at] > most) {
            most = votes[at];
            winner = at;
            winningScale = tried;
          }
        }
      }
    }
    List<Match> near = new ArrayList<>();
    for (Match pair : pairs) {
      int at = binOf(pair, sideways, winningScale);
      if (at >= 0
          && Math.abs(at / BINS - winner / BINS) <= 1
          && Math.abs(at % BINS - winner % BINS) <= 1) {
        near.add(pair);
      }
    }
    return refined(Correspondences.of(first, second, near), sideways);
  }

  /** Fits by least squares, to ever nearer pairs. */
  private @Nullable Mapping refined(Correspondences all, boolean sideways) {
    Correspondences agreeing = all;
    Mapping flip = null;
    for (double margin : new double[] {bin * scale, bin * scale / 2, tolerance, tolerance}) {
      if (agreeing.size() < Thresholds.MIN_INLIERS) {
        return null;
      }
      flip = fitted(agreeing, sideways);
      agreeing = all.within(flip, Math.max(tolerance, margin));
    }
    return agreeing.oneToOne().size() >= Thresholds.MIN_FLIPPED * voters.size() ? flip : null;
  }

  private static Mapping fitted(Correspondences pairs, boolean sideways) {
    int sign = sideways ? -1 : 1, count = pairs.size();
    double x = 0, y = 0, u = 0, v = 0, products = 0, squares = 0;
    for (int at = 0; at < 2 * count; at += 2) {
      double a = sign * pairs.from[at], b = -sign * pairs.from[at + 1];
      x += a;
      y += b;
      u += pairs.to[at];
      v += pairs.to[at + 1];
      products += a * pairs.to[at] + b * pairs.to[at + 1];
      squares += a * a + b * b;
    }
    double s = (count * products - x * u - y * v) / (count * squares - x * x - y * y);
    return new Mapping(
        Geometry.SIMILARITY,
        new double[] {
          sign * s, 0, (u - s * x) / count, 0, -sign * s, (v - s * y) / count, 0, 0, 1
        });
  }

  /**
   * Voter after voter, the keypoints of the first image that have its size and mirror its angle.
   */
  private List<Match> mirroredPairs(int sumOfAngles) {
    List<Match> pairs = new ArrayList<>();
    for (int voter : voters.toIntArray()) {
      int wanted = Math.round(sumOfAngles - second.angle(voter));
      for (int off = -DEGREES; off <= DEGREES; off++) {
        int degree = Math.floorMod(wanted + off, 360);
        for (int at = byAngle.starts()[degree]; at < byAngle.starts()[degree + 1]; at++) {
          int keypoint = byAngle.positions()[at];
          double growth = sized ? second.diameter(voter) / (scale * first.diameter(keypoint)) : 1;
          if (growth <= SIZE_FACTOR && growth * SIZE_FACTOR >= 1) {
            pairs.add(new Match(keypoint, 0, voter, 0));
          }
        }
      }
    }
    return pairs;
  }

  /** Where a pair puts the voters' centre in the first image, or -1 if that is outside. */
  private int binOf(Match pair, boolean sideways, double tried) {
    double step = (sideways ? 1 : -1) / tried, perPixel = 1 / bin;
    double column =
        (first.x(pair.query()) + (second.x(pair.row()) - centreX) * step - shifts.left())
            * perPixel;
    double row =
        (first.y(pair.query()) - (second.y(pair.row()) - centreY) * step - shifts.top()) * perPixel;
    return column >= 0 && column < BINS && row >= 0 && row < BINS
        ? ((int) row) * BINS + (int) column
        : -1;
  }
}
