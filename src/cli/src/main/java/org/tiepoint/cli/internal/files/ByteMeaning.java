package org.tiepoint.cli.internal.files;

import java.util.Locale;

/** What 8-bit values are. No file format records it. */
public enum ByteMeaning {
  /** Eight bits each, as from ORB. */
  BITS,
  /** Numbers from 0 to 255, as in byte SIFT. */
  NUMBERS;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
