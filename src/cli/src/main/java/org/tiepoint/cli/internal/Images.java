package org.tiepoint.cli.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.opencv.core.CvException;
import org.opencv.core.Mat;
import org.opencv.core.MatOfByte;
import org.opencv.imgcodecs.Imgcodecs;
import org.tiepoint.internal.Internals;

/**
 * Reads and writes pictures. Java does the file work, since OpenCV's own fails silently and cannot
 * open every name. The caller releases each {@code Mat}.
 */
public final class Images {
  private static final Set<String> EXTENSIONS =
      Set.of("jpg", "jpeg", "png", "tif", "tiff", "bmp", "webp", "pgm", "ppm", "pnm", "jp2");
  private static final long MAX_FILE_BYTES = 1 << 30;

  private Images() {}

  /** Whether the name is that of an image. */
  public static boolean isImage(Path file) {
    return EXTENSIONS.contains(Folders.extension(file));
  }

  /** The images directly in a folder, in natural order: 2.jpg before 10.jpg. */
  public static List<Path> list(Path folder) {
    return Folders.list(folder, Images::isImage);
  }

  /** An 8-bit grey image, turned as its EXIF orientation says. */
  public static Mat readGray(Path file) {
    return read(file, Imgcodecs.IMREAD_GRAYSCALE);
  }

  /** An 8-bit colour image, turned as its EXIF orientation says. */
  public static Mat readColor(Path file) {
    return read(file, Imgcodecs.IMREAD_COLOR);
  }

  /** Reads with {@code Imgcodecs.IMREAD_*} flags. */
  public static Mat read(Path file, int flags) {
    try {
      if (Files.size(file) > MAX_FILE_BYTES) {
        throw new IOException("an image file is limited to 1 GiB");
      }
      return decode(ImageBytes.checked(Files.readAllBytes(file)), flags);
    } catch (IOException e) {
      throw Internals.failure("read", file, e);
    }
  }

  private static Mat decode(byte[] content, int flags) throws IOException {
    Natives.load();
    MatOfByte bytes = new MatOfByte(content);
    try {
      Mat image = Imgcodecs.imdecode(bytes, flags);
      if (image.empty()) {
        throw new IOException("it is not an image, or is damaged");
      }
      return image;
    } catch (CvException e) {
      throw new IOException("the image is damaged, or has more than 2^30 pixels", e);
    } finally {
      bytes.release();
    }
  }

  /** Writes a picture in the format that its extension names. */
  public static void write(Path file, Mat picture) {
    MatOfByte bytes = new MatOfByte();
    try {
      if (!isImage(file) || !Imgcodecs.imencode("." + Folders.extension(file), picture, bytes)) {
        throw unwritable(file);
      }
      Internals.write(file, out -> out.write(bytes.toArray()));
    } catch (CvException e) {
      throw unwritable(file);
    } finally {
      bytes.release();
    }
  }

  private static UncheckedIOException unwritable(Path file) {
    return Internals.failure("write", file, new IOException("use a name ending in .png or .jpg"));
  }
}
