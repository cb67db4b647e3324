package org.tiepoint.cli.internal.inputs;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.opencv.core.Mat;
import org.tiepoint.cli.internal.images.Images;
import org.tiepoint.cli.internal.images.Images.Orientation;
import org.tiepoint.cli.internal.images.MatScope;
import org.tiepoint.cli.internal.images.Photo;
import org.tiepoint.internal.Internals;

/** COLMAP's two kinds of mask: one for every image of its size, or a folder with one for each. */
final class MaskFiles {
  private final Path place;
  private final boolean oneEach;
  private final Orientation orientation;
  private volatile boolean used;

  MaskFiles(Path place, Orientation orientation) {
    if (!Files.exists(place)) {
      throw new IllegalArgumentException("the mask " + place + " does not exist");
    }
    this.place = place;
    this.orientation = orientation;
    oneEach = Files.isDirectory(place);
  }

  void apply(Source source, Photo photo, Notices notices) {
    Optional<Path> file = oneEach ? find(source.name()) : Optional.of(place);
    if (file.isEmpty()) {
      notices.add(
          "Not masked: " + source.file() + " has no " + place.resolve(source.name()) + ".png");
      return;
    }
    try (MatScope scope = new MatScope()) {
      Mat mask = scope.own(read(file.get()));
      if (mask.cols() == photo.width && mask.rows() == photo.height) {
        photo.setMask(mask);
        used = true;
        return;
      }
      String sizes =
          "it is %d x %d, but the mask %s is %d x %d"
              .formatted(photo.width, photo.height, file.get(), mask.cols(), mask.rows());
      if (oneEach) {
        throw Internals.failure("mask", source.file(), new IOException(sizes));
      }
      notices.add("Not masked: " + source.file() + ", as " + sizes);
    }
  }

  /** COLMAP adds .png to the name. Many tools put it in place of the extension. */
  private Optional<Path> find(String name) {
    return Stream.of(name, name.replaceFirst("\\.[^./]*$", ""))
        .map(stem -> place.resolve(stem + ".png"))
        .filter(Files::exists)
        .findFirst();
  }

  private Mat read(Path file) {
    try {
      return Images.readMask(file, orientation);
    } catch (UncheckedIOException e) {
      // A bad mask for all images is no fault of the one at hand.
      throw oneEach ? e : new IllegalArgumentException(e.getMessage(), e);
    }
  }

  void checkUsed() {
    if (!used) {
      throw new IllegalArgumentException(
          "--mask "
              + place
              + (oneEach ? " holds a mask for no image" : " has the size of no image"));
    }
  }
}
