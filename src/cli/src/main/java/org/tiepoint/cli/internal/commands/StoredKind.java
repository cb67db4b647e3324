package org.tiepoint.cli.internal.commands;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tiepoint.cli.internal.files.ByteMeaning;
import org.tiepoint.cli.internal.files.DescriptorFiles;
import org.tiepoint.cli.internal.images.Detector;
import org.tiepoint.cli.internal.inputs.FeatureReader;
import org.tiepoint.cli.internal.inputs.Inputs;
import org.tiepoint.cli.internal.inputs.Source;
import org.tiepoint.cli.internal.inputs.View;
import org.tiepoint.cli.internal.library.Detection;
import org.tiepoint.cli.internal.library.Library;
import org.tiepoint.cli.internal.library.SiftForm;
import org.tiepoint.data.Descriptors;
import org.tiepoint.internal.Internals;
import org.tiepoint.match.Features;

/** The kind of features that a model holds, which queries and new images must be read as. */
final class StoredKind {
  private final Path model;
  private final Library library;

  /** The largest image, or null for a model without descriptors. */
  private final @Nullable Features sample;

  private final @Nullable SiftForm siftForm;

  StoredKind(Path model, Library library) {
    this.model = model;
    this.library = library;
    this.sample =
        library.images().stream()
            .filter(image -> library.matcher.imageRows(image) > 0)
            .max(Comparator.comparingInt(library.matcher::imageRows))
            .flatMap(library.matcher::image)
            .orElse(null);
    this.siftForm = sample == null ? null : SiftForm.of(sample.descriptors()).orElse(null);
  }

  Optional<Features> sample() {
    return Optional.ofNullable(sample);
  }

  boolean isRootSift() {
    return siftForm != null && siftForm.root();
  }

  /** Fills in what the options leave open, and refuses what contradicts the model. */
  void configure(Inputs inputs, List<Source> sources) {
    library.detection().ifPresent(detection -> detection.complete(inputs));
    if (sample == null) {
      inputs.detector = inputs.detector != null ? inputs.detector : recorded().orElse(null);
      return;
    }
    if (Source.anyImage(sources)) {
      inputs.detector = detectorFor(sample, inputs);
    }
    if (inputs.bytes == null) {
      boolean bits = sample.descriptors().type() == Descriptors.Type.BITS;
      inputs.bytes = bits ? ByteMeaning.BITS : ByteMeaning.NUMBERS;
    }
  }

  /** The same for images to be added. A model that is empty takes on their options. */
  void configureToStore(Inputs inputs, List<Source> sources) {
    configure(inputs, sources);
    if (sample == null && !sources.isEmpty()) {
      boolean recursive = library.detection().filter(Detection::recursive).isPresent();
      library.setDetection(Detection.of(inputs, sources, recursive));
    }
  }

  /** A program may have saved its model with RootSIFT, with unit rows, or with byte rows. */
  Features conform(View view) {
    Features read = view.features();
    if (sample == null || view.rows() == 0) {
      return read;
    }
    Descriptors rows = inStoredForm(read.descriptors(), !view.source().holdsDescriptors());
    if (sample.descriptors().type() == Descriptors.Type.BYTE
        && rows.type() == Descriptors.Type.FLOAT
        && Internals.isHeldAsBytes(rows)) {
      rows = Descriptors.ofBytes(Internals.heldBytes(rows), rows.width());
    }
    Features features =
        (read.keypoints().isEmpty() ? Features.of(rows) : Features.of(rows, read.keypoints().get()))
            .named(read.name().orElseThrow());
    FeatureReader.checkComparable(features, sample, model.toString());
    return features;
  }

  /**
   * A file's few rows may not tell roots for sure, so it is converted only if its length differs.
   */
  private Descriptors inStoredForm(Descriptors rows, boolean detected) {
    SiftForm stored = siftForm;
    if (stored == null) {
      return rows;
    }
    Optional<SiftForm> form =
        detected
            ? Optional.of(SiftForm.PLAIN)
                .filter(plain -> !plain.equals(stored) && recorded().isEmpty())
            : SiftForm.of(rows).filter(found -> !found.hasLengthOf(stored));
    return form.map(from -> stored.convert(rows, from)).orElse(rows);
  }

  private Optional<Detector> recorded() {
    return library.detection().map(Detection::detector);
  }

  /** The detector that made the model, if one of ours did. */
  Optional<Detector> detector() {
    return sample == null ? recorded() : fitting(sample).filter(detector -> wasDetected(sample));
  }

  private Optional<Detector> fitting(Features stored) {
    return recorded()
        .filter(detector -> detector.makes(stored.descriptors()))
        .or(
            () ->
                Arrays.stream(Detector.values())
                    .filter(detector -> detector.makes(stored.descriptors()))
                    .findFirst()
                    .filter(detector -> detector != Detector.SIFT || siftForm != null));
  }

  /**
   * Each detector has its own type and width. Rows without keypoints came from elsewhere, though,
   * and 32 bytes may as well be BRIEF as ORB.
   */
  private Detector detectorFor(Features stored, Inputs inputs) {
    Detector fitting =
        fitting(stored)
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "no detector here makes the descriptors of "
                            + model
                            + "; give it a descriptor file"));
    if (inputs.detector == null && !wasDetected(stored)) {
      throw new IllegalArgumentException(
          String.format(
              "%s was made from descriptors, not images; if they are %s, add --features %s",
              model, fitting, fitting));
    } else if (inputs.detector != null && !inputs.detector.makes(stored.descriptors())) {
      throw new IllegalArgumentException(
          model + " holds descriptors like " + fitting + "'s, not " + inputs.detector + "'s");
    }
    // ASIFT makes the descriptors of SIFT, so either may search the other.
    return inputs.detector != null ? inputs.detector : fitting;
  }

  /** A descriptor file may bring keypoints too. */
  private boolean wasDetected(Features stored) {
    return library.detection().isPresent()
        ? recorded().isPresent()
        : stored.keypoints().isPresent()
            && stored
                .name()
                .flatMap(Library::asPath)
                .filter(DescriptorFiles::isDescriptorFile)
                .isEmpty();
  }
}
