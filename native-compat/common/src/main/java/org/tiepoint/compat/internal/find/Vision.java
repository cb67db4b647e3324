package org.tiepoint.compat.internal.find;

import org.jspecify.annotations.Nullable;
import org.tiepoint.compat.internal.Binding;
import org.tiepoint.find.FeatureSource;
import org.tiepoint.match.Features;
import org.tiepoint.verify.Estimator;

/**
 * The few calls that the finder makes of OpenCV, whose matrix class is M. Each frees its native
 * memory before it returns. Rasters are grey.
 */
public interface Vision<M> {
  int TM_SQDIFF = 0;
  int TM_CCOEFF_NORMED = 5;

  /** The arguments of OpenCV's SIFT. */
  record SiftSettings(int layers, double contrast, double edge, double sigma) {}

  Binding<M> binding();

  Estimator estimator();

  /** All values of an image, multiplied and rounded to bytes. */
  byte[] bytes(M image, double factor);

  /** Resized by area. */
  Raster resized(Raster image, int width, int height);

  /** Under a Gaussian of 3 x 3 pixels. */
  Raster blurred(Raster image);

  /** OpenCV's result, row by row. The template must fit in the image. */
  float[] matchTemplate(Raster image, Raster template, @Nullable Raster mask, int method);

  Features sift(Raster image, @Nullable Raster mask, SiftSettings settings);

  Features detect(FeatureSource<M> source, Raster image, @Nullable Raster mask, boolean fine);
}
