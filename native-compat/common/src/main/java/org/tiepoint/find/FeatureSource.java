package org.tiepoint.find;

import org.tiepoint.match.Features;

/** A detector in place of the finder's own SIFT. M is the binding's matrix class. */
@FunctionalInterface
public interface FeatureSource<M> {
  /**
   * The features of an image, with their keypoints. The finder releases both matrices afterwards.
   *
   * @param mask zero where no feature may lie; empty if all may
   * @param fine whether the object is so small that only fine detail can find it
   */
  Features detect(M grey, M mask, boolean fine);
}
