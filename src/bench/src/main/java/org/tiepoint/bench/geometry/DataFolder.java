package org.tiepoint.bench.geometry;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.tiepoint.cli.internal.images.Detector;
import org.tiepoint.cli.internal.images.Images;
import org.tiepoint.cli.internal.images.Photo;
import org.tiepoint.match.Features;

/** The folder that holds the sets oxford, fountain, kitti and sceaux. */
record DataFolder(Path root) {
  /** As the commands detect them, but with the positions of the shrunk image. */
  Features features(String image, double scale, Detector detector, int most) {
    try (Photo original = new Photo(Images.readGray(root.resolve(image)))) {
      if (scale < 1) {
        original.shrink(scale);
      }
      try (Photo shrunk = new Photo(original.gray.clone())) {
        shrunk.raiseContrast();
        return detector.detect(shrunk, most);
      }
    }
  }

  double[] numbers(String file) {
    try {
      String text = Files.readString(root.resolve(file)).strip();
      return Pattern.compile("\\s+").splitAsStream(text).mapToDouble(Double::parseDouble).toArray();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
