package org.tiepoint.match.internal.pairs;

import static java.util.Objects.requireNonNull;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tiepoint.collection.internal.Snapshot;
import org.tiepoint.data.internal.Rows;
import org.tiepoint.match.Features;
import org.tiepoint.match.ImagePair;

/**
 * The loaded images, within a budget of bytes. Those of the chunk in hand are pinned, and the least
 * recently used of the others make room before the next is loaded.
 */
final class ImageCache {
  /** An indexed image takes up to about three times its descriptors, and some bookkeeping. */
  private static final int BYTES_PER_DESCRIPTOR_BYTE = 3;

  /** Its projection is held twice: in its cells, and as queries. */
  private static final int BYTES_PER_ROW = 128;

  private static final int BYTES_PER_KEYPOINT = 20;
  private static final int BYTES_PER_IMAGE = 4096;

  /** A loaded image. */
  static final class Entry {
    final int number;
    final Features features;
    final Rows rows;

    /** Null until the image is indexed. */
    @Nullable Snapshot snapshot;

    private Entry(int number, Features features) {
      this.number = number;
      this.features = features;
      this.rows = Rows.of(features.descriptors());
    }

    String name() {
      return "image " + features.name().orElse(Integer.toString(number));
    }

    private long bytes() {
      return BYTES_PER_IMAGE
          + BYTES_PER_DESCRIPTOR_BYTE * rows.sizeInBytes()
          + (long) BYTES_PER_ROW * rows.rows()
          + (features.keypoints().isPresent() ? (long) BYTES_PER_KEYPOINT * rows.rows() : 0);
    }
  }

  private final IntFunction<Features> source;
  private final long budget;
  private final Map<Integer, Entry> pinned = new LinkedHashMap<>();

  /** The least recently used first. */
  private final Map<Integer, Entry> idle = new LinkedHashMap<>();

  private long pinnedBytes;
  private long idleBytes;

  /** The size of an image is not known before it is loaded, so the largest so far stands in. */
  private long largest;

  ImageCache(IntFunction<Features> source, long budget) {
    this.source = source;
    this.budget = budget;
  }

  /** Whether this pair fits beside the pinned images. One pair always does. */
  boolean hasRoomFor(ImagePair pair) {
    long more = bytesToPin(pair.query()) + bytesToPin(pair.train());
    return pinned.isEmpty() || more == 0 || pinnedBytes + more <= budget;
  }

  private long bytesToPin(int number) {
    Entry entry = idle.get(number);
    return entry != null ? entry.bytes() : pinned.containsKey(number) ? 0 : largest;
  }

  /** Loads what is missing of the pair, and keeps both images until {@link #unpinAll}. */
  void pin(ImagePair pair) {
    // Both first, so that loading one cannot push out the other.
    pinIfIdle(pair.query());
    pinIfIdle(pair.train());
    loadIfMissing(pair.query());
    loadIfMissing(pair.train());
  }

  private void pinIfIdle(int number) {
    Entry entry = idle.remove(number);
    if (entry != null) {
      idleBytes -= entry.bytes();
      pinnedBytes += entry.bytes();
      pinned.put(number, entry);
    }
  }

  private void loadIfMissing(int number) {
    if (pinned.containsKey(number)) {
      return;
    }
    makeRoom(largest);
    Entry entry =
        new Entry(number, requireNonNull(source.apply(number), "image " + number + " is null"));
    pinned.put(number, entry);
    pinnedBytes += entry.bytes();
    largest = Math.max(largest, entry.bytes());
    makeRoom(0);
  }

  private void makeRoom(long bytes) {
    Iterator<Entry> oldest = idle.values().iterator();
    while (oldest.hasNext() && pinnedBytes + idleBytes + bytes > budget) {
      idleBytes -= oldest.next().bytes();
      oldest.remove();
    }
  }

  Entry pinned(int number) {
    return requireNonNull(pinned.get(number));
  }

  /** The pinned images that have no index yet, in the order of loading. */
  List<Entry> unindexed() {
    return pinned.values().stream()
        .filter(entry -> entry.snapshot == null)
        .collect(Collectors.toList());
  }

  void unpinAll() {
    idle.putAll(pinned);
    idleBytes += pinnedBytes;
    pinned.clear();
    pinnedBytes = 0;
  }
}
