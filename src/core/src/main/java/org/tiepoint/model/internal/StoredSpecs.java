package org.tiepoint.model.internal;

import org.tiepoint.index.IndexSpec;

/** Reads the specs in files, which must open whichever release wrote them. */
public final class StoredSpecs {
  private StoredSpecs() {}

  /** Passes over {@code focus}, a setting of the inverted files in formats 1 and 2. */
  public static IndexSpec parse(String text) {
    return IndexSpec.parse(text.replaceFirst(",focus=(true|false)|focus=(true|false),?", ""));
  }
}
