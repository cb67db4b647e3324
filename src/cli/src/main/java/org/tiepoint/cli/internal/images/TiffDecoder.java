package org.tiepoint.cli.internal.images;

import java.awt.image.DataBuffer;
import java.awt.image.Raster;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.MatOfByte;
import org.opencv.imgcodecs.Imgcodecs;
import org.opencv.imgproc.Imgproc;

/**
 * Decodes the many layouts of TIFF. OpenCV scrambles deep bands that are stored one after another,
 * drops the alpha of grey, and refuses unsigned 32 bits and more than four bands. The JDK reads
 * those, but fewer compressions and no BigTIFF.
 */
final class TiffDecoder {
  private static final int BITS = 258;
  private static final int PHOTOMETRIC = 262;
  private static final int BANDS = 277;
  private static final int PLANAR = 284;
  private static final int SAMPLE_FORMAT = 339;
  private static final int UNSIGNED = 1;
  private static final int FLOAT = 3;
  private static final int BY_BAND = 2;
  private static final int WHITE_IS_ZERO = 0;

  private TiffDecoder() {}

  /** In OpenCV's order of channels, at any depth; empty if the file is damaged. */
  static Mat decode(byte[] content, TiffTags tags, MatScope scope) throws IOException {
    int bits = tags.get(BITS, 1);
    int bands = tags.get(BANDS, 1);
    int format = tags.get(SAMPLE_FORMAT, UNSIGNED);
    if (format == FLOAT && bits < Float.SIZE) {
      throw new IOException("it is a TIFF image of " + bits + "-bit floats; save it with 32");
    } else if (bands == 2
        || bands > 4
        || (bands > 1 && bits > Byte.SIZE && tags.get(PLANAR, 1) == BY_BAND)
        || (bits == Integer.SIZE && format == UNSIGNED)) {
      return toMat(withTheJdk(content, (long) bands * bits), scope);
    }
    Mat image =
        scope.own(
            Imgcodecs.imdecode(scope.own(new MatOfByte(content)), Imgcodecs.IMREAD_UNCHANGED));
    if (image.type() == CvType.CV_8UC4 && tags.get(TiffTags.EXTRA_SAMPLES, 0) != 0) {
      // libtiff has multiplied the colours by the alpha.
      Imgproc.cvtColor(image, image, Imgproc.COLOR_mRGBA2RGBA);
    } else if (image.type() == CvType.CV_16UC1 && tags.get(PHOTOMETRIC, 1) == WHITE_IS_ZERO) {
      Core.bitwise_not(image, image);
    }
    return image;
  }

  private static Raster withTheJdk(byte[] content, long bitsPerPixel) throws IOException {
    ImageReader reader = ImageIO.getImageReadersByFormatName("tiff").next();
    long most = Math.min(1 << 30, Runtime.getRuntime().maxMemory() / 4);
    try (ImageInputStream in = new MemoryCacheImageInputStream(new ByteArrayInputStream(content))) {
      reader.setInput(in);
      if ((double) reader.getWidth(0) * reader.getHeight(0) * (double) bitsPerPixel / 8
          <= (double) most) {
        return reader.read(0).getRaster();
      }
    } catch (IOException | RuntimeException e) {
      throw new IOException(
          "it is a TIFF image that is cut short, or whose layout is not read; save it as plain grey"
              + " or RGB",
          e);
    } finally {
      reader.dispose();
    }
    throw new IOException(
        "a TIFF image of its layout is limited to 1 GiB or a quarter of the heap");
  }

  /** Of more than four bands, the first three are taken for red, green and blue. */
  private static Mat toMat(Raster raster, MatScope scope) {
    int channels = raster.getNumBands() > 4 ? 3 : raster.getNumBands();
    int width = raster.getWidth();
    Mat image = scope.own(new Mat(raster.getHeight(), width, CvType.CV_32FC(channels)));
    float[] band = new float[width];
    float[] row = new float[width * channels];
    for (int y = 0; y < raster.getHeight(); y++) {
      for (int channel = 0; channel < channels; channel++) {
        raster.getSamples(
            0, y, width, 1, channels >= 3 && channel < 3 ? 2 - channel : channel, band);
        for (int x = 0; x < width; x++) {
          row[x * channels + channel] = band[x];
        }
      }
      image.put(y, 0, row);
    }
    switch (raster.getTransferType()) {
      case DataBuffer.TYPE_BYTE -> image.convertTo(image, CvType.CV_8U);
      case DataBuffer.TYPE_USHORT -> image.convertTo(image, CvType.CV_16U);
      default -> {}
    }
    return image;
  }
}
