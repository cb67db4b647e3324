package org.tiepoint.verify;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** A fitted model, from the first image to the second. Immutable. */
public final class Transform {
  private final Geometry geometry;
  private final double[] matrix;

  Transform(Geometry geometry, double[] matrix) {
    this.geometry = geometry;
    this.matrix = matrix.clone();
  }

  /** The geometry that was asked for, or a homography if the fit is {@link Verification#planar}. */
  public Geometry geometry() {
    return geometry;
  }

  /** The 3 x 3 matrix, row by row. That of a similarity or an affine map ends in 0, 0, 1. */
  public double[] matrix() {
    return matrix.clone();
  }

  /**
   * Where the corners of a first image of this size lie in the second, clockwise from its top left.
   * There are none for a fundamental matrix, or if the image reaches over the horizon.
   */
  public Optional<List<Corner>> outline(float width, float height) {
    if (geometry == Geometry.FUNDAMENTAL) {
      return Optional.empty();
    }
    List<Corner> corners = new ArrayList<>();
    for (float[] corner : new float[][] {{0, 0}, {width, 0}, {width, height}, {0, height}}) {
      double depth = row(2, corner);
      if (!(depth * matrix[8] > 0)) {
        return Optional.empty();
      }
      corners.add(new Corner((float) (row(0, corner) / depth), (float) (row(1, corner) / depth)));
    }
    return Optional.of(List.copyOf(corners));
  }

  private double row(int row, float[] point) {
    return matrix[3 * row] * point[0] + matrix[3 * row + 1] * point[1] + matrix[3 * row + 2];
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Transform that
        && geometry == that.geometry
        && Arrays.equals(matrix, that.matrix);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(matrix);
  }

  @Override
  public String toString() {
    return geometry + " " + Arrays.toString(matrix);
  }
}
