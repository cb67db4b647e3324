package org.tiepoint.find;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.tiepoint.verify.Corner;

/**
 * Where an object lies in a scene. Immutable.
 *
 * @param corners those of the object's image, in the scene, clockwise from its top left
 * @param transform the 3 x 3 matrix from the object to the scene, row by row
 * @param score how well the pixels agree, from 0 to 1
 * @param inliers the scene's keypoints that agree with the place; none if only a template proposed
 *     it
 */
public record Place(List<Corner> corners, double[] transform, double score, List<Corner> inliers) {
  /** Copies its arguments. */
  public Place {
    corners = List.copyOf(corners);
    transform = transform.clone();
    inliers = List.copyOf(inliers);
  }

  @Override
  public double[] transform() {
    return transform.clone();
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Place that
        && corners.equals(that.corners)
        && Arrays.equals(transform, that.transform)
        && Double.compare(score, that.score) == 0
        && inliers.equals(that.inliers);
  }

  @Override
  public int hashCode() {
    return Objects.hash(corners, score);
  }

  @Override
  public String toString() {
    return corners + " with score " + score;
  }
}
