package org.tiepoint.match;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.Descriptors;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.data.internal.Limits;
import org.tiepoint.data.internal.Rows;

/**
 * The descriptors of one image, with its keypoints, landmarks and name where they are known.
 * Immutable.
 */
public final class Features {
  private static final int MAX_NAME_LENGTH = 32_768;

  private final Rows descriptors;
  private final @Nullable Keypoints keypoints;
  private final @Nullable String name;
  private final int @Nullable [] landmarks;

  private Features(
      Rows descriptors,
      @Nullable Keypoints keypoints,
      @Nullable String name,
      int @Nullable [] landmarks) {
    this.descriptors = descriptors;
    this.keypoints = keypoints;
    this.name = name;
    this.landmarks = landmarks;
  }

  /** Descriptors alone. */
  public static Features of(Descriptors descriptors) {
    return new Features(Rows.of(descriptors), null, null, null);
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
    return new Features(Rows.of(descriptors), keypoints, null, null);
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
    return new Features(descriptors, keypoints, newName, landmarks);
  }

  /**
   * A copy in which each row carries the id of the scene point that it shows, or a negative number
   * if it has none. {@link MatchOptions#ratioPerLandmark()} uses the ids, and a model stores them.
   */
  public Features withLandmarks(int[] ids) {
    if (ids.length != descriptors.rows()) {
      throw new IllegalArgumentException(
          "there are " + ids.length + " landmark ids for " + descriptors.rows() + " descriptors");
    }
    return new Features(descriptors, keypoints, name, ids.clone());
  }

  /**
   * A copy with only these rows, in this order. Their keypoints, landmarks and the name come along.
   */
  public Features select(int... rows) {
    Limits.checkShape(rows.length, descriptors.width());
    for (int row : rows) {
      if (row < 0 || row >= descriptors.rows()) {
        throw new IllegalArgumentException(
            "there is no row " + row + " among " + descriptors.rows() + " descriptors");
      }
    }
    return new Features(
        descriptors.select(rows),
        keypoints == null ? null : keypoints.select(rows),
        name,
        landmarks == null ? null : Ids.pick(landmarks, rows));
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

  /** A copy of the landmark ids, if given. */
  public Optional<int[]> landmarks() {
    return landmarks == null ? Optional.empty() : Optional.of(landmarks.clone());
  }

  Rows rows() {
    return descriptors;
  }
}
