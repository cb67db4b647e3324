package org.tiepoint.cli.internal.commands;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.opencv.core.Mat;
import org.tiepoint.cli.internal.Detector;
import org.tiepoint.cli.internal.Folders;
import org.tiepoint.cli.internal.Images;
import org.tiepoint.cli.internal.Progress;
import org.tiepoint.cli.internal.files.ByteMeaning;
import org.tiepoint.cli.internal.files.DescriptorFiles;
import org.tiepoint.internal.Internals;
import org.tiepoint.match.Features;
import picocli.CommandLine.Option;

/** Turns images, descriptor files and folders of either into named features. */
final class Inputs {
  static final String HELP =
      "Images, descriptor files (.npy, .fvecs, .bvecs, or OpenCV's .yml, .xml, .json, .gz), or"
          + " folders of them.";

  @Option(
      names = "--features",
      paramLabel = "NAME",
      description = "Detector for images: ${COMPLETION-CANDIDATES}. Default: sift, or the model's.")
  @Nullable Detector detector;

  @Option(
      names = "--max-features",
      paramLabel = "N",
      description = "Keep an image's strongest N. Default: all, or 5000 for orb.")
  int maxFeatures;

  @Option(
      names = "--bytes",
      paramLabel = "KIND",
      description = "What a file's 8-bit values are: bits (as ORB) or numbers (as SIFT).")
  @Nullable ByteMeaning bytes;

  @Option(
      names = "--matrix",
      paramLabel = "NAME",
      description = "The matrix to read, where an OpenCV file holds several.")
  @Nullable String matrix;

  /** A folder stands for its images or, if it has none, for its descriptor files. */
  static List<Path> expand(List<Path> paths) {
    List<Path> files = new ArrayList<>();
    for (Path path : paths) {
      List<Path> found = Files.isDirectory(path) ? Images.list(path) : List.of(path);
      if (found.isEmpty()) {
        found = Folders.list(path, DescriptorFiles::isDescriptorFile);
      }
      if (found.isEmpty()) {
        throw new IllegalArgumentException(path + " holds no images and no descriptor files");
      }
      files.addAll(found);
    }
    return files;
  }

  /** Reads files that hold descriptors of one kind, and at least one descriptor. */
  List<Features> readAll(List<Path> files) {
    List<Features> images = new ArrayList<>();
    Features first = null;
    try (Progress progress = Progress.of("Reading", files.size())) {
      for (Path file : files) {
        Features image = read(file);
        images.add(image);
        if (image.descriptors().rows() > 0) {
          first = requireNonNullElse(first, image);
          checkComparable(image, first, first.name().orElseThrow());
        }
        progress.step();
      }
    }
    if (first == null) {
      throw new IllegalArgumentException(
          "found no features in " + files.get(0) + (files.size() > 1 ? " or the others" : ""));
    }
    return images;
  }

  static void checkComparable(Features image, Features other, String otherName) {
    if (image.descriptors().rows() > 0) {
      Internals.checkComparable(
          image.descriptors(), image.name().orElseThrow(), other.descriptors(), otherName);
    }
  }

  Features read(Path file) {
    if (DescriptorFiles.isDescriptorFile(file)) {
      return Features.of(DescriptorFiles.read(file, bytes, matrix)).named(file.toString());
    }
    Mat gray = Images.readGray(file);
    try {
      return requireNonNullElse(detector, Detector.SIFT)
          .detect(gray, maxFeatures)
          .named(file.toString());
    } finally {
      gray.release();
    }
  }

  static long rowsIn(List<Features> images) {
    return images.stream().mapToLong(image -> image.descriptors().rows()).sum();
  }
}
