package org.tiepoint.match;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.Descriptors;
import org.tiepoint.data.internal.Limits;
import org.tiepoint.data.internal.Rows;

/** The descriptors of one image, with its keypoints and name where they are known. Immutable. */
public final class Features {
  private static final int MAX_NAME_LENGTH = 32_768;

  private final Rows descriptors;
  private final @Nullable Keypoints keypoints;
  private final @Nullable String name;

  private Features(Rows descriptors, @Nullable Keypoints keypoints, @Nullable String name) {
    this.descriptors = descriptors;
    this.keypoints = keypoints;
    this.name = name;
  }

  /** Descriptors alone. */
  public static Features of(Descriptors descriptors) {
    return new Features(Rows.of(descriptors), null, null);
  }

  /** Descriptors with one keypoint each. */
  public static Features of(Descriptors descriptors, Keypoints keypoints) {
    if (keypoints.size() != descriptors.rows()) {
      throw new IllegalArgumentException(
          "there are "
              + keypoints.size()
              + " keypoints for "
              + descriptors.rows()
              + " descriptors");
    }
    return new Features(Rows.of(descriptors), keypoints, null);
  }

  /** A copy with a name, which a model stores. */
  public Features named(String newName) {
    if (newName.length() > MAX_NAME_LENGTH) {
      throw new IllegalArgumentException(
          "an image name is limited to "
              + MAX_NAME_LENGTH
              + " characters, but has "
              + newName.length());
    }
    return new Features(descriptors, keypoints, newName);
  }

  /** A copy with only these rows, in this order. Their keypoints and the name come along. */
  public Features select(int... rows) {
    Limits.checkShape(rows.length, descriptors.width());
    for (int row : rows) {
      if (row < 0 || row >= descriptors.rows()) {
        throw new IllegalArgumentException(
            "there is no row " + row + " among " + descriptors.rows() + " descriptors");
      }
    }
    return new Features(
        descriptors.select(rows), keypoints == null ? null : keypoints.select(rows), name);
  }

  /** One row per feature. */
  public Descriptors descriptors() {
    return descriptors;
  }

  /** The keypoints, if given. */
  public Optional<Keypoints> keypoints() {
    return Optional.ofNullable(keypoints);
  }

  /** The name, if given. */
  public Optional<String> name() {
    return Optional.ofNullable(name);
  }

  Rows rows() {
    return descriptors;
  }
}
