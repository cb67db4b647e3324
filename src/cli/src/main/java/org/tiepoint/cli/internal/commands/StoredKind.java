package org.tiepoint.cli.internal.commands;

import static java.util.Locale.ROOT;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.tiepoint.cli.internal.files.ByteMeaning;
import org.tiepoint.cli.internal.images.Detector;
import org.tiepoint.cli.internal.images.Images;
import org.tiepoint.cli.internal.inputs.FeatureReader;
import org.tiepoint.cli.internal.inputs.Inputs;
import org.tiepoint.cli.internal.inputs.Source;
import org.tiepoint.data.Descriptors;
import org.tiepoint.internal.Internals;
import org.tiepoint.match.Features;
import org.tiepoint.match.Matcher;

/** The kind of features that a model holds, which queries and new images must be read as. */
record StoredKind(Path model, Features sample) {
  /** Nothing for a model without descriptors. */
  static Optional<StoredKind> of(Path model, Matcher matcher) {
    return IntStream.range(0, matcher.imageCount())
        .mapToObj(matcher::image)
        .flatMap(Optional::stream)
        .filter(image -> image.descriptors().rows() > 0)
        .findFirst()
        .map(image -> new StoredKind(model, image));
  }

  /** Fills in what the options leave open, and refuses what contradicts the model. */
  void configure(Inputs inputs, List<Source> sources) {
    if (sources.stream()
        .anyMatch(source -> !source.holdsDescriptors() && !Images.isForeign(source.file()))) {
      inputs.detector = detectorFor(inputs);
    }
    if (inputs.bytes == null) {
      inputs.bytes = type() == Descriptors.Type.BITS ? ByteMeaning.BITS : ByteMeaning.NUMBERS;
    }
  }

  /** Numbers are read as floats, but a program may have saved its model with byte rows. */
  Features conform(Features read) {
    Descriptors rows = read.descriptors();
    Features features = read;
    if (type() == Descriptors.Type.BYTE
        && rows.type() == Descriptors.Type.FLOAT
        && Internals.isHeldAsBytes(rows)) {
      Descriptors bytes = Descriptors.ofBytes(Internals.heldBytes(rows), rows.width());
      features =
          read.keypoints()
              .map(points -> Features.of(bytes, points))
              .orElseGet(() -> Features.of(bytes))
              .named(read.name().orElseThrow());
    }
    FeatureReader.checkComparable(features, sample, model.toString());
    return features;
  }

  /** The detector that made the model, if one of ours did. */
  Optional<Detector> detector() {
    return fitting().filter(detector -> wasDetected());
  }

  Descriptors.Type type() {
    return sample.descriptors().type();
  }

  private Optional<Detector> fitting() {
    return Arrays.stream(Detector.values())
        .filter(detector -> detector.makes(sample.descriptors()))
        .findFirst();
  }

  /**
   * Each detector has its own type and width. Rows without keypoints came from elsewhere, though,
   * and 32 bytes may as well be BRIEF as ORB.
   */
  private Detector detectorFor(Inputs inputs) {
    Detector fitting =
        fitting()
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "no detector here makes the descriptors of "
                            + model
                            + "; give it a descriptor file"));
    if (inputs.detector == null && !wasDetected()) {
      throw new IllegalArgumentException(
          String.format(
              "%s was made from descriptors, not images; if they are %s, add --features %s",
              model, fitting, fitting));
    } else if (inputs.detector != null && !inputs.detector.makes(sample.descriptors())) {
      throw new IllegalArgumentException(
          model + " holds descriptors like " + fitting + "'s, not " + inputs.detector + "'s");
    }
    // ASIFT makes the descriptors of SIFT, so either may search the other.
    return inputs.detector != null ? inputs.detector : fitting;
  }

  /** An .npz brings keypoints too, and its 128 floats may as well be DISK as SIFT. */
  private boolean wasDetected() {
    return sample.keypoints().isPresent()
        && sample.name().filter(name -> name.toLowerCase(ROOT).endsWith(".npz")).isEmpty();
  }
}
