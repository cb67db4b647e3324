package org.tiepoint.cli.internal.images;

import java.util.List;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Scalar;
import org.opencv.core.Size;
import org.opencv.imgproc.Imgproc;
import org.tiepoint.cli.internal.images.Images.Channels;

/** Brings pixels of any depth, with or without transparency, to the 8 opaque bits of a detector. */
final class Tones {
  private static final int WHITE = 255;
  private static final int SAMPLE_SIDE = 512;
  private static final ToneRange SIXTEEN_BITS = new ToneRange(0, 65_535);

  /** Artwork brighter than this was made for a dark ground, and would vanish on white. */
  private static final int LIGHT_ARTWORK = 208;

  /** An image is dim if it spans fewer greys than this. */
  private static final int DIM_SPAN = 128;

  /** With more, the steps between greys would become features. */
  private static final int MAX_GAIN = 16;

  private Tones() {}

  /** Changes the image in place. */
  static void flatten(Mat image, Channels channels) {
    try (MatScope scope = new MatScope()) {
      int depth = image.depth();
      if (depth != CvType.CV_8U && depth != CvType.CV_16U) {
        image.convertTo(image, CvType.CV_32F);
      }
      Mat alpha = scope.empty();
      if (image.channels() % 2 == 0) {
        Core.extractChannel(image, alpha, image.channels() - 1);
      }
      setChannels(
          image, channels == Channels.COLOR || (channels != Channels.GRAY && image.channels() > 2));
      if (depth != CvType.CV_8U) {
        stretch(image);
      }
      Core.MinMaxLocResult opacity = alpha.empty() ? null : Core.minMaxLoc(alpha);
      if (opacity != null && opacity.minVal < opacity.maxVal) {
        if (channels == Channels.OWN_WITH_ALPHA) {
          // Translucent artwork must stay so, or a scene would not show its colours.
          double opaque =
              depth == CvType.CV_8U
                  ? WHITE
                  : depth == CvType.CV_16U ? SIXTEEN_BITS.span() : opacity.maxVal;
          alpha.convertTo(alpha, CvType.CV_8U, WHITE / opaque);
          setChannels(image, true);
          Core.merge(List.of(scope.own(image.clone()), alpha), image);
        } else {
          alpha.convertTo(alpha, CvType.CV_8U, WHITE / opacity.maxVal);
          layOnGround(image, alpha);
        }
      }
    }
  }

  /** Changes the image in place to 255 where features may lie, and to 0 elsewhere. */
  static void toMask(Mat image) {
    try (MatScope scope = new MatScope()) {
      if (image.depth() != CvType.CV_8U) {
        image.convertTo(image, CvType.CV_32F);
      }
      Mat shown = scope.empty();
      if (image.channels() % 2 == 0) {
        Core.extractChannel(image, shown, image.channels() - 1);
        Core.compare(shown, Scalar.all(0), shown, Core.CMP_GT);
      }
      setChannels(image, false);
      Core.compare(image, Scalar.all(0), image, Core.CMP_GT);
      if (!shown.empty() && Core.countNonZero(shown) > 0) {
        Core.bitwise_and(image, shown, image);
        if (Core.countNonZero(image) == 0) {
          Core.bitwise_not(shown, image);
        }
      }
    }
  }

  private static void setChannels(Mat image, boolean color) {
    if (image.channels() == 2) {
      Core.extractChannel(image, image, 0);
    }
    if (image.channels() == 4) {
      Imgproc.cvtColor(image, image, color ? Imgproc.COLOR_BGRA2BGR : Imgproc.COLOR_BGRA2GRAY);
    } else if (color != (image.channels() == 3)) {
      Imgproc.cvtColor(image, image, color ? Imgproc.COLOR_GRAY2BGR : Imgproc.COLOR_BGR2GRAY);
    }
  }

  /** A 16-bit image that fills most of its range keeps its tones, as its 8-bit copy would. */
  private static void stretch(Mat image) {
    ToneRange range = ToneRange.of(sample(image, SAMPLE_SIDE));
    if (image.depth() == CvType.CV_16U && range.span() > SIXTEEN_BITS.span() / 2) {
      range = SIXTEEN_BITS;
    }
    if (range.span() > 0) {
      double gain = WHITE / range.span();
      image.convertTo(image, CvType.CV_8U, gain, -gain * range.black());
    } else {
      image.convertTo(image, CvType.CV_8U, WHITE);
    }
  }

  /**
   * Detectors ignore what is under a fixed contrast, so a dark or foggy 8-bit image is stretched.
   * The gain sets in gradually, so that two images of nearly one range are treated alike.
   */
  static void raiseContrast(Mat gray) {
    ToneRange range = ToneRange.withoutOutliers(sample(gray, SAMPLE_SIDE / 2));
    if (range.span() > 0 && range.span() < DIM_SPAN) {
      double shortfall = DIM_SPAN / range.span();
      double gain = Math.min(MAX_GAIN, Math.min(shortfall * shortfall, WHITE / range.span()));
      gray.convertTo(
          gray, CvType.CV_8U, gain, (WHITE - gain * (range.black() + range.white())) / 2);
    }
  }

  private static float[] sample(Mat image, int side) {
    try (MatScope scope = new MatScope()) {
      Mat sample = scope.empty();
      Size size = new Size(Math.min(side, image.cols()), Math.min(side, image.rows()));
      Imgproc.resize(image, sample, size, 0, 0, Imgproc.INTER_NEAREST);
      sample.convertTo(sample, CvType.CV_32F);
      float[] values = new float[(int) sample.total() * sample.channels()];
      sample.get(0, 0, values);
      return values;
    }
  }

  /** The colours under a transparent pixel are arbitrary, and often those of the artwork itself. */
  private static void layOnGround(Mat image, Mat alpha) {
    double[] mean = Core.mean(image, alpha).val;
    boolean onWhite = (mean[0] + mean[1] + mean[2]) / image.channels() < LIGHT_ARTWORK;
    setChannels(alpha, image.channels() == 3);
    if (onWhite) {
      Core.bitwise_not(image, image);
    }
    Core.multiply(image, alpha, image, 1.0 / WHITE);
    if (onWhite) {
      Core.bitwise_not(image, image);
    }
  }
}
