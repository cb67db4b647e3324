package org.tiepoint.cli.internal.commands;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.tiepoint.match.Features;
import org.tiepoint.match.Matcher;

/** What a model says of one of its images. One that has no name goes by its number, as "#3". */
record StoredImage(int number, String name, int rows, boolean hasKeypoints) {
  /** Without those that were removed. */
  static List<StoredImage> all(Matcher matcher) {
    List<StoredImage> images = new ArrayList<>();
    for (int number = 0; number < matcher.imageCount(); number++) {
      Features image = matcher.image(number).orElse(null);
      if (image != null) {
        images.add(
            new StoredImage(
                number,
                image.name().orElse("#" + number),
                image.descriptors().rows(),
                image.keypoints().isPresent()));
      }
    }
    return images;
  }

  /** The file that a name stands for. A program may have stored any text as a name. */
  static Optional<Path> path(String name) {
    try {
      return Optional.of(Path.of(name).toAbsolutePath().normalize());
    } catch (InvalidPathException e) {
      return Optional.empty();
    }
  }
}
