package org.tiepoint.collection.internal;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.internal.FloatRows;
import org.tiepoint.data.internal.Rows;
import org.tiepoint.match.Features;
import org.tiepoint.match.Keypoints;

/**
 * An added image: {@code count} rows of {@code source} from {@code from} on. Once indexed, the
 * source is its segment's rows, so that descriptors are held once.
 *
 * @param note what the command has recorded of it, which core only stores
 */
public record Image(
    Rows source,
    int from,
    int count,
    @Nullable Keypoints keypoints,
    @Nullable String name,
    int @Nullable [] landmarks,
    @Nullable String note,
    boolean removed) {
  public static final Image REMOVED =
      new Image(new FloatRows(0, 1, new float[0]), 0, 0, null, null, null, null, true);

  static Image of(Features features) {
    Rows rows = Rows.of(features.descriptors());
    return new Image(
        rows,
        0,
        rows.rows(),
        features.keypoints().orElse(null),
        features.name().orElse(null),
        features.landmarks().orElse(null),
        null,
        false);
  }

  public Image movedTo(Rows rows, int start) {
    return new Image(rows, start, count, keypoints, name, landmarks, note, false);
  }

  Image withLandmarks(int[] ids) {
    return new Image(source, from, count, keypoints, name, ids, note, false);
  }

  public Image described(@Nullable String newName, @Nullable String newNote) {
    return new Image(source, from, count, keypoints, newName, landmarks, newNote, false);
  }

  /** Negative if the row has none. */
  public int landmark(int row) {
    return landmarks == null ? -1 : landmarks[row];
  }

  /** The rows of at least one image, in order. No copy is made if they already lie so. */
  static Rows join(List<Image> images) {
    Rows first = images.get(0).source;
    int next = 0;
    for (Image image : images) {
      next = image.source.equals(first) && image.from == next ? next + image.count : -1;
    }
    if (next == first.rows()) {
      return first;
    }
    List<Rows> parts = new ArrayList<>();
    for (Image image : images) {
      parts.add(image.rows());
    }
    return Rows.concat(parts);
  }

  Rows rows() {
    return source.slice(from, count);
  }

  public Features features() {
    Features features = keypoints == null ? Features.of(rows()) : Features.of(rows(), keypoints);
    features = landmarks == null ? features : features.withLandmarks(landmarks);
    return name == null ? features : features.named(name);
  }
}
