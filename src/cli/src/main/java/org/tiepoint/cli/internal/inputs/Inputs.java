package org.tiepoint.cli.internal.inputs;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tiepoint.cli.internal.console.Report;
import org.tiepoint.cli.internal.console.Threads;
import org.tiepoint.cli.internal.files.ByteMeaning;
import org.tiepoint.cli.internal.files.Layout;
import org.tiepoint.cli.internal.images.Detector;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say how images and descriptor files become features. */
public final class Inputs {
  public static final String HELP =
      "Images, descriptor files (.npy, .npz, .fvecs, .bvecs, or OpenCV's .yml, .xml, .json, .gz),"
          + " or folders of them.";

  @Option(
      names = "--features",
      paramLabel = "NAME",
      description = "Detector for images: ${COMPLETION-CANDIDATES}. Default: sift, or the model's.")
  public @Nullable Detector detector;

  @Option(
      names = "--max-features",
      paramLabel = "N",
      description = "Keep an image's strongest N. Default: all, or 5000 for orb.")
  public @Nullable Integer maxFeatures;

  @Mixin public ImageOptions images = new ImageOptions();

  @Option(
      names = "--bytes",
      paramLabel = "KIND",
      description = "What a file's 8-bit values are: bits (as ORB) or numbers (as SIFT).")
  public @Nullable ByteMeaning bytes;

  @Option(
      names = "--matrix",
      paramLabel = "NAME",
      description = "The matrix to read, where an .npz or OpenCV file holds several.")
  @Nullable String matrix;

  @Option(
      names = "--layout",
      paramLabel = "WAY",
      description =
          "Whether a file's descriptors are its rows or its columns. Default: columns if only those"
              + " have unit length, as SuperPoint's do.")
  @Nullable Layout layout;

  /** Checks the options, and takes them as they are now. */
  public FeatureReader reader(Threads threads, Report report) {
    return new FeatureReader(this, threads.count(), report);
  }

  /** Every file that reading these sources needs, which no output may replace. */
  public List<Path> files(List<Source> sources) {
    List<Path> files = new ArrayList<>(sources.stream().map(Source::file).toList());
    if (images.mask != null) {
      files.add(images.mask);
    }
    return files;
  }
}
