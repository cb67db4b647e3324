package org.tiepoint.verify.internal;

import static org.tiepoint.verify.internal.Matrix3.inverse;
import static org.tiepoint.verify.internal.Matrix3.product;
import static org.tiepoint.verify.internal.Matrix3.transposed;

import org.tiepoint.match.Keypoints;
import org.tiepoint.match.internal.select.Extent;
import org.tiepoint.verify.Geometry;
import org.tiepoint.verify.Intrinsics;

/** The cameras of two images, which turn what relates pixels into what relates rays, and back. */
public record Cameras(Intrinsics first, Intrinsics second) {
  /** Made-up ones, which serve to keep the numbers of a fundamental matrix alike in size. */
  static Cameras guessed(Keypoints first, Keypoints second) {
    return new Cameras(guessed(Extent.of(first)), guessed(Extent.of(second)));
  }

  private static Intrinsics guessed(Extent extent) {
    double focal = Math.max(extent.diagonal(), extent.pixel());
    return new Intrinsics(
        focal,
        focal,
        extent.left() / 2 + extent.right() / 2,
        extent.top() / 2 + extent.bottom() / 2);
  }

  double[] essential(Mapping fundamental) {
    return product(transposed(second.matrix()), fundamental.matrix(), first.matrix());
  }

  Mapping fundamental(double[] essential) {
    return new Mapping(
        Geometry.FUNDAMENTAL,
        product(transposed(inverse(second.matrix())), essential, inverse(first.matrix())));
  }

  double[] onRays(Mapping homography) {
    return product(inverse(second.matrix()), homography.matrix(), first.matrix());
  }

  Mapping onPixels(double[] homography) {
    return new Mapping(
        Geometry.HOMOGRAPHY, product(second.matrix(), homography, inverse(first.matrix())));
  }

  /** The direction in which a camera sees one of these positions, at a depth of 1. */
  static double[] ray(Intrinsics camera, float[] points, int index) {
    return new double[] {
      (points[2 * index] - camera.cx()) / camera.fx(),
      (points[2 * index + 1] - camera.cy()) / camera.fy(),
      1
    };
  }
}
