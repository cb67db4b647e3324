package org.tiepoint.verify.internal;

import org.tiepoint.data.Descriptors;
import org.tiepoint.data.internal.Rows;
import org.tiepoint.match.Features;
import org.tiepoint.match.Keypoints;

/** Tells the descriptors of a network, which a ratio test of 0.8 nearly always fails. */
public final class Learned {
  private static final int SAMPLED_ROWS = 16;

  private Learned() {}

  public static float ratioFor(Features features) {
    return describes(features) ? Thresholds.LEARNED_RATIO : Thresholds.RATIO;
  }

  /** About half of their values are negative, and their keypoints have no angles. */
  public static boolean describes(Features features) {
    Rows rows = Rows.of(features.descriptors());
    if (rows.type() != Descriptors.Type.FLOAT
        || features.keypoints().filter(Keypoints::hasAngles).isPresent()) {
      return false;
    }
    float[] row = new float[rows.width()];
    int sampled = Math.min(SAMPLED_ROWS, rows.rows());
    int negative = 0;
    for (int i = 0; i < sampled; i++) {
      rows.copyRow((int) ((long) i * rows.rows() / sampled), row, 0);
      for (float value : row) {
        negative += value < 0 ? 1 : 0;
      }
    }
    // Half of the values of SURF and KAZE are sums of magnitudes, so a quarter are negative.
    return 3L * negative > (long) sampled * row.length;
  }
}
