package org.tiepoint.cli.internal.inputs;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.IntStream;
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
  private final boolean inherited;
  private final boolean quiet;
  private volatile boolean used;

  MaskFiles(Path place, ImageOptions options, Orientation orientation) {
    inherited = options.maskIsInherited;
    quiet = inherited && options.forQueries;
    if (!inherited && !Files.exists(place)) {
      throw new IllegalArgumentException("the mask " + place + " does not exist");
    }
    this.place = place;
    this.orientation = orientation;
    oneEach = Files.isDirectory(place);
  }

  void apply(Source source, Photo photo, Notices notices) {
    if (!Files.exists(place)) {
      throw new IllegalArgumentException(
          "the mask that the model was made with, "
              + place
              + ", is gone; give its place with --mask");
    }
    Optional<Path> file = oneEach ? find(source) : Optional.of(place);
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
      if (!quiet) {
        notices.add("Not masked: " + source.file() + ", as " + sizes);
      }
    }
  }

  /** A model's masks are named from the top of its library, which may lie above what was given. */
  private Optional<Path> find(Source source) {
    Path file = source.file().toAbsolutePath().normalize();
    int names = file.getNameCount();
    return inherited
        ? IntStream.range(0, names)
            .mapToObj(first -> find(file.subpath(first, names).toString()))
            .flatMap(Optional::stream)
            .findFirst()
        : find(source.name());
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
    if (!used && !inherited) {
      throw new IllegalArgumentException(
          "--mask "
              + place
              + (oneEach ? " holds a mask for no image" : " has the size of no image"));
    }
  }
}
