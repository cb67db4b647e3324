package org.tiepoint.index.internal.signs;

import org.tiepoint.kernel.internal.quantize.SignEncoder;

/**
 * The most that the cosine between two rows can plausibly be, given their signs. The chance of
 * being wrong comes from the random rotation alone, so it is the same on any data.
 */
final class Cosines {
  /** A little over one, which covers the rounding of lengths. */
  private static final float PARALLEL = 1.0001f;

  /** Of the rows with such a cosine or more, 4% at most have this level or a higher one. */
  private static final float[] AT_LEVEL = {
    PARALLEL, 0.925f, 0.880f, 0.844f, 0.811f, 0.779f, 0.747f, 0.715f, 0.680f, 0.643f, 0.603f,
    0.559f, 0.508f, 0.447f, 0.370f, 0.255f
  };

  /** By the number of differing signs, wrong for about 3.5% of the rows. */
  static final float[] LIKELY = byDiffering(1.8);

  /** The same, wrong for under 1%. */
  static final float[] SURE = byDiffering(2.4);

  private Cosines() {}

  /** From the lower end of Wilson's interval, so many standard errors wide. */
  private static float[] byDiffering(double errors) {
    double bits = SignEncoder.BITS;
    float[] cosines = new float[SignEncoder.BITS + 1];
    for (int differing = 0; differing < cosines.length; differing++) {
      double error = Math.sqrt(differing * (1 - differing / bits) + errors * errors / 4);
      double chance = (differing + errors * errors / 2 - errors * error) / (bits + errors * errors);
      cosines[differing] = undithered(PARALLEL * (float) StrictMath.cos(Math.PI * chance));
    }
    return cosines;
  }

  /** The coordinate that all rows share makes any two look a little more alike than they are. */
  private static float undithered(float cosine) {
    return cosine - (1 - cosine) * SignEncoder.DITHER * SignEncoder.DITHER;
  }

  static float atLevel(int level) {
    return undithered(AT_LEVEL[level]);
  }

  /** The law of cosines. */
  static float squaredDistance(float a, float b, float cosine) {
    return a * a + b * b - 2 * a * b * cosine;
  }
}
