package org.tiepoint.cli.internal.library;

import static java.util.Objects.requireNonNullElse;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tiepoint.cli.internal.images.Detector;
import org.tiepoint.cli.internal.inputs.Inputs;
import org.tiepoint.cli.internal.inputs.Source;

/**
 * The options with which a model's images were detected.
 *
 * @param detector null for a model of descriptor files
 */
public record Detection(
    @Nullable Detector detector,
    @Nullable Integer maxFeatures,
    @Nullable Integer maxSize,
    @Nullable URI mask,
    boolean recursive) {
  public static Detection of(Inputs inputs, List<Source> sources, boolean recursive) {
    Path mask = inputs.images.mask();
    return new Detection(
        Source.anyImage(sources) ? requireNonNullElse(inputs.detector, Detector.SIFT) : null,
        inputs.maxFeatures,
        inputs.images.maxSize,
        mask == null ? null : FileRecord.placeOf(mask).toUri(),
        recursive);
  }

  Detection withMask(Path file) {
    return new Detection(detector, maxFeatures, maxSize, file.toUri(), recursive);
  }

  /** Fills in the limits and the mask, where the options leave them open. */
  public void complete(Inputs inputs) {
    inputs.maxFeatures = inputs.maxFeatures != null ? inputs.maxFeatures : maxFeatures;
    inputs.images.maxSize = inputs.images.maxSize != null ? inputs.images.maxSize : maxSize;
    if (inputs.images.mask() == null && mask != null) {
      inputs.images.inheritMask(Path.of(mask));
    }
  }
}
