package org.tiepoint.verify;

import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tiepoint.verify.internal.Matrix3;

/**
 * How a camera moved. A point {@code p} in the first camera's frame is at {@code rotation * p + s *
 * translation} in the second's, for a distance s that two views cannot tell. In a frame, x points
 * right, y down and z ahead. Immutable.
 */
public final class Pose {
  private final double[] rotation;
  private final double @Nullable [] translation;

  Pose(double[] rotation, double @Nullable [] translation) {
    this.rotation = rotation;
    this.translation = translation;
  }

  /** The 3 x 3 matrix, row by row. */
  public double[] rotation() {
    return rotation.clone();
  }

  /** Three values of unit length, or nothing if the camera only turned. */
  public Optional<double[]> translation() {
    return Optional.ofNullable(translation).map(double[]::clone);
  }

  /** The essential matrix, row by row, or nothing if the camera only turned. */
  public Optional<double[]> essential() {
    return translation().map(direction -> Matrix3.product(Matrix3.cross(direction), rotation));
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Pose that
        && Arrays.equals(rotation, that.rotation)
        && Arrays.equals(translation, that.translation);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(rotation);
  }

  @Override
  public String toString() {
    return "rotation "
        + Arrays.toString(rotation)
        + ", translation "
        + Arrays.toString(translation);
  }
}
