package org.tiepoint.compat.internal.find;

import java.util.Arrays;

/**
 * What a screen of another density does to an object. It rounds each letter anew, so text drifts
 * sideways by whole strokes, and up or down by a little.
 */
final class Redrawing {
  /** Parts drift by up to this share of a side, and by these pixels sideways and up. */
  private static final double DRIFT = 0.04;

  private static final double MOST_SIDEWAYS = 10;
  private static final double MOST_UP = 1.5;

  /** Shifts are tried in these steps, in pixels. */
  private static final float STEP = 0.25f;

  /** From one column to the next a shift changes by at most so many steps, so no stroke is lost. */
  private static final int MOST_CHANGE = 2;

  /** A change of one step must mend this share of the mean column's variation. */
  private static final double PRICE = 0.02;

  private Redrawing() {}

  /** The object, bent to fit the place as far as redrawing may have. Both are blurred. */
  static Plane bent(Plane expected, Plane seen, Plane weights) {
    Lighting lighting = Lighting.bySpread(expected, seen, weights);
    double sideways = Math.min(MOST_SIDEWAYS, DRIFT * seen.width());
    Plane spaced = spacing(lighting.apply(expected), seen, weights, sideways).apply(expected);
    double up = Math.min(MOST_UP, DRIFT * seen.height());
    return Flow.between(lighting.apply(spaced), seen, weights, up).apply(spaced);
  }

  /** The number of rows that cross at least half as many strokes as the busiest. */
  static int letterHeight(Plane image, Plane weights) {
    Plane slopes = image.slope(1, 0);
    double[] rows = new double[image.height()];
    for (int i = 0; i < image.area(); i++) {
      rows[i / image.width()] += weights.at(i) * Math.abs(slopes.at(i));
    }
    double busiest = Arrays.stream(rows).max().orElse(0);
    return (int) Arrays.stream(rows).filter(row -> 2 * row > busiest).count();
  }

  /** A shift for each column, up to the limit, by dynamic time warping. */
  private static Flow spacing(Plane moving, Plane fixed, Plane weights, double limit) {
    int reach = (int) (limit / STEP);
    int width = fixed.width();
    Plane slopes = fixed.slope(1, 0);
    double price = PRICE * fixed.height() * weights.mean(i -> slopes.at(i) * slopes.at(i));
    double[][] costs = new double[width][2 * reach + 1];
    for (int state = 0; state <= 2 * reach; state++) {
      float shift = STEP * (state - reach);
      int whole = (int) Math.floor(shift);
      for (int y = 0, i = 0; y < fixed.height(); y++) {
        for (int x = 0; x < width; x++, i++) {
          float left = moving.at(x + whole, y);
          float gap = left + (shift - whole) * (moving.at(x + whole + 1, y) - left) - fixed.at(i);
          costs[x][state] += weights.at(i) * gap * gap;
        }
      }
    }
    for (int x = 1; x < width; x++) {
      for (int state = 0; state <= 2 * reach; state++) {
        int from = cheapest(costs[x - 1], state, MOST_CHANGE, price);
        costs[x][state] += costs[x - 1][from] + price * (from - state) * (from - state);
      }
    }
    float[] shifts = new float[width];
    int state = cheapest(costs[width - 1], reach, reach, 0);
    for (int x = width - 1; x >= 0; x--) {
      shifts[x] = STEP * (state - reach);
      state = cheapest(costs[Math.max(0, x - 1)], state, MOST_CHANGE, price);
    }
    return new Flow(fixed.with(i -> shifts[i % width]), fixed.with(i -> 0));
  }

  /** The state within reach of this one whose cost is least, with the price of the change. */
  private static int cheapest(double[] costs, int state, int reach, double price) {
    int best = state;
    double least = costs[state];
    for (int other = Math.max(0, state - reach);
        other <= Math.min(costs.length - 1, state + reach);
        other++) {
      double cost = costs[other] + price * (other - state) * (other - state);
      if (cost < least) {
        best = other;
        least = cost;
      }
    }
    return best;
  }
}
