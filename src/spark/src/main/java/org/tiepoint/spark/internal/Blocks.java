package org.tiepoint.spark.internal;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/** Cuts the images, in the order of their ids, into blocks of about equal size. */
final class Blocks implements Serializable {
  private static final long serialVersionUID = 1;

  /** What an image costs beyond its content. */
  private static final int BYTES_PER_IMAGE = 1024;

  private final long[] firstIds;

  Blocks(List<ImageSet.Header> images, int wanted) {
    double perBlock = (double) weight(images) / wanted;
    LongStream.Builder firsts = LongStream.builder();
    long before = 0;
    long last = -1;
    for (ImageSet.Header image : images) {
      long size = image.bytes + BYTES_PER_IMAGE;
      long block = (long) ((before + size / 2.0) / perBlock);
      if (block != last) {
        firsts.add(image.id);
      }
      last = block;
      before += size;
    }
    firstIds = firsts.build().toArray();
  }

  /** The fewest blocks that hold about {@code blockBytes} or less each. */
  static int fewest(List<ImageSet.Header> images, long blockBytes) {
    return (int) Math.min(images.size(), 1 + weight(images) / blockBytes);
  }

  /**
   * How many blocks end an exhaustive job soonest. More blocks spread the work more evenly, but an
   * image is prepared once per block, which costs about as much as matching one pair.
   */
  static int quickest(int images, int fewest, int slots) {
    int best = fewest;
    for (int count = fewest + 1; count <= Math.min(images, 2 * slots); count++) {
      if (duration(images, count, slots) < duration(images, best, slots)) {
        best = count;
      }
    }
    return best;
  }

  /** In image pairs. A block has half a square of them with itself, and two halves with another. */
  private static double duration(int images, int count, int slots) {
    double side = (double) images / count;
    double halves = Math.max(Math.min(2, count), Math.ceil((double) count * count / slots));
    return halves * (side * side / 2 + side);
  }

  private static long weight(List<ImageSet.Header> images) {
    return images.stream().mapToLong(image -> image.bytes + BYTES_PER_IMAGE).sum();
  }

  int count() {
    return firstIds.length;
  }

  int of(long id) {
    int found = Arrays.binarySearch(firstIds, id);
    return found >= 0 ? found : -found - 2;
  }

  /** A number for the two blocks of a pair, whichever way round it is. */
  long pairOf(long a, long b) {
    return (long) of(Math.min(a, b)) * count() + of(Math.max(a, b));
  }
}
