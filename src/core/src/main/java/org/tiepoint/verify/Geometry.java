package org.tiepoint.verify;

import java.util.Locale;

/** The model that relates the points of two images. */
public enum Geometry {
  /** A shift, a turn and a change of size: crops, screenshots, scans. */
  SIMILARITY,
  /** Also a stretch and a shear: a flat object from afar. */
  AFFINE,
  /** Any view of a plane, or any two views from one place. */
  HOMOGRAPHY,
  /**
   * Two views of any still scene. It takes a point to a line, so it gives no outline. With known
   * {@linkplain Verifier#cameras cameras} it is fitted as an essential matrix.
   */
  FUNDAMENTAL;

  /** The name in lower case. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
