package org.tiepoint.bench.geometry;

import java.util.Arrays;
import org.hipparchus.linear.ArrayRealVector;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.linear.RealVector;

/** A rotation and a translation, which take a point from one frame to another. */
record Placement(RealMatrix rotation, RealVector translation) {
  static Placement of(double[] rotation, double... translation) {
    return new Placement(matrix(rotation), new ArrayRealVector(translation));
  }

  /** From nine values, row by row. */
  static RealMatrix matrix(double... values) {
    double[][] rows = new double[3][];
    Arrays.setAll(rows, row -> Arrays.copyOfRange(values, 3 * row, 3 * row + 3));
    return MatrixUtils.createRealMatrix(rows);
  }

  /** From this camera's frame to another's, where both placements lead to the world's. */
  Placement to(Placement other) {
    RealMatrix back = other.rotation.transpose();
    return new Placement(
        back.multiply(rotation), back.operate(translation.subtract(other.translation)));
  }

  double degreesOfTurn(Placement other) {
    return degrees((rotation.transpose().multiply(other.rotation).getTrace() - 1) / 2);
  }

  double degreesOfHeading(Placement other) {
    return degrees(translation.cosine(other.translation));
  }

  /** The fundamental matrix, if one camera took both images. */
  RealMatrix fundamental(RealMatrix camera) {
    double[] t = translation.toArray();
    RealMatrix inverse = MatrixUtils.inverse(camera);
    return inverse
        .transpose()
        .multiply(matrix(0, -t[2], t[1], t[2], 0, -t[0], -t[1], t[0], 0))
        .multiply(rotation)
        .multiply(inverse);
  }

  private static double degrees(double cosine) {
    return Math.toDegrees(Math.acos(Math.max(-1, Math.min(1, cosine))));
  }
}
