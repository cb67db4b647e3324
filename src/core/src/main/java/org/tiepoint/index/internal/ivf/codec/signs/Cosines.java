package org.tiepoint.index.internal.ivf.codec.signs;

/**
 * The most that the cosine between two rows can plausibly be, given their signs. The chance of
 * being wrong comes from the random rotation alone, so it is the same on any data.
 */
final class Cosines {
  /** A little over one, which covers the rounding of lengths. */
  static final float PARALLEL = 1.0001f;

  private static final int ANGLES = 128;

  /** How many standard errors each table allows. They give the rates that the tables state. */
  private static final double ERRORS_IF_LIKELY = 1.75, ERRORS_IF_SURE = 2.45, ERRORS_OF_PICKS = 1.5;

  /** Allowed on top, as small counts have a long tail. */
  private static final double SPARE_SIGNS = 2.5, SPARE_PICKS = 0.55;

  /**
   * The greatest plausible cosine at each {@link QuerySigns#disagreement}. About 2% of the rows
   * exceed it.
   */
  static final float[] LIKELY = new float[QuerySigns.MOST_DISAGREEMENT + 1];

  /** A more cautious table of those cosines, which under 1% of the rows exceed. */
  static final float[] SURE = new float[LIKELY.length];

  /**
   * The greatest plausible cosine at each count of wrong signs among the 64 picked. About 5% of the
   * rows exceed it.
   */
  static final float[] BY_WRONG_PICKS = new float[Long.SIZE + 1];

  /** The chance that a normal variable lies beyond {@link QuerySigns#FAR} on either side. */
  private static final double FAR_CHANCE = 0.2713;

  /** A place is picked if any of its four coordinates is far. This is that chance over one's. */
  private static final double PICKED_PER_FAR =
      (1 - StrictMath.pow(1 - FAR_CHANCE, SignEncoder.WORDS)) / FAR_CHANCE;

  static {
    fillTables();
  }

  private Cosines() {}

  /**
   * At an angle a, a sign differs with the chance a/π. That it differs where the query is beyond h
   * has the chance ∫ exp(-h² / 2 sin² t) dt / π, from 0 to a (Craig, 1991).
   */
  private static void fillTables() {
    double weight = QuerySigns.FAR_WEIGHT;
    double farChance = 0;
    int likely = 0;
    int sure = 0;
    int picks = 0;
    for (int step = 0; step < ANGLES; step++) {
      double chance = (step + 0.5) / ANGLES;
      double cosine = StrictMath.cos(Math.PI * chance);
      double far = StrictMath.exp(QuerySigns.FAR * QuerySigns.FAR / (2 * (cosine * cosine - 1)));
      farChance += far / ANGLES;
      double mean = chance + (weight - 1) * farChance;
      double variance = chance + (weight * weight - 1) * farChance - mean * mean;
      double expected = SignEncoder.BITS * mean + SPARE_SIGNS;
      double error = Math.sqrt(SignEncoder.BITS * variance);
      float most = step == 0 ? PARALLEL : undithered((float) cosine);
      likely = fill(LIKELY, likely, expected + ERRORS_IF_LIKELY * error, most);
      sure = fill(SURE, sure, expected + ERRORS_IF_SURE * error, most);
      double wrong = Long.SIZE * PICKED_PER_FAR * farChance;
      double wrongError = Math.sqrt(wrong * (1 - wrong / Long.SIZE));
      picks = fill(BY_WRONG_PICKS, picks, wrong + SPARE_PICKS + ERRORS_OF_PICKS * wrongError, most);
    }
    fill(BY_WRONG_PICKS, picks, Long.SIZE, -PARALLEL);
  }

  private static int fill(float[] table, int from, double last, float cosine) {
    int at = from;
    while (at < table.length && at <= last) {
      table[at++] = cosine;
    }
    return at;
  }

  /** The coordinate that all rows share makes any two look a little more alike than they are. */
  private static float undithered(float cosine) {
    return cosine - (1 - cosine) * SignEncoder.DITHER * SignEncoder.DITHER;
  }

  /** The law of cosines. */
  static float squaredDistance(float a, float b, float cosine) {
    return a * a + b * b - 2 * a * b * cosine;
  }
}
