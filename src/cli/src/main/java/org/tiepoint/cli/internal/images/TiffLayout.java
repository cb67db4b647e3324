package org.tiepoint.cli.internal.images;

import static com.drew.metadata.exif.ExifDirectoryBase.TAG_BITS_PER_SAMPLE;
import static com.drew.metadata.exif.ExifDirectoryBase.TAG_COMPRESSION;
import static com.drew.metadata.exif.ExifDirectoryBase.TAG_EXTRA_SAMPLES;
import static com.drew.metadata.exif.ExifDirectoryBase.TAG_PHOTOMETRIC_INTERPRETATION;
import static com.drew.metadata.exif.ExifDirectoryBase.TAG_PLANAR_CONFIGURATION;
import static com.drew.metadata.exif.ExifDirectoryBase.TAG_SAMPLES_PER_PIXEL;
import static com.drew.metadata.exif.ExifDirectoryBase.TAG_SAMPLE_FORMAT;
import static com.drew.metadata.exif.ExifDirectoryBase.TAG_TILE_WIDTH;

import java.io.IOException;
import java.util.Map;
import java.util.Set;
import org.tiepoint.cli.internal.FileKind;
import org.tiepoint.cli.internal.images.Rasters.Alpha;

/** How a TIFF file stores its pixels, and so which library reads them rightly. */
record TiffLayout(ImageTags tags) {
  private static final int DNG_VERSION = 50706;
  private static final int UNSIGNED = 1, SIGNED = 2, FLOAT = 3, UNDEFINED = 4;
  private static final int WHITE_IS_ZERO = 0, GREY = 1, RGB = 2, CMYK = 5, LAB = 8;

  /** None, CCITT's three, LZW, both JPEGs, both Deflates and PackBits. */
  private static final Set<Integer> COMPRESSIONS = Set.of(1, 2, 3, 4, 5, 6, 7, 8, 32946, 32773);

  private static final Map<Integer, String> UNREAD_COMPRESSIONS =
      Map.of(
          34712,
          "JPEG 2000",
          34887,
          "LERC",
          34925,
          "LZMA",
          50000,
          "Zstandard",
          50001,
          "WebP",
          50002,
          "JPEG XL");

  int bits() {
    return tags.first(TAG_BITS_PER_SAMPLE, 1);
  }

  int bands() {
    return tags.first(TAG_SAMPLES_PER_PIXEL, 1);
  }

  private int format() {
    return tags.first(TAG_SAMPLE_FORMAT, UNSIGNED);
  }

  private int colours() {
    return tags.first(TAG_PHOTOMETRIC_INTERPRETATION, GREY);
  }

  private boolean isPlanar() {
    return bands() > 1 && tags.first(TAG_PLANAR_CONFIGURATION, 1) == 2;
  }

  boolean isSigned() {
    return format() == SIGNED;
  }

  /** TwelveMonkeys reads every layout of integers, but cuts floats off at 0 and 1. */
  boolean holdsFloats() {
    return format() == FLOAT;
  }

  /**
   * Whether OpenCV reads these floats as they are stored. The JDK reads the other layouts, but
   * neither BigTIFF nor predictors.
   */
  boolean suitsOpenCv() {
    return (bands() == 1 || bands() == 3 || bands() == 4)
        && !isPlanar()
        && (colours() == GREY || colours() == RGB)
        && tags.orientation() == ImageTags.AS_STORED;
  }

  /** An extra band that the file does not explain is taken for opacity. */
  Alpha alpha() {
    int[] extras = tags.values(TAG_EXTRA_SAMPLES);
    if (extras.length == 0) {
      return bands() == (colours() == RGB ? 4 : colours() == CMYK ? 5 : 2)
          ? Alpha.STRAIGHT
          : Alpha.NONE;
    }
    int last = extras[extras.length - 1];
    return last == 0 ? Alpha.NONE : last == 1 ? Alpha.PREMULTIPLIED : Alpha.STRAIGHT;
  }

  /** Whether COLMAP 3.13 reads the layout, as was tried with each. */
  boolean isCommon() {
    return bands() <= 4
        && colours() <= LAB
        && format() == UNSIGNED
        && (bits() == 1 || bits() == 4 || bits() == 8 || (bits() == 16 && bands() >= 3))
        && !(isPlanar() && tags.first(TAG_TILE_WIDTH, 0) > 0);
  }

  /** Refuses by name what no library reads rightly. */
  void check() throws IOException {
    int compression = tags.first(TAG_COMPRESSION, 1);
    if (tags.values(DNG_VERSION).length > 0) {
      throw Images.unread(FileKind.RAW);
    } else if (!COMPRESSIONS.contains(compression)) {
      throw new IOException(
          "it is a TIFF image with the compression %s, which is not read; save it with LZW or Deflate"
              .formatted(UNREAD_COMPRESSIONS.getOrDefault(compression, "number " + compression)));
    } else if ((holdsFloats() ? bits() < Float.SIZE : bits() > Integer.SIZE || format() > UNDEFINED)
        || (colours() == CMYK && (format() != UNSIGNED || bits() > Short.SIZE))
        || (colours() == WHITE_IS_ZERO && isPlanar() && bits() == Byte.SIZE)) {
      throw new IOException("it is " + this + ", which is not read; save it as plain grey or RGB");
    }
  }

  @Override
  public String toString() {
    return "a TIFF image of %d-bit %s in %d %s%s%s"
        .formatted(
            bits(),
            format() > UNDEFINED
                ? "complex numbers"
                : holdsFloats() ? "floats" : isSigned() ? "signed integers" : "integers",
            bands(),
            isPlanar() ? "separate " : "",
            bands() == 1 ? "band" : "bands",
            colours() == CMYK
                ? " as CMYK"
                : colours() == WHITE_IS_ZERO ? " with white as zero" : "");
  }
}
