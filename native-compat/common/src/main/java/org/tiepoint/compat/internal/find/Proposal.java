package org.tiepoint.compat.internal.find;

import java.util.List;
import org.tiepoint.verify.Corner;

/**
 * A place that pixels have yet to confirm.
 *
 * @param inliers the scene's keypoints that propose it; none if a template does
 */
record Proposal(Warp warp, List<Corner> inliers) {
  /** A symmetric object has about as many inliers either way round. */
  private static final double CLEARLY_MORE = 1.5;

  /** Whether this covers most of another's inliers, and has clearly more. */
  boolean outdoes(Proposal other, Box object) {
    List<Corner> outline = warp.corners(object.width(), object.height());
    return inliers.size() > CLEARLY_MORE * other.inliers.size()
        && 2 * other.inliers.stream().filter(point -> encloses(outline, point)).count()
            > other.inliers.size();
  }

  private static boolean encloses(List<Corner> outline, Corner point) {
    for (int i = 0; i < outline.size(); i++) {
      Corner from = outline.get(i);
      Corner to = outline.get((i + 1) % outline.size());
      if ((to.x() - from.x()) * (point.y() - from.y())
          < (to.y() - from.y()) * (point.x() - from.x())) {
        return false;
      }
    }
    return true;
  }
}
