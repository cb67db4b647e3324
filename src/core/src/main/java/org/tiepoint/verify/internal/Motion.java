package org.tiepoint.verify.internal;

import static org.tiepoint.verify.internal.Matrix3.apply;
import static org.tiepoint.verify.internal.Matrix3.cross;
import static org.tiepoint.verify.internal.Matrix3.dot;
import static org.tiepoint.verify.internal.Matrix3.product;
import static org.tiepoint.verify.internal.Matrix3.transposed;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values of a {@code Pose}, and the ways to find them. */
public record Motion(double[] rotation, double @Nullable [] translation) {
  private static final double[] QUARTER_TURN = {0, -1, 0, 1, 0, 0, 0, 0, 1};

  /** The four that an essential matrix allows. Only one has the scene in front of both cameras. */
  static List<Motion> ofEssential(double[] essential) {
    Matrix3.Singular parts = Matrix3.singular(essential);
    List<Motion> motions = new ArrayList<>();
    for (double[] turn : List.of(QUARTER_TURN, transposed(QUARTER_TURN))) {
      double[] rotation = product(parts.u(), turn, transposed(parts.v()));
      motions.add(new Motion(rotation, apply(parts.u(), 0, 0, 1)));
      motions.add(new Motion(rotation, apply(parts.u(), 0, 0, -1)));
    }
    return motions;
  }

  /**
   * The essential matrices of the two motions that move a plane's rays alike, after Faugeras and
   * Lustman (1988).
   */
  static List<double[]> essentialsOfPlane(double[] homography) {
    Matrix3.Singular parts = Matrix3.singular(homography);
    double[] values = parts.values();
    double along = Math.sqrt(values[0] * values[0] - values[1] * values[1]);
    double across = Math.sqrt(values[1] * values[1] - values[2] * values[2]);
    double sign = Math.signum(values[2]);
    return List.of(
        product(cross(apply(parts.u(), along, 0, sign * across)), homography),
        product(cross(apply(parts.u(), along, 0, -sign * across)), homography));
  }

  /**
   * The pure turn that best takes the rays of these matches onto each other, after Kabsch (1976).
   */
  static Motion turn(Cameras cameras, Correspondences matches) {
    double[] sums = new double[9];
    for (int i = 0; i < matches.size(); i++) {
      double[] from = Cameras.ray(cameras.first(), matches.from, i);
      double[] to = Cameras.ray(cameras.second(), matches.to, i);
      double lengths = Math.sqrt(dot(from, from) * dot(to, to));
      for (int at = 0; at < 9; at++) {
        sums[at] += to[at / 3] * from[at % 3] / lengths;
      }
    }
    Matrix3.Singular parts = Matrix3.singular(sums);
    return new Motion(product(parts.u(), transposed(parts.v())), null);
  }

  /**
   * The matches that lie in front of both cameras, or too far off to tell within so many pixels.
   */
  Correspondences inFront(Cameras cameras, Correspondences matches, float tolerance) {
    double[] shift = translation;
    if (shift == null) {
      return matches;
    }
    double angle = tolerance / cameras.second().fx();
    return matches.where(
        i -> {
          double[] from = apply(rotation, Cameras.ray(cameras.first(), matches.from, i));
          double[] to = Cameras.ray(cameras.second(), matches.to, i);
          double[] normal = apply(cross(from), to);
          return (dot(apply(cross(to), shift), normal) > 0
                  && dot(apply(cross(from), shift), normal) > 0)
              || (dot(from, to) > 0
                  && dot(normal, normal) < angle * angle * dot(from, from) * dot(to, to));
        });
  }
}
