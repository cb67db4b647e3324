package org.tiepoint.cli.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Pattern;

/** What a file is by its first bytes, so that one that cannot be read is called by its name. */
public enum FileKind {
  JPEG("a JPEG image", Use.DECODED, "\\xFF\\xD8"),
  PNG("a PNG image", Use.DECODED, "\\x89PNG\r\n\\x1A\n"),
  RAW("a camera's raw image", Use.CONVERT, "II\\*\\x00.{4}CR|.{4}ftypcrx "),
  TIFF("a TIFF image", Use.DECODED, "II[*+]\\x00|MM\\x00[*+]"),
  WEBP("a WebP image", Use.DECODED, "RIFF.{4}WEBP"),
  BMP("a BMP image", Use.DECODED, "BM.{4}\\x00{4}"),
  NETPBM("a Netpbm image", Use.DECODED, "P[1-7fF]\\s"),
  JPEG_2000("a JPEG 2000 image", Use.DECODED, ".{4}jP  |\\xFF\\x4F\\xFF\\x51"),
  RADIANCE("a Radiance image", Use.DECODED, "#\\?(RADIANCE|RGBE)"),
  AVIF("an AVIF image", Use.CONVERT, ".{4}ftyp(.{4}){0,5}avi[fs]"),
  HEIC("a HEIC image", Use.CONVERT, ".{4}ftyp(hei|hev|mif1|msf1)"),
  JPEG_XL("a JPEG XL image", Use.CONVERT, "\\xFF\n|.{4}JXL "),
  GIF("a GIF image", Use.CONVERT, "GIF8[79]a"),
  EXR("an OpenEXR image", Use.CONVERT, "v/1\\x01"),
  PHOTOSHOP("a Photoshop image", Use.CONVERT, "8BPS"),
  DICOM("a DICOM image", Use.CONVERT, ".{128}DICM"),
  FITS("a FITS image", Use.CONVERT, "SIMPLE  ="),
  PDF("a PDF document", Use.CONVERT, "%PDF-"),
  WEB_PAGE("a web page", Use.OTHER, "(?i)\\s*<(!doctype html|html)"),
  SVG("an SVG drawing", Use.CONVERT, ".*<svg\\b"),
  VIDEO("a video", Use.CONVERT, ".{4}(ftyp|moov)|RIFF.{4}AVI |\\x1AE\\xDF\\xA3"),
  NPY("a NumPy .npy file", Use.OTHER, "\\x93NUMPY"),
  ZIP("a ZIP archive, as .npz and PyTorch's files are", Use.OTHER, "PK\\x03\\x04"),
  HDF5("an HDF5 file", Use.OTHER, "\\x89HDF"),
  MATLAB("a MATLAB file", Use.OTHER, "MATLAB "),
  PICKLE("a Python pickle", Use.OTHER, "\\x80[\\x02-\\x05]"),
  SQLITE("an SQLite database", Use.OTHER, "SQLite format 3"),
  MODEL("a Tiepoint model", Use.OTHER, "TIEPOINT"),
  LFS_POINTER("a Git LFS pointer, whose content was not fetched", Use.OTHER, "version \\S+git-lfs"),
  UNKNOWN("of an unknown kind", Use.OTHER, "");

  /** What can be done with a kind. */
  public enum Use {
    /** OpenCV reads it as an image. */
    DECODED,
    /** It shows a picture, but OpenCV cannot read it. */
    CONVERT,
    OTHER
  }

  private static final int START = 512;

  public final Use use;
  private final String description;
  private final Pattern start;

  FileKind(String description, Use use, String start) {
    this.description = description;
    this.use = use;
    this.start = Pattern.compile(start, Pattern.DOTALL);
  }

  public static FileKind of(byte[] content) {
    String text = new String(content, 0, Math.min(START, content.length), ISO_8859_1);
    return Arrays.stream(values())
        .filter(kind -> kind.start.matcher(text).lookingAt())
        .findFirst()
        .orElse(UNKNOWN);
  }

  public static FileKind of(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return of(in.readNBytes(START));
    }
  }

  /** With its article, as in "a HEIC image". */
  @Override
  public String toString() {
    return description;
  }
}
