package org.tiepoint.match;

import java.io.Serializable;
import java.util.Arrays;
import org.tiepoint.match.internal.select.Regions;

/**
 * Says where in the train image each query may match. Only the keypoints there are compared, found
 * through a spatial grid, and the search among them is exact. Immutable.
 */
public final class Guide implements Serializable {
  private static final long serialVersionUID = 1;
  private static final long ANY_OCTAVE = 1L << Integer.SIZE;

  private enum Shape {
    DISC,
    BAND,
    SQUARE
  }

  private final Shape shape;
  private final double[] matrix;
  private final float radius;
  private final long below;
  private final long above;
  private final float growth;

  private Guide(Shape shape, double[] matrix, float radius, long below, long above, float growth) {
    this.shape = shape;
    this.matrix = matrix;
    this.radius = MatchOptions.positive("a guide's radius", radius);
    this.below = below;
    this.above = above;
    this.growth = growth;
  }

  private static Guide of(Shape shape, double[] matrix, float radius) {
    if (matrix.length != 9 || !Arrays.stream(matrix).allMatch(Double::isFinite)) {
      throw new IllegalArgumentException(
          "a guide needs a 3 x 3 matrix of finite numbers, row by row, but got "
              + (matrix.length == 9 ? Arrays.toString(matrix) : matrix.length + " values"));
    }
    return new Guide(shape, matrix.clone(), radius, ANY_OCTAVE, ANY_OCTAVE, 1);
  }

  /** Within {@code radius} pixels of where a homography, given row by row, maps the query. */
  public static Guide homography(double[] queryToTrain, float radius) {
    return of(Shape.DISC, queryToTrain, radius);
  }

  /** Within {@code band} pixels of the line {@code F * query}, with F given row by row. */
  public static Guide epipolar(double[] fundamental, float band) {
    return of(Shape.BAND, fundamental, band);
  }

  /**
   * At most {@code radius} pixels from the query's keypoint, in x and in y. To search round
   * predicted positions, pass those as the query's keypoints.
   */
  public static Guide window(float radius) {
    return of(Shape.SQUARE, new double[] {1, 0, 0, 0, 1, 0, 0, 0, 1}, radius);
  }

  /** Also limits the train keypoint's octave to so many below and above the query's. */
  public Guide withOctaves(int levelsBelow, int levelsAbove) {
    if (levelsBelow < 0 || levelsAbove < 0) {
      throw new IllegalArgumentException(
          "octave limits must be 0 or more, but are " + levelsBelow + " and " + levelsAbove);
    }
    return new Guide(shape, matrix, radius, levelsBelow, levelsAbove, growth);
  }

  /** Multiplies the radius by this factor for each octave of the query, as ORB-SLAM does by 1.2. */
  public Guide withGrowthPerOctave(float factor) {
    return new Guide(
        shape,
        matrix,
        radius,
        below,
        above,
        MatchOptions.positive("the growth per octave", factor));
  }

  Regions regions() {
    return new Regions(
        matrix, shape == Shape.BAND, shape == Shape.DISC, radius, growth, below, above);
  }
}
