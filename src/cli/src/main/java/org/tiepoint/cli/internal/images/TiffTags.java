package org.tiepoint.cli.internal.images;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;

/** The first directory of a TIFF or BigTIFF file, or of an EXIF block, which has the same form. */
final class TiffTags {
  static final int ORIENTATION = 274;
  static final int EXTRA_SAMPLES = 338;
  static final int DNG_VERSION = 50706;

  private static final int BIG_TIFF = 43;
  private static final int LONG = 4;

  private final ByteBuffer bytes;

  /** Where the low 16 bits of each tag's first value lie. */
  private final Map<Integer, Integer> places = new HashMap<>();

  private boolean morePages;

  /** Shares the bytes. Of a damaged directory, the tags before the damage count. */
  TiffTags(ByteBuffer bytes) {
    this.bytes = bytes;
    try {
      bytes.order(bytes.get(0) == 'I' ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
      readDirectory(bytes.getChar(2) == BIG_TIFF);
    } catch (IndexOutOfBoundsException e) {
      // Whether the picture suffers is for its decoder to say.
    }
  }

  private void readDirectory(boolean big) {
    int word = big ? Long.BYTES : Integer.BYTES;
    int at = number(word, big);
    int count = big ? number(at, true) : bytes.getChar(at);
    at += big ? Long.BYTES : Character.BYTES;
    // An entry is a tag and a type of 16 bits each, a count, and a word: the values, or their
    // place.
    for (int entry = 0; entry < count; entry++, at += 4 + 2 * word) {
      int size = bytes.getChar(at + 2) == LONG ? Integer.BYTES : Character.BYTES;
      int place = at + 4 + word;
      if ((long) size * number(at + 4, big) > word) {
        place = number(place, big);
      }
      place += bytes.order() == ByteOrder.BIG_ENDIAN ? size - Character.BYTES : 0;
      if (place >= 0 && place <= bytes.limit() - Character.BYTES) {
        places.put((int) bytes.getChar(at), place);
      }
    }
    morePages = number(at, big) != 0;
  }

  private int number(int at, boolean big) {
    return big ? (int) bytes.getLong(at) : bytes.getInt(at);
  }

  boolean has(int tag) {
    return places.containsKey(tag);
  }

  int get(int tag, int otherwise) {
    Integer place = places.get(tag);
    return place == null ? otherwise : bytes.getChar(place);
  }

  /** Changes a tag that is present, in the shared bytes. */
  void set(int tag, int value) {
    Integer place = places.get(tag);
    if (place != null) {
      bytes.putChar(place, (char) value);
    }
  }

  boolean hasMorePages() {
    return morePages;
  }
}
