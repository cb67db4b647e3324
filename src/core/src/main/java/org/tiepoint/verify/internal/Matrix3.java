package org.tiepoint.verify.internal;

import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.linear.SingularValueDecomposition;

/** Arithmetic on vectors of three values, and on 3 x 3 matrices that are held row by row. */
public final class Matrix3 {
  /** A matrix as {@code u * diagonal(values) * transposed(v)}, where u and v are rotations. */
  record Singular(double[] u, double[] values, double[] v) {}

  private Matrix3() {}

  public static double[] product(double[] first, double[]... others) {
    double[] result = first;
    for (double[] right : others) {
      double[] left = result;
      result = new double[9];
      for (int at = 0; at < 9; at++) {
        for (int k = 0; k < 3; k++) {
          result[at] += left[at - at % 3 + k] * right[3 * k + at % 3];
        }
      }
    }
    return result;
  }

  public static double[] transposed(double[] m) {
    return new double[] {m[0], m[3], m[6], m[1], m[4], m[7], m[2], m[5], m[8]};
  }

  /** The matrix that takes the cross product with this vector. */
  public static double[] cross(double... v) {
    return new double[] {0, -v[2], v[1], v[2], 0, -v[0], -v[1], v[0], 0};
  }

  static double[] diagonal(double a, double b, double c) {
    return new double[] {a, 0, 0, 0, b, 0, 0, 0, c};
  }

  static double[] apply(double[] m, double... v) {
    return new double[] {
      m[0] * v[0] + m[1] * v[1] + m[2] * v[2],
      m[3] * v[0] + m[4] * v[1] + m[5] * v[2],
      m[6] * v[0] + m[7] * v[1] + m[8] * v[2]
    };
  }

  static double dot(double[] a, double[] b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
  }

  static double determinant(double[] m) {
    return m[0] * (m[4] * m[8] - m[5] * m[7])
        - m[1] * (m[3] * m[8] - m[5] * m[6])
        + m[2] * (m[3] * m[7] - m[4] * m[6]);
  }

  static double[] inverse(double[] m) {
    double determinant = determinant(m);
    double[] inverse = new double[9];
    for (int at = 0; at < 9; at++) {
      int below = (at / 3 + 1) % 3 * 3;
      int above = (at / 3 + 2) % 3 * 3;
      int right = (at + 1) % 3;
      int left = (at + 2) % 3;
      inverse[at] =
          (m[below + right] * m[above + left] - m[below + left] * m[above + right]) / determinant;
    }
    return transposed(inverse);
  }

  /** The rotation about this axis by about its length in radians, by Cayley's transform. */
  static double[] rotation(double x, double y, double z) {
    double[] half = cross(x / 2, y / 2, z / 2);
    half[0] = half[4] = half[8] = 1;
    return product(inverse(transposed(half)), half);
  }

  /** The values fall in size, and the last has the sign of the determinant. */
  static Singular singular(double[] m) {
    SingularValueDecomposition parts =
        new SingularValueDecomposition(
            MatrixUtils.createRealMatrix(
                new double[][] {{m[0], m[1], m[2]}, {m[3], m[4], m[5]}, {m[6], m[7], m[8]}}));
    double[] u = values(parts.getU());
    double[] v = values(parts.getV());
    double signOfU = Math.signum(determinant(u));
    double signOfV = Math.signum(determinant(v));
    double[] values = parts.getSingularValues();
    values[2] *= signOfU * signOfV;
    return new Singular(
        product(u, diagonal(1, 1, signOfU)), values, product(v, diagonal(1, 1, signOfV)));
  }

  private static double[] values(RealMatrix matrix) {
    double[] values = new double[9];
    for (int at = 0; at < 9; at++) {
      values[at] = matrix.getEntry(at / 3, at % 3);
    }
    return values;
  }
}
