package org.tiepoint.compat.internal.find;

/**
 * How two blurred planes differ, spot by spot, once they are equally sharp and equally lit. Each
 * difference is a share of the contrast round it, so a missing stroke gives about 0.5 or more.
 *
 * @param usual the difference of the median spot that has strokes
 * @param worst that of the worst spot
 * @param nearlyExact whether nearly all agrees almost exactly
 * @param gain the contrast of the place over that of the object
 */
record Mismatch(double usual, double worst, boolean nearlyExact, double gain) {
  /** Within this difference a spot agrees almost exactly. */
  static final double EXACT = 0.1;

  /** Or within this multiple of the usual one, which noise may reach. */
  private static final double NOISY = 3;

  /** Nearly all leaves out this share of the spots, or as many as lie round a letter. */
  private static final double FEW = 0.12;

  private static final int LETTER = 500;

  /** The radius of a spot, in pixels. */
  private static final int SPOT = 3;

  /** So many levels are added to each contrast, so that noise on a blank is no difference. */
  private static final double FAINT = 20;

  /** As is this share of the highest contrast, since JPEG spreads ripples round strong edges. */
  private static final double RIPPLES = 0.2;

  /** Levels by which a place must vary for anything to be seen. */
  private static final double VISIBLE = 3;

  /** The most that resampling sharpens and blurs, as shares of a blur by one pixel. */
  private static final double MOST_SHARPER = 0.7;

  private static final double MOST_SOFTER = 1;

  /**
   * @param slack the part of a pixel by which any edge may be off
   */
  static Mismatch of(Plane object, Plane seen, Plane weights, double slack) {
    Plane expected = asSharpAs(object, seen, weights);
    Lighting lighting = Lighting.bySpread(expected, seen, weights);
    Plane lit = lighting.apply(expected);
    Plane ours = lit.range(SPOT, weights);
    Plane theirs = seen.range(SPOT, weights);
    double contrast = weights.most(ours::at);
    if (contrast < VISIBLE) {
      return new Mismatch(1, 1, false, lighting.gain());
    }
    double floor = FAINT + RIPPLES * contrast;
    Plane missing = beyond(lit, seen, weights, slack);
    Plane added = beyond(seen, lit, weights, slack);
    Plane pixels =
        lit.with(
            i ->
                Math.max(missing.at(i), added.at(i))
                    / (floor + Math.max(ours.at(i), theirs.at(i))));
    Plane spots = pixels.dilated(SPOT);
    // A frame's long lines would outvote the text, so only edges that are not level count.
    Plane slopes = lit.slope(1, 0);
    Plane steepest = slopes.with(i -> weights.at(i) * Math.abs(slopes.at(i))).dilated(SPOT);
    double steep = Math.min(floor, weights.most(steepest::at)) / 4;
    double usual =
        weights.with(i -> steepest.at(i) >= steep ? weights.at(i) : 0).quantile(0.5, spots::at);
    double differing = weights.mean(i -> spots.at(i) < Math.max(EXACT, NOISY * usual) ? 0 : 1);
    return new Mismatch(
        usual,
        weights.most(pixels::at),
        usual < EXACT && differing <= Math.max(FEW, LETTER / weights.sum()),
        lighting.gain());
  }

  /** Each way of resampling blurs or sharpens by its own amount, which is fitted here. */
  private static Plane asSharpAs(Plane expected, Plane seen, Plane weights) {
    Plane softer = expected.blurred(1, weights);
    Plane softening = expected.with(i -> softer.at(i) - expected.at(i));
    Plane seenLeft = Lighting.leftOver(expected, seen, weights);
    Plane softeningLeft = Lighting.leftOver(expected, softening, weights);
    double gain = Lighting.between(expected, seen, weights).gain();
    double fitted = gain > 0 ? Lighting.between(softeningLeft, seenLeft, weights).gain() / gain : 0;
    double amount = Math.max(-MOST_SHARPER, Math.min(MOST_SOFTER, fitted));
    return expected.with(i -> expected.at(i) + amount * softening.at(i));
  }

  /** How far each value lies outside those that another plane takes within the slack. */
  private static Plane beyond(Plane one, Plane other, Plane weights, double slack) {
    Plane low = slack == 0 ? other : other.lowest(1, weights);
    Plane high = slack == 0 ? other : other.highest(1, weights);
    return one.with(
        i -> {
          double gap = one.at(i) - other.at(i);
          double reach = gap > 0 ? high.at(i) - other.at(i) : other.at(i) - low.at(i);
          return weights.at(i) > 0 ? Math.max(0, Math.abs(gap) - slack * reach) : 0;
        });
  }
}
