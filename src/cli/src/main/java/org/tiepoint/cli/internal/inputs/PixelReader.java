package org.tiepoint.cli.internal.inputs;

import java.util.HashSet;
import java.util.Set;
import org.opencv.core.Mat;
import org.tiepoint.cli.internal.console.Report;
import org.tiepoint.cli.internal.images.Images;
import org.tiepoint.cli.internal.images.MatScope;
import org.tiepoint.cli.internal.images.Photo;
import org.tiepoint.match.Features;

/** Reads whole images in colour, and detects in them later, as the options of all inputs say. */
public final class PixelReader {
  /**
   * An upright image in its own channels.
   *
   * @param mask empty if no pixel is left out
   */
  public record Pixels(Source source, Mat image, Mat mask) {}

  private final FeatureReader features;
  private final Report report;
  private final Set<String> told = new HashSet<>();

  public PixelReader(FeatureReader features, Report report) {
    this.features = features;
    this.report = report;
  }

  /** The scope owns the matrices. */
  public Pixels read(Source source, Images.Channels channels, MatScope scope) {
    Notices notices = new Notices();
    Mat image = scope.own(Images.read(source.file(), channels, notices::add));
    Photo photo = new Photo(image);
    scope.own(photo.mask);
    features.images.mask(source, photo, notices);
    notices.tell(report::notice, told);
    return new Pixels(source, image, photo.mask);
  }

  /** Refuses a mask that has fitted none of the images read. */
  public void checkMaskUsed() {
    features.images.checkMaskUsed();
  }

  /** Pixels of an image in one that the detector would see. */
  public double shrink(Mat image) {
    return Math.max(1, 1 / features.images.factor(image.cols(), image.rows()));
  }

  /** The features of a grey image that was made from this source. */
  public Features detect(Source source, Mat grey, Mat mask, boolean fine) {
    Notices notices = new Notices();
    try (Photo photo = new Photo(grey.clone())) {
      if (!mask.empty()) {
        photo.setMask(mask);
      }
      features.images.shrink(source, photo, notices);
      photo.raiseContrast();
      notices.tell(report::notice, told);
      features.images.memoryFor(source, photo, features.detector.bytesPerPixel());
      return features.detector.detect(photo, features.maxFeatures, fine);
    }
  }
}
