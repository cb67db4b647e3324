package org.tiepoint.cli.internal.files;

import java.util.Locale;

/** Which way descriptors lie in a matrix. No file format records it. */
public enum Layout {
  /** The shape is (descriptors, width), as from OpenCV. */
  ROWS,
  /** The shape is (width, descriptors), as from SuperPoint and hloc. */
  COLUMNS;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
