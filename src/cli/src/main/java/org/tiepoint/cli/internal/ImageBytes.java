package org.tiepoint.cli.internal;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;

/**
 * Finds damage before OpenCV's decoders do: libpng prints to standard error, and libjpeg makes up
 * the rest of a picture that is cut short.
 */
final class ImageBytes {
  private static final long PNG_MAGIC = 0x89504E470D0A1A0AL;
  private static final int PNG_PROFILE = 0x69434350; // iCCP
  private static final int PNG_END = 0x49454E44; // IEND
  private static final int PNG_CHUNK_FRAME = 12;
  private static final short JPEG_START = (short) 0xFFD8;
  private static final short JPEG_SCAN = (short) 0xFFDA;
  private static final short JPEG_END = (short) 0xFFD9;

  private ImageBytes() {}

  /** The bytes to decode. */
  static byte[] checked(byte[] content) throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(content);
    if (content.length < Long.BYTES) {
      throw new IOException(content.length == 0 ? "it is empty" : "it is not an image");
    } else if (bytes.getLong(0) == PNG_MAGIC) {
      return pngWithoutProfile(content);
    } else if (bytes.getShort(0) == JPEG_START && !jpegEnds(bytes)) {
      throw cutShort();
    }
    return content;
  }

  /** OpenCV applies no colour profile, yet libpng warns about a very common one. */
  private static byte[] pngWithoutProfile(byte[] content) throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(content);
    ByteArrayOutputStream kept = new ByteArrayOutputStream(content.length);
    kept.write(content, 0, Long.BYTES);
    int at = Long.BYTES;
    int type = 0;
    while (type != PNG_END) {
      int room = content.length - at - PNG_CHUNK_FRAME;
      int length = room < 0 ? -1 : bytes.getInt(at);
      if (length < 0 || length > room) {
        throw cutShort();
      }
      type = bytes.getInt(at + 4);
      CRC32 sum = new CRC32();
      sum.update(content, at + 4, length + 4);
      if ((int) sum.getValue() != bytes.getInt(at + 8 + length)) {
        throw new IOException("the image is damaged: a checksum is wrong");
      }
      if (type != PNG_PROFILE) {
        kept.write(content, at, length + PNG_CHUNK_FRAME);
      }
      at += length + PNG_CHUNK_FRAME;
    }
    return kept.toByteArray();
  }

  private static boolean jpegEnds(ByteBuffer bytes) {
    int at = 2;
    // Steps over the header's segments, since a thumbnail there has an end marker of its own.
    while (at + 4 <= bytes.limit()
        && bytes.get(at) == -1
        && bytes.get(at + 1) != -1
        && bytes.getShort(at) != JPEG_SCAN) {
      at += 2 + bytes.getChar(at + 2);
    }
    for (; at + 2 <= bytes.limit(); at++) {
      if (bytes.getShort(at) == JPEG_END) {
        return true;
      }
    }
    return false;
  }

  private static IOException cutShort() {
    return new IOException("the image is cut short");
  }
}
