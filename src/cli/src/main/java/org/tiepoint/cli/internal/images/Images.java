package org.tiepoint.cli.internal.images;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.opencv.core.Core;
import org.opencv.core.CvException;
import org.opencv.core.Mat;
import org.opencv.core.MatOfByte;
import org.opencv.imgcodecs.Imgcodecs;
import org.tiepoint.cli.internal.FileKind;
import org.tiepoint.cli.internal.Folders;
import org.tiepoint.cli.internal.console.Shutdown;
import org.tiepoint.internal.Internals;

/**
 * Reads pictures as 8 opaque bits, and writes them. Java does the file work, since OpenCV's own
 * fails silently and cannot open every name. The caller releases each {@code Mat}.
 */
public final class Images {
  /** Which pixels a position refers to. */
  public enum Orientation {
    /** Turned as the file's orientation tag says, as a viewer shows them. */
    UPRIGHT,
    /** In the order of the file, as COLMAP reads them. */
    STORED
  }

  /** Which channels an image is read with. All but the last lay what is transparent on a ground. */
  public enum Channels {
    GRAY,
    COLOR,
    /** Grey or colour, as the file is. */
    OWN,
    /** The same, but BGRA if any of it is transparent. */
    OWN_WITH_ALPHA
  }

  private static final Set<String> WRITTEN =
      words("jpg jpeg png tif tiff bmp webp pgm ppm pnm jp2");
  private static final Set<String> ONLY_READ = words("jpe jfif pbm pfm hdr j2k");

  /** Most are TIFF files, of which OpenCV would read the thumbnail. */
  private static final Set<String> RAW = words("dng cr2 cr3 nef nrw arw orf rw2 raf pef srw 3fr");

  private static final Set<String> UNREAD = words("heic heif hif avif jxl gif exr psd tga svg dcm");
  private static final long MAX_FILE_BYTES = 1 << 30;

  private Images() {}

  private static Set<String> words(String text) {
    return Set.of(text.split(" ", -1));
  }

  /** Whether the name is that of an image in a format that is read. */
  public static boolean isImage(Path file) {
    return isWritable(file) || ONLY_READ.contains(Folders.extension(file));
  }

  /** Whether the name is that of an image in a format that is not. */
  public static boolean isForeign(Path file) {
    return RAW.contains(Folders.extension(file)) || UNREAD.contains(Folders.extension(file));
  }

  /** Whether the name is that of an image in a format that is written. */
  public static boolean isWritable(Path file) {
    return WRITTEN.contains(Folders.extension(file));
  }

  /** The images directly in a folder, in natural order: 2.jpg before 10.jpg. */
  public static List<Path> list(Path folder) {
    return Folders.list(folder, file -> isImage(file) && !Files.isDirectory(file));
  }

  /** An upright grey image. */
  public static Mat readGray(Path file) {
    return readGray(file, Orientation.UPRIGHT, notice -> {});
  }

  /** A grey image. */
  public static Mat readGray(Path file, Orientation orientation, Consumer<String> notices) {
    return read(file, Channels.GRAY, orientation, notices);
  }

  /** An upright colour image. */
  public static Mat readColor(Path file) {
    return read(file, Channels.COLOR, notice -> {});
  }

  /** An upright image. */
  public static Mat read(Path file, Channels channels, Consumer<String> notices) {
    return read(file, channels, Orientation.UPRIGHT, notices);
  }

  /**
   * A mask, which is zero where the file is black or transparent. If all that shows is black, the
   * file is a drawing of what to leave out, and its transparent ground is kept.
   */
  public static Mat readMask(Path file, Orientation orientation) {
    return read(file, false, orientation, notice -> {}, Tones::toMask);
  }

  /** Whether COLMAP reads an image that we read. */
  public static boolean suitsColmap(Path file) {
    try (MatScope scope = new MatScope()) {
      return load(file).suitsColmap(scope);
    } catch (IOException e) {
      throw Internals.failure("read", file, e);
    }
  }

  /** Writes the pixels of an image in their stored order, as 8 opaque bits of colour. */
  public static void convert(Path file, Path copy) {
    try (MatScope scope = new MatScope()) {
      write(copy, scope.own(read(file, Channels.COLOR, Orientation.STORED, notice -> {})));
    }
  }

  private static Mat read(
      Path file, Channels channels, Orientation orientation, Consumer<String> notices) {
    return read(
        file,
        channels != Channels.GRAY,
        orientation,
        notices,
        image -> Tones.flatten(image, channels));
  }

  private static Mat read(
      Path file,
      boolean color,
      Orientation orientation,
      Consumer<String> notices,
      Consumer<Mat> toEightBits) {
    try (MatScope scope = new MatScope()) {
      ImageFile stored = load(file);
      Mat image = stored.decode(color, scope);
      if (image.empty()) {
        throw whyUndecoded(file, stored.kind);
      }
      toEightBits.accept(image);
      if (orientation == Orientation.UPRIGHT) {
        turn(image, stored.tags.orientation());
      }
      if (stored.kind == FileKind.TIFF && stored.tags.hasMorePages()) {
        notices.accept("Read only the first page of " + file);
      }
      // A second header keeps the pixels when the scope lets go of the first.
      return image.reshape(0);
    } catch (IOException e) {
      throw Internals.failure("read", file, e);
    }
  }

  private static ImageFile load(Path file) throws IOException {
    long size = Files.size(file);
    if (Files.isDirectory(file)) {
      throw new IOException("it is a folder, where one file is wanted");
    } else if (RAW.contains(Folders.extension(file))) {
      throw unread(FileKind.RAW);
    } else if (size > MAX_FILE_BYTES) {
      checkKind(FileKind.of(file));
      throw new IOException("an image file is limited to 1 GiB");
    }
    byte[] content = Files.readAllBytes(file);
    if (content.length == 0) {
      throw new IOException("it is empty");
    }
    checkKind(FileKind.of(content));
    return new ImageFile(content);
  }

  private static void checkKind(FileKind kind) throws IOException {
    if (kind.use != FileKind.Use.DECODED && kind != FileKind.UNKNOWN) {
      throw unread(kind);
    }
  }

  static IOException unread(FileKind kind) {
    return new IOException(
        "it is "
            + kind
            + (kind.use == FileKind.Use.CONVERT
                ? ", which is not read; convert it to JPEG, PNG or TIFF"
                : "; give an image, or descriptors in a file named .npy or .npz"));
  }

  private static IOException whyUndecoded(Path file, FileKind kind) {
    if (kind != FileKind.UNKNOWN) {
      return ImageFile.damaged(kind, null);
    } else if (isImage(file)) {
      return new IOException("it is not an image, though it is named as one");
    }
    String extension = Folders.extension(file);
    return new IOException(
        (extension.isEmpty() ? "its format is" : "." + extension + " files are")
            + " not read; give an image such as .jpg or .png, or descriptors such as .npy");
  }

  /** Orientations 5 to 8 swap rows and columns, and then mirror as 1 to 4 do. */
  private static void turn(Mat image, int orientation) {
    if (orientation >= 5 && orientation <= 8) {
      Core.transpose(image, image);
    }
    switch (orientation) {
      case 2, 6 -> Core.flip(image, image, 1);
      case 3, 7 -> Core.flip(image, image, -1);
      case 4, 8 -> Core.flip(image, image, 0);
      default -> {}
    }
  }

  /** Writes a picture in the format that its extension names. */
  public static void write(Path file, Mat picture) {
    MatOfByte bytes = new MatOfByte();
    try {
      if (!encodes(file, picture, bytes)) {
        throw Internals.failure(
            "write", file, new IOException("that format cannot hold the picture; use .png"));
      }
      Shutdown.guard(() -> Internals.write(file, out -> out.write(bytes.toArray())));
    } finally {
      bytes.release();
    }
  }

  private static boolean encodes(Path file, Mat picture, MatOfByte bytes) {
    try {
      return isWritable(file) && Imgcodecs.imencode("." + Folders.extension(file), picture, bytes);
    } catch (CvException e) {
      return false;
    }
  }
}
