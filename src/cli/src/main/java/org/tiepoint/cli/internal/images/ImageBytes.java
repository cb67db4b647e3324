package org.tiepoint.cli.internal.images;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;
import org.tiepoint.cli.internal.FileKind;

/**
 * An image file, made ready for OpenCV's decoders. Damage is found before they see it: libpng
 * prints to standard error, and libjpeg makes up the rest of a picture that is cut short. The
 * orientation is taken out, since they obey it always in some formats and never in others.
 */
final class ImageBytes {
  static final int AS_STORED = 1;

  private static final int EXIF = 0x45786966; // Exif
  private static final int EXIF_PREFIX = 6;
  private static final int PNG_PROFILE = 0x69434350; // iCCP
  private static final int PNG_EXIF = 0x65584966; // eXIf
  private static final int PNG_TRANSPARENCY = 0x74524E53; // tRNS
  private static final int PNG_END = 0x49454E44; // IEND
  private static final int PNG_CHUNK_FRAME = 12;
  private static final int PNG_COLOUR_TYPE = 25;
  private static final int PNG_WITH_ALPHA = 4;
  private static final short JPEG_EXIF = (short) 0xFFE1;
  private static final short JPEG_SCAN = (short) 0xFFDA;
  private static final short JPEG_END = (short) 0xFFD9;
  private static final int WEBP_EXIF = 0x46495845; // EXIF, little-endian
  private static final int WEBP_FIRST_CHUNK = 12;

  final FileKind kind;
  byte[] content;

  /** EXIF's number, from 1 to 8. */
  int orientation = AS_STORED;

  /** Whether the decoder can be left to make grey or colour, which takes the least memory. */
  boolean opaque;

  /** Only of a TIFF file. */
  @Nullable TiffTags tiff;

  /** Takes ownership of the bytes. */
  ImageBytes(byte[] content) throws IOException {
    this.content = content;
    kind = FileKind.of(content);
    switch (kind) {
      case PNG -> readPng();
      case JPEG -> readJpeg();
      case TIFF -> readTiff();
      case WEBP -> readWebp();
      default -> {}
    }
  }

  /** Whether a second or fourth channel is opacity, and not a band such as infrared. */
  boolean extraIsAlpha() {
    return tiff == null || tiff.get(TiffTags.EXTRA_SAMPLES, 1) != 0;
  }

  boolean hasMorePages() {
    return tiff != null && tiff.hasMorePages();
  }

  /** OpenCV applies no colour profile, yet libpng warns about a very common one. */
  private void readPng() throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(content);
    ByteArrayOutputStream kept = new ByteArrayOutputStream(content.length);
    kept.write(content, 0, Long.BYTES);
    opaque = content.length > PNG_COLOUR_TYPE && (content[PNG_COLOUR_TYPE] & PNG_WITH_ALPHA) == 0;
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
      opaque &= type != PNG_TRANSPARENCY;
      if (type == PNG_EXIF) {
        readExif(at + 8, length);
      } else if (type != PNG_PROFILE) {
        kept.write(content, at, length + PNG_CHUNK_FRAME);
      }
      at += length + PNG_CHUNK_FRAME;
    }
    content = kept.toByteArray();
  }

  private void readJpeg() throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(content);
    opaque = true;
    int at = 2;
    // Steps over the header's segments, since a thumbnail there has an end marker of its own.
    while (at + 8 <= content.length && content[at] == -1 && bytes.getShort(at) != JPEG_SCAN) {
      if (bytes.getShort(at) == JPEG_EXIF && bytes.getInt(at + 4) == EXIF) {
        readExif(at + 4, bytes.getChar(at + 2) - 2);
      }
      at += content[at + 1] == -1 ? 1 : 2 + bytes.getChar(at + 2);
    }
    for (; at + 2 <= content.length; at++) {
      if (bytes.getShort(at) == JPEG_END) {
        return;
      }
    }
    throw cutShort();
  }

  private void readTiff() throws IOException {
    TiffTags tags = new TiffTags(ByteBuffer.wrap(content));
    if (tags.has(TiffTags.DNG_VERSION)) {
      throw Images.unread(FileKind.RAW);
    }
    orientation = tags.get(TiffTags.ORIENTATION, AS_STORED);
    tags.set(TiffTags.ORIENTATION, AS_STORED);
    tiff = tags;
  }

  private void readWebp() throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(content).order(ByteOrder.LITTLE_ENDIAN);
    long end = 8 + Integer.toUnsignedLong(bytes.getInt(4));
    if (end > content.length) {
      throw cutShort();
    }
    for (long at = WEBP_FIRST_CHUNK; at + 8 <= end; ) {
      int length = bytes.getInt((int) at + 4);
      if (bytes.getInt((int) at) == WEBP_EXIF) {
        readExif((int) at + 8, length);
      }
      at += 8 + Integer.toUnsignedLong(length) + (length & 1);
    }
  }

  private void readExif(int at, int length) {
    if (length > EXIF_PREFIX && length <= content.length - at) {
      ByteBuffer bytes = ByteBuffer.wrap(content);
      int prefix = bytes.getInt(at) == EXIF ? EXIF_PREFIX : 0;
      orientation =
          new TiffTags(bytes.slice(at + prefix, length - prefix))
              .get(TiffTags.ORIENTATION, orientation);
    }
  }

  private static IOException cutShort() {
    return new IOException("the image is cut short");
  }
}
