package org.tiepoint.cli.internal.inputs;

import org.tiepoint.match.Features;

/**
 * What was read from one file. The features are named by the file's path as given, and their
 * positions are those of the upright original.
 *
 * @param width of the original; 0 for a descriptor file, as is the height
 * @param shrink pixels of the original in one that the detector saw; a tolerance should grow by it
 */
public record View(Source source, Features features, int width, int height, double shrink) {
  public int rows() {
    return features.descriptors().rows();
  }
}
