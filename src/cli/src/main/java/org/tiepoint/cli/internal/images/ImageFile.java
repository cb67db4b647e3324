package org.tiepoint.cli.internal.images;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;
import org.jspecify.annotations.Nullable;
import org.opencv.core.CvException;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.MatOfByte;
import org.opencv.imgcodecs.Imgcodecs;
import org.opencv.imgproc.Imgproc;
import org.tiepoint.cli.internal.FileKind;
import org.tiepoint.cli.internal.console.Failures;
import org.tiepoint.cli.internal.images.Rasters.Alpha;

/**
 * The content of an image file, and the library that decodes it. That is OpenCV, except for TIFF,
 * of which it misreads many layouts, and PNG, about which it prints to standard error.
 */
final class ImageFile {
  private static final String JDK = "com.sun", TWELVE_MONKEYS = "com.twelvemonkeys";

  final FileKind kind;
  final ImageTags tags;
  private final byte[] content;

  ImageFile(byte[] content) {
    this.content = content;
    this.kind = FileKind.of(content);
    this.tags = ImageTags.of(content);
  }

  /**
   * Returns the pixels in stored order and at any depth, as grey or BGR, with alpha last if there
   * is any. The matrix is empty if the file is damaged, or is no image.
   *
   * @param color whether colours are needed; without them a JPEG is decoded much sooner
   */
  Mat decode(boolean color, MatScope scope) throws IOException {
    Natives.load();
    try {
      return switch (kind) {
        case JPEG -> decodeJpeg(color, scope);
        case PNG -> decodePng(scope);
        case TIFF -> decodeTiff(new TiffLayout(tags), scope);
        default -> withOpenCv(content, Imgcodecs.IMREAD_UNCHANGED, scope);
      };
    } catch (CvException e) {
      throw new IOException(
          Failures.isOutOfNativeMemory(e)
              ? "its pixels do not fit in memory"
              : "the image is damaged, or has more than 2^30 pixels or 2^20 on a side",
          e);
    }
  }

  /** Whether COLMAP 3.13 reads the file. It reads no deep grey, and no unusual TIFF. */
  boolean suitsColmap(MatScope scope) throws IOException {
    if (kind == FileKind.JPEG || kind == FileKind.TIFF) {
      return kind == FileKind.JPEG || new TiffLayout(tags).isCommon();
    }
    Mat image = decode(true, scope);
    return kind == FileKind.PNG
        ? tags.areRead() && image.type() != CvType.CV_16UC1
        : image.depth() == CvType.CV_8U;
  }

  /** Some cameras leave out the end marker, without which OpenCV would lose the last rows. */
  private Mat decodeJpeg(boolean color, MatScope scope) throws IOException {
    if (lacksPixels()) {
      throw cutShort();
    }
    byte[] ended = Arrays.copyOf(content, content.length + 2);
    ended[content.length] = (byte) 0xFF;
    ended[content.length + 1] = (byte) 0xD9;
    int flags = color ? Imgcodecs.IMREAD_ANYCOLOR : Imgcodecs.IMREAD_GRAYSCALE;
    return withOpenCv(ended, flags | Imgcodecs.IMREAD_IGNORE_ORIENTATION, scope);
  }

  /** OpenCV makes up the part of a JPEG that is missing, in silence. The JDK tells of it. */
  private boolean lacksPixels() {
    ImageReader reader = reader("jpeg", JDK);
    AtomicBoolean cutShort = watch(reader);
    try (ImageInputStream in = stream()) {
      reader.setInput(in, true, true);
      ImageReadParam oneColumn = reader.getDefaultReadParam();
      oneColumn.setSourceSubsampling(reader.getWidth(0), 1, 0, 0);
      reader.readRaster(0, oneColumn);
    } catch (IOException | RuntimeException e) {
      // OpenCV reads some codings that the JDK does not, and refuses a damaged header itself.
    } finally {
      reader.dispose();
    }
    return cutShort.get();
  }

  /** Returns a flag that is set if JPEG data ends early, of which a reader only warns. */
  private static AtomicBoolean watch(ImageReader reader) {
    AtomicBoolean cutShort = new AtomicBoolean();
    reader.addIIOReadWarningListener(
        (source, warning) ->
            cutShort.compareAndSet(false, warning.contains("premature end of data")));
    return cutShort;
  }

  private Mat decodePng(MatScope scope) throws IOException {
    BufferedImage image = withImageIo(reader("png", JDK), kind.toString());
    return new Rasters(image, false, image.getColorModel().hasAlpha() ? Alpha.STRAIGHT : Alpha.NONE)
        .toMat(scope);
  }

  private Mat decodeTiff(TiffLayout layout, MatScope scope) throws IOException {
    layout.check();
    if (layout.holdsFloats() && layout.suitsOpenCv()) {
      Mat image = withOpenCv(content, Imgcodecs.IMREAD_UNCHANGED, scope);
      if (image.channels() == 4 && layout.alpha() == Alpha.NONE) {
        image.convertTo(image, CvType.CV_32F);
        Imgproc.cvtColor(image, image, Imgproc.COLOR_BGRA2BGR);
      }
      return image;
    }
    ImageReader reader = reader("tiff", layout.holdsFloats() ? JDK : TWELVE_MONKEYS);
    BufferedImage image = withImageIo(reader, layout.toString());
    return new Rasters(image, layout.isSigned(), layout.alpha()).toMat(scope);
  }

  private static Mat withOpenCv(byte[] bytes, int flags, MatScope scope) {
    return scope.own(Imgcodecs.imdecode(scope.own(new MatOfByte(bytes)), flags));
  }

  private BufferedImage withImageIo(ImageReader reader, String what) throws IOException {
    long most = Math.min(Integer.MAX_VALUE, Runtime.getRuntime().maxMemory() / 2);
    AtomicBoolean cutShort = watch(reader);
    try (ImageInputStream in = stream()) {
      reader.setInput(in, true, true);
      double bytes = reader.getRawImageType(0).getColorModel().getPixelSize() / 8.0;
      if (Math.max(2, bytes) * reader.getWidth(0) * reader.getHeight(0) <= (double) most) {
        BufferedImage image = reader.read(0);
        if (cutShort.get()) {
          throw new EOFException();
        }
        return image;
      }
    } catch (IOException | RuntimeException e) {
      throw e instanceof EOFException || e.getCause() instanceof EOFException
          ? cutShort()
          : damaged(what, e);
    } finally {
      reader.dispose();
    }
    throw new IOException(
        "its pixels are over the limit of 2 GiB or half the heap; allow more, as in"
            + " JAVA_OPTS=-Xmx8g");
  }

  private static IOException cutShort() {
    return new IOException("the image is cut short");
  }

  static IOException damaged(Object what, @Nullable Exception cause) {
    return new IOException(
        "it is " + what + " that is cut short, damaged, or of a variant that is not read", cause);
  }

  private ImageInputStream stream() {
    return new MemoryCacheImageInputStream(new ByteArrayInputStream(content));
  }

  private static ImageReader reader(String format, String vendor) {
    Iterator<ImageReader> readers = ImageIO.getImageReadersByFormatName(format);
    ImageReader reader = readers.next();
    while (!reader.getClass().getName().startsWith(vendor)) {
      reader = readers.next();
    }
    return reader;
  }
}
