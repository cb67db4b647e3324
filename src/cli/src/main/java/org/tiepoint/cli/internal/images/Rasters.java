package org.tiepoint.cli.internal.images;

import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.awt.image.Raster;
import org.opencv.core.CvType;
import org.opencv.core.Mat;

/**
 * Copies a picture of ImageIO into a matrix of grey or BGR, with alpha last if it has any. It takes
 * the stored samples, since Java's own conversion would cut them to 8 bits and change the gamma.
 */
final class Rasters {
  /** What the last band says of opacity. One such as infrared says nothing. */
  enum Alpha {
    NONE,
    STRAIGHT,
    PREMULTIPLIED
  }

  private final Raster raster;
  private final ColorModel model;
  private final int bands;
  private final boolean signed;
  private final boolean alpha;
  private final boolean premultiplied;
  private final boolean ofInk;
  private final int colours;

  /** The greatest value of a sample. */
  private final double full;

  /**
   * @param signed whether whole samples have a sign, as ImageIO goes by their size alone
   */
  Rasters(BufferedImage image, boolean signed, Alpha lastBand) {
    this.raster = image.getRaster();
    this.model = image.getColorModel();
    this.bands = raster.getNumBands();
    this.signed = signed;
    this.ofInk = model.getColorSpace().getType() == ColorSpace.TYPE_CMYK;
    boolean indexed = model instanceof IndexColorModel;
    this.alpha = indexed ? model.hasAlpha() : lastBand != Alpha.NONE;
    this.premultiplied = lastBand == Alpha.PREMULTIPLIED;
    this.colours = indexed || bands - (alpha ? 1 : 0) >= 3 ? 3 : 1;
    this.full = holdsFloats() ? 1 : Math.pow(2, model.getComponentSize(0)) - 1;
  }

  private boolean holdsFloats() {
    return raster.getTransferType() >= DataBuffer.TYPE_FLOAT;
  }

  private int depth() {
    if (model instanceof IndexColorModel || (full == 255 && !signed)) {
      return CvType.CV_8U;
    }
    return full == 65_535 && !signed ? CvType.CV_16U : CvType.CV_32F;
  }

  Mat toMat(MatScope scope) {
    int width = raster.getWidth(), channels = colours + (alpha ? 1 : 0);
    Mat image = scope.own(new Mat(raster.getHeight(), width, CvType.makeType(depth(), channels)));
    int[] whole = new int[width * bands];
    double[] samples = new double[whole.length];
    double[] row = new double[width * channels];
    for (int y = 0; y < image.rows(); y++) {
      if (holdsFloats()) {
        raster.getPixels(0, y, width, 1, samples);
      } else {
        toNumbers(raster.getPixels(0, y, width, 1, whole), samples);
      }
      for (int x = 0; x < width; x++) {
        if (model instanceof IndexColorModel palette) {
          lookUp(palette.getRGB(whole[x * bands]), row, x * channels);
        } else {
          convert(samples, x * bands, row, x * channels);
        }
      }
      image.put(y, 0, row);
    }
    return image;
  }

  private void toNumbers(int[] whole, double[] into) {
    int unused = Integer.SIZE - model.getComponentSize(0);
    for (int i = 0; i < whole.length; i++) {
      into[i] = signed ? whole[i] << unused >> unused : (double) Integer.toUnsignedLong(whole[i]);
    }
  }

  private void lookUp(int argb, double[] into, int at) {
    for (int channel = 0; channel < (alpha ? 4 : 3); channel++) {
      into[at + channel] = argb >>> (Byte.SIZE * channel) & 0xFF;
    }
  }

  /** Of more than three bands, the first three are taken for red, green and blue. */
  private void convert(double[] samples, int from, double[] into, int at) {
    double opacity = samples[from + bands - 1];
    double gain = premultiplied && opacity > 0 ? full / opacity : 1;
    for (int colour = 0; colour < colours; colour++) {
      double value = gain * samples[from + colour];
      into[at + colours - 1 - colour] =
          ofInk ? (full - value) * (full - gain * samples[from + 3]) / full : value;
    }
    if (alpha) {
      into[at + colours] = opacity;
    }
  }
}
