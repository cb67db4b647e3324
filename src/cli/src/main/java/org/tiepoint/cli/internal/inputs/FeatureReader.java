package org.tiepoint.cli.internal.inputs;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.tiepoint.cli.internal.console.Report;
import org.tiepoint.cli.internal.console.WrongUsage;
import org.tiepoint.cli.internal.files.DescriptorFiles;
import org.tiepoint.cli.internal.images.Detector;
import org.tiepoint.cli.internal.images.Images.Orientation;
import org.tiepoint.cli.internal.images.Natives;
import org.tiepoint.internal.Internals;
import org.tiepoint.match.Features;

/** Turns images and descriptor files into named features, and tells of any that gives none. */
public final class FeatureReader {
  public final Detector detector;
  final int maxFeatures;
  private final DescriptorFiles files;
  final ImageReader images;
  private final int threads;
  private final OrderedReads batch;

  public FeatureReader(Inputs options, int threads, Report report) {
    maxFeatures = requireNonNullElse(options.maxFeatures, 0);
    if (maxFeatures < 0) {
      throw new WrongUsage("--max-features must be 0 or more, but is " + maxFeatures);
    }
    detector = requireNonNullElse(options.detector, Detector.SIFT);
    files = new DescriptorFiles(options.bytes, options.matrix, options.layout);
    images = new ImageReader(options.images, Integer.MAX_VALUE, Orientation.UPRIGHT);
    this.threads = threads;
    batch = new OrderedReads(threads, report);
  }

  /** Hands over each file that can be read, in order, on the caller's thread. One at least can. */
  public void read(String task, List<Source> sources, Consumer<View> views) {
    int skippedBefore = batch.skipped().size();
    readEach(task, sources, views);
    if (batch.skipped().size() - skippedBefore == sources.size()) {
      throw new IllegalArgumentException("none of the input files can be read");
    }
    images.checkMaskUsed();
  }

  private void readEach(String task, List<Source> sources, Consumer<View> views) {
    if (!sources.stream().allMatch(Source::holdsDescriptors)) {
      Natives.load(threads);
    }
    batch.run(task, sources, this::read, (source, view) -> views.accept(view));
  }

  /** The files that can be read, which must hold descriptors of one kind, or none. */
  public List<View> readAll(List<Source> sources) {
    List<View> views = new ArrayList<>();
    read("Reading", sources, ofOneKind(views));
    return views;
  }

  /** Like {@link #readAll}, where it is no failure if none can be read. */
  public List<View> readAny(List<Source> sources) {
    List<View> views = new ArrayList<>();
    readEach("Reading", sources, ofOneKind(views));
    return views;
  }

  private static Consumer<View> ofOneKind(List<View> views) {
    List<Features> first = new ArrayList<>();
    return view -> {
      if (!first.isEmpty()) {
        checkComparable(view.features(), first.get(0), first.get(0).name().orElseThrow());
      } else if (view.rows() > 0) {
        first.add(view.features());
      }
      views.add(view);
    };
  }

  /** Like {@link #readAll}, where there must be at least one descriptor. */
  public List<View> readCollection(List<Source> sources) {
    List<View> views = readAll(sources);
    if (views.stream().allMatch(view -> view.rows() == 0)) {
      throw new IllegalArgumentException(
          "found no features in "
              + views.get(0).source().file()
              + (views.size() > 1 ? " or the others" : ""));
    }
    return views;
  }

  public static void checkComparable(Features image, Features other, String otherName) {
    if (image.descriptors().rows() > 0) {
      Internals.checkComparable(
          image.descriptors(), image.name().orElseThrow(), other.descriptors(), otherName);
    }
  }

  /** The paths of the files that were found in a folder and could not be read. */
  public List<String> skipped() {
    return batch.skipped().stream().map(source -> source.file().toString()).toList();
  }

  private View read(Source source, Notices notices) {
    View view = source.holdsDescriptors() ? load(source) : detect(source, notices);
    if (view.rows() == 0) {
      notices.add("No features in " + source.file());
    }
    return view;
  }

  private View load(Source source) {
    Features features = files.read(source.file());
    return new View(source, features.named(source.file().toString()), 0, 0, 1);
  }

  private View detect(Source source, Notices notices) {
    return images.detect(
        source,
        notices,
        detector.bytesPerPixel(),
        photo ->
            new View(
                source,
                detector.detect(photo, maxFeatures).named(source.file().toString()),
                photo.width,
                photo.height,
                photo.scaleX()));
  }
}
