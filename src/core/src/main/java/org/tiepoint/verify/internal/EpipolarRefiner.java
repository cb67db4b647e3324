package org.tiepoint.verify.internal;

import static org.tiepoint.verify.internal.Matrix3.product;
import static org.tiepoint.verify.internal.Matrix3.rotation;

import org.hipparchus.linear.ArrayRealVector;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.SingularValueDecomposition;

/**
 * Brings epipolar lines as near to their matches as they go, by Levenberg and Marquardt's method
 * with Tukey's weights. The matrix is held as two rotations and a ratio of singular values, after
 * Bartoli and Sturm (2004), so it stays a fundamental one. That ratio is 1 for an essential one.
 */
final class EpipolarRefiner {
  private static final int STEPS = 25;
  private static final double NUDGE = 1e-7;
  private static final double LEAST_GAIN = 1e-5;

  private record Factors(double[] u, double[] v, double ratio) {
    Factors moved(double[] by) {
      return new Factors(
          product(u, rotation(by[0], by[1], by[2])),
          product(v, rotation(by[3], by[4], by.length > 5 ? by[5] : 0)),
          by.length > 5 ? ratio + by[6] : ratio);
    }
  }

  private final Cameras cameras;
  private final int parameters;
  private final Correspondences matches;
  private final double reach;

  /**
   * @param reach the distance from its line at which a match ceases to count
   */
  EpipolarRefiner(Cameras cameras, boolean essential, Correspondences matches, double reach) {
    this.cameras = cameras;
    this.parameters = parameters(essential);
    this.matches = matches;
    this.reach = reach;
  }

  static int parameters(boolean essential) {
    return essential ? 5 : 7;
  }

  Mapping refined(Mapping start) {
    Matrix3.Singular parts = Matrix3.singular(cameras.essential(start));
    double ratio = parameters == parameters(true) ? 1 : parts.values()[1] / parts.values()[0];
    Factors best = new Factors(parts.u(), parts.v(), ratio);
    double least = loss(best);
    double damping = 1e-4;
    for (int step = 0; step < STEPS; step++) {
      Factors next = best.moved(step(best, damping));
      double gain = least - loss(next);
      if (gain > 0) {
        best = next;
        least -= gain;
      }
      if (!(Math.abs(gain) > LEAST_GAIN)) {
        break;
      }
      damping *= gain > 0 ? 0.1 : 10;
    }
    return mapping(best);
  }

  private Mapping mapping(Factors factors) {
    return cameras.fundamental(
        product(factors.u, Matrix3.diagonal(1, factors.ratio, 0), Matrix3.transposed(factors.v)));
  }

  /** In units of the reach. */
  private double[] distances(Factors factors) {
    Mapping mapping = mapping(factors);
    float[] from = matches.from;
    float[] to = matches.to;
    double[] distances = new double[matches.size()];
    for (int i = 0; i < distances.length; i++) {
      distances[i] =
          mapping.lineDistance(from[2 * i], from[2 * i + 1], to[2 * i], to[2 * i + 1]) / reach;
    }
    return distances;
  }

  private double loss(Factors factors) {
    double loss = 0;
    for (double distance : distances(factors)) {
      double closeness = closeness(distance);
      loss += 1 - closeness * closeness * closeness;
    }
    return loss;
  }

  private static double closeness(double distance) {
    return Math.abs(distance) < 1 ? 1 - distance * distance : 0;
  }

  private double[] step(Factors from, double damping) {
    double[] distances = distances(from);
    double[][] nudged = new double[parameters][];
    for (int p = 0; p < parameters; p++) {
      double[] nudge = new double[parameters];
      nudge[p] = NUDGE;
      nudged[p] = distances(from.moved(nudge));
    }
    double[][] normal = new double[parameters][parameters];
    double[] downhill = new double[parameters];
    for (int i = 0; i < distances.length; i++) {
      double closeness = closeness(distances[i]);
      for (int p = 0; p < parameters && closeness > 0; p++) {
        double weighted = closeness * closeness * (nudged[p][i] - distances[i]) / NUDGE;
        downhill[p] -= weighted * distances[i];
        for (int q = 0; q < parameters; q++) {
          normal[p][q] +=
              weighted * (nudged[q][i] - distances[i]) / NUDGE * (p == q ? 1 + damping : 1);
        }
      }
    }
    return new SingularValueDecomposition(MatrixUtils.createRealMatrix(normal))
        .getSolver()
        .solve(new ArrayRealVector(downhill))
        .toArray();
  }
}
