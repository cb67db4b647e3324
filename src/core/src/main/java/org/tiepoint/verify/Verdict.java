package org.tiepoint.verify;

/** Whether two images are related by a geometry and, if not, what spoke against it. */
public enum Verdict {
  /** They are. */
  VERIFIED,
  /** Too few features match to try. */
  TOO_FEW_MATCHES,
  /** Too few matches agree with any one transform. */
  TOO_FEW_INLIERS,
  /** The inliers lie on a line, or the transform mirrors, folds or flattens the image. */
  DEGENERATE,
  /** Unrelated images could agree as well. */
  CHANCE,
  /** Only a small part of what both images should show agrees, such as a stamp or a letterhead. */
  PARTIAL
}
