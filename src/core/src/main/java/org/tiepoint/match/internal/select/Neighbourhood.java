package org.tiepoint.match.internal.select;

import org.jspecify.annotations.Nullable;

/**
 * The matches round one seed, as offsets from it, and the affine map that most of them agree with.
 * It is filled anew for each seed.
 */
final class Neighbourhood {
  /** Any three matches fit an affine map, so it takes as many again to show one. */
  private static final int LEAST_SPOTS = 6;

  /** How often neighbours that have nothing to do with each other may agree as well. */
  private static final double MAX_CHANCE = 3e-3;

  /** Pairs of the best so many neighbours each propose a map through the seed. */
  private static final int PROPOSERS = 12;

  /** The best so many choose among those maps. */
  private static final int VOTERS = 48;

  /**
   * Features within this share of their diameter show the same patch, and match or fail together.
   */
  private static final float SPOT_SHARE = 1 / 3f;

  private static final int REFITS = 2;

  /** A match within so many tolerances of a map is of the same surface, if badly placed. */
  private static final float NEAR = 2;

  /** No detector's features survive a greater tilt. */
  private static final float MAX_TILT = 6;

  /** Takes (x, y) to (ax + by + e, cx + dy + f). */
  private record Affine(float a, float b, float c, float d, float e, float f) {
    float areaScale() {
      return a * d - b * c;
    }

    /** False if it mirrors or flattens. */
    boolean isPlausible() {
      return a * a + b * b + c * c + d * d < (MAX_TILT + 1 / MAX_TILT) * areaScale();
    }
  }

  private final int trusted;
  private final float firstRadius;
  private final float secondRadius;
  private final float tolerance;
  private final int[] matches;
  private final float[] x;
  private final float[] y;
  private final float[] u;
  private final float[] v;
  private int size;
  private float spotRadius;

  /** Places in the arrays above, as are the voters and the spots. */
  private final int[] agreeing;

  private final int[] voters = new int[VOTERS];
  private final int[] spots = new int[VOTERS];

  Neighbourhood(int capacity, int trusted, float firstRadius, float secondRadius, float tolerance) {
    this.trusted = trusted;
    this.firstRadius = firstRadius;
    this.secondRadius = secondRadius;
    this.tolerance = tolerance;
    matches = new int[capacity];
    x = new float[capacity];
    y = new float[capacity];
    u = new float[capacity];
    v = new float[capacity];
    agreeing = new int[capacity];
  }

  /**
   * @param diameter of the seed's feature in the second image, or 0
   */
  void clear(float diameter) {
    spotRadius = SPOT_SHARE * diameter > tolerance ? SPOT_SHARE * diameter : tolerance;
    size = 0;
  }

  /** Better matches have lower numbers. */
  void add(int match, float dx, float dy, float du, float dv) {
    matches[size] = match;
    x[size] = dx;
    y[size] = dy;
    u[size] = du;
    v[size++] = dv;
  }

  /**
   * Fits the map and, unless it may be chance, marks the matches by their numbers.
   *
   * @param kept set for those that lie within this many tolerances of it
   * @param spent set for those that lie near it and within this share of the radius
   */
  void mark(boolean[] kept, float tolerances, boolean[] spent, float share) {
    Affine map = fit();
    for (int i = 0; map != null && i < size; i++) {
      float error = squaredError(map, i);
      kept[matches[i]] |= error <= squared(tolerances * tolerance, 0);
      spent[matches[i]] |=
          error <= squared(NEAR * tolerance, 0)
              && squared(x[i], y[i]) <= squared(share * firstRadius, 0)
              && squared(u[i], v[i]) <= squared(share * secondRadius, 0);
    }
  }

  private @Nullable Affine fit() {
    Affine map = size < LEAST_SPOTS ? null : propose();
    for (int round = 0; map != null && map.isPlausible(); round++) {
      int count = collect(map);
      if (round == REFITS) {
        return isSignificant(map, count) ? map : null;
      }
      map = count < LEAST_SPOTS - 1 ? null : leastSquares(count);
    }
    return null;
  }

  private @Nullable Affine propose() {
    int voting = chooseVoters();
    Affine best = null;
    int most = 0;
    for (int second = 1; second < Math.min(voting, PROPOSERS) && 4 * most < 3 * voting; second++) {
      for (int first = 0; first < second; first++) {
        Affine map = through(voters[first], voters[second]);
        if (map.isPlausible()) {
          int votes = 0;
          for (int voter = 0; voter < voting; voter++) {
            votes += agrees(map, voters[voter]) ? 1 : 0;
          }
          best = votes > most ? map : best;
          most = Math.max(most, votes);
        }
      }
    }
    return best;
  }

  /** The best neighbours in order, without those on the seed's own spot, which fit any map. */
  private int chooseVoters() {
    int count = 0;
    for (int i = 0; i < size; i++) {
      if (matches[i] < trusted
          && (count < VOTERS || matches[i] < matches[voters[VOTERS - 1]])
          && squared(u[i], v[i]) > tolerance * tolerance) {
        int at = count < VOTERS ? count++ : VOTERS - 1;
        for (; at > 0 && matches[voters[at - 1]] > matches[i]; at--) {
          voters[at] = voters[at - 1];
        }
        voters[at] = i;
      }
    }
    return count;
  }

  private Affine through(int i, int j) {
    float inverse = 1 / (x[i] * y[j] - x[j] * y[i]);
    return new Affine(
        (u[i] * y[j] - u[j] * y[i]) * inverse,
        (u[j] * x[i] - u[i] * x[j]) * inverse,
        (v[i] * y[j] - v[j] * y[i]) * inverse,
        (v[j] * x[i] - v[i] * x[j]) * inverse,
        0,
        0);
  }

  private boolean agrees(Affine map, int i) {
    return squaredError(map, i) <= tolerance * tolerance;
  }

  private float squaredError(Affine map, int i) {
    return squared(
        map.a * x[i] + map.b * y[i] + map.e - u[i], map.c * x[i] + map.d * y[i] + map.f - v[i]);
  }

  /** Lists the trusted matches that agree, and returns how many. */
  private int collect(Affine map) {
    int count = 0;
    for (int i = 0; i < size; i++) {
      agreeing[count] = i;
      count += agrees(map, i) && matches[i] < trusted ? 1 : 0;
    }
    return count;
  }

  private Affine leastSquares(int count) {
    double meanX = 0, meanY = 0, meanU = 0, meanV = 0;
    for (int at = 0; at < count; at++) {
      meanX += x[agreeing[at]];
      meanY += y[agreeing[at]];
      meanU += u[agreeing[at]];
      meanV += v[agreeing[at]];
    }
    meanX /= count;
    meanY /= count;
    double xx = 0, xy = 0, yy = 0, xu = 0, yu = 0, xv = 0, yv = 0;
    for (int at = 0; at < count; at++) {
      int i = agreeing[at];
      double dx = x[i] - meanX;
      double dy = y[i] - meanY;
      xx += dx * dx;
      xy += dx * dy;
      yy += dy * dy;
      xu += dx * u[i];
      yu += dy * u[i];
      xv += dx * v[i];
      yv += dy * v[i];
    }
    double determinant = xx * yy - xy * xy;
    double a = (xu * yy - yu * xy) / determinant;
    double b = (yu * xx - xu * xy) / determinant;
    double c = (xv * yy - yv * xy) / determinant;
    double d = (yv * xx - xv * xy) / determinant;
    return new Affine(
        (float) a,
        (float) b,
        (float) c,
        (float) d,
        (float) (meanU / count - a * meanX - b * meanY),
        (float) (meanV / count - c * meanX - d * meanY));
  }

  /** Compares the distinct spots that agree with those that evenly strewn neighbours would give. */
  private boolean isSignificant(Affine map, int count) {
    double reach =
        Math.min(secondRadius * secondRadius, map.areaScale() * firstRadius * firstRadius);
    double expected = (size - count + LEAST_SPOTS) * tolerance * tolerance / reach;
    double chance = PROPOSERS * PROPOSERS / 2.0;
    int found = 0;
    for (int at = 0; at < count && found < spots.length; at++) {
      if (isNewSpot(agreeing[at], found)) {
        spots[found++] = agreeing[at];
        chance *= found > 3 ? expected / (found - 3) : 1;
        if (found >= LEAST_SPOTS && chance < MAX_CHANCE) {
          return true;
        }
      }
    }
    return false;
  }

  /** Detectors repeat a spot at several angles and sizes, and that is one piece of evidence. */
  private boolean isNewSpot(int i, int known) {
    for (int at = 0; at < known; at++) {
      if (squared(u[i] - u[spots[at]], v[i] - v[spots[at]]) <= spotRadius * spotRadius) {
        return false;
      }
    }
    return true;
  }

  private static float squared(float dx, float dy) {
    return dx * dx + dy * dy;
  }
}
