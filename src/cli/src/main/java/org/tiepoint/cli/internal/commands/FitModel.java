package org.tiepoint.cli.internal.commands;

import java.util.Locale;
import org.tiepoint.verify.Geometry;

/** What {@code --model} can name. */
enum FitModel {
  SIMILARITY(Geometry.SIMILARITY, "a", "similarity"),
  AFFINE(Geometry.AFFINE, "an", "affine map"),
  HOMOGRAPHY(Geometry.HOMOGRAPHY, "a", "homography"),
  FUNDAMENTAL(Geometry.FUNDAMENTAL, "a", "fundamental matrix"),
  ESSENTIAL(Geometry.FUNDAMENTAL, "an", "essential matrix");

  final Geometry geometry;
  final String article;
  final String noun;

  FitModel(Geometry geometry, String article, String noun) {
    this.geometry = geometry;
    this.article = article;
    this.noun = noun;
  }

  /** The name on the command line. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
